"""The page on which players protect themselves. Its script makes the changes, through the API."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pages.visitors import Visitor, for_players, show
from partners.models import Player
from wallet.bars import why_barred
from wallet.limits import TITLES
from wallet.spells import current_spell

BREAKS = {1: _("24 hours"), 7: _("7 days"), 30: _("30 days"), 183: _("6 months"), 366: _("1 year"), 1827: _("5 years")}
REMINDERS = (15, 30, 60, 120)


@for_players
def limits(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    account, now = visitor.account, timezone.now()
    guards, spell = account.safeguards_at(now), current_spell(account.player_id, now)
    chosen = {(limit.measure, limit.period): limit for limit in guards.limits}
    reminder = Player.objects.get(pk=account.player_id).reminder_minutes
    context = {
        "barred": why_barred(account, now),
        "rows": [
            (*kind, title, (limit := chosen.get(kind)), limit and guards.room_under(limit))
            for kind, title in TITLES.items()
        ],
        "spell": spell,
        "minutes": spell.seconds // 60,
        "reminder": reminder,
        "reminders": sorted({*REMINDERS, reminder} - {0}),
        "breaks": BREAKS,
    }
    with timezone.override(account.partner.zone):
        return show(request, visitor, "lobby/limits.html", context)
