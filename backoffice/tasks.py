from django.db.models import Exists, F, OuterRef

from backoffice.counting import count_again, count_slips
from core.games import Timer
from partners.models import Partner
from wallet.models import Slip

TURNS_AT_ONCE = 20


def keep_totals() -> None:
    for partner in Partner.objects.filter(Exists(Slip.objects.filter(partner=OuterRef("pk")))):
        any(count_slips(partner) for _ in range(TURNS_AT_ONCE))


def follow_time_zones() -> None:
    for partner in Partner.objects.filter(tally__isnull=False).exclude(tally__time_zone=F("time_zone")):
        count_again(partner)


# In the servers, and not in Celery: the reports must not go stale with it.
TIMERS = (Timer(keep_totals, every_seconds=2, slow=True), Timer(follow_time_zones, every_seconds=2, slow=True))
