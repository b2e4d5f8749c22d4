from celery import shared_task
from django.utils import timezone

from core.games import Timer
from partners.models import Launch, Token
from partners.models.credentials import LAUNCH_LIFE

CHUNK = 5000


@shared_task
def forget_lapsed_credentials() -> None:
    """Housekeeping only: a lapsed token or launch code is refused whether or not this has run."""
    now = timezone.now()
    for lapsed in Token.objects.filter(expires_at__lt=now), Launch.objects.filter(created_at__lt=now - LAUNCH_LIFE):
        lapsed.filter(pk__in=lapsed.values("pk")[:CHUNK]).delete()


TIMERS = (Timer(forget_lapsed_credentials, 60, task=f"{__name__}.forget_lapsed_credentials"),)
