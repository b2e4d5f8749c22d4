from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from hilo.models import CardBatch, Status
from hilo.play import BATCH_LIFE

KEEP_UNPLAYED = timedelta(days=30)
CHUNK = 5000


@shared_task
def expire_stale_batches() -> None:
    """Housekeeping only: a bet on a stale batch is refused whether or not this has run."""
    now = timezone.now()
    stale = CardBatch.objects.filter(status=Status.ACTIVE, ctime__lt=now - BATCH_LIFE)
    stale.filter(pk__in=stale.values("pk")[:CHUNK]).update(status=Status.EXPIRED, mtime=now)
    old = CardBatch.objects.filter(status=Status.EXPIRED, ctime__lt=now - KEEP_UNPLAYED)
    old.filter(pk__in=old.values("pk")[:CHUNK]).only("pk").delete()
