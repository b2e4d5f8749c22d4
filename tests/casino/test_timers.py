import sys
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from hilo.models import CardBatch, Status
from partners.tasks import forget_lapsed_credentials
from tests.support.backstage import token_of
from tests.support.services import Process, eventually


def stale_batch(player):
    batch = CardBatch.objects.filter(pk=player.gen()["batch_id"])
    batch.update(ctime=timezone.now() - timedelta(minutes=11))
    return batch


def test_a_stale_batch_is_expired_by_celery_or_else_by_the_server(player, tmp_path):
    batch = stale_batch(player)

    if settings.REDIS_URL:
        worker = ["-A", "casino", "worker", "--beat", "--pool=solo", "--loglevel=INFO", "-s", tmp_path / "beat"]
        with Process([sys.executable, "-m", "celery", *worker]) as celery:
            eventually(lambda: "expire_stale_batches" in celery.output and "succeeded" in celery.output, 60)

    eventually(lambda: batch.get().status == Status.EXPIRED)


def test_only_lapsed_tokens_are_forgotten(operator):
    live, lapsed = token_of(operator.player()), token_of(operator.player())
    lapsed.update(expires_at=timezone.now())

    forget_lapsed_credentials()

    assert (live.exists(), lapsed.exists()) == (True, False)
