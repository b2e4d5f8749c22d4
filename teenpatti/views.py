from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from core.games import GAMES
from core.phrases import Phrase
from core.refusals import Code, Refusal
from pages.visitors import Visitor, door, for_players, show, sorry, visitor_of
from teenpatti import tables
from teenpatti.models import TeenPattiConfig
from teenpatti.rules.ranking import Variant

GAME = TeenPattiConfig.game


@for_players
def table_list(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    config = visitor.account.config(TeenPattiConfig)
    variants = [variant for variant in Variant if variant in config.variants]
    boot = min(config.boots, default=config.bet_min)
    context = {"game": GAMES[GAME], "config": config, "variants": variants, "boot": boot}
    return show(request, visitor, "teenpatti/list.html", context)


def live_tables(request: HttpRequest) -> HttpResponse:
    if (visitor := visitor_of(request)) is None:
        return HttpResponse(status=204)
    public = tables.public_tables(visitor.account)
    groups = [(variant, found) for variant in Variant if (found := [t for t in public if t.variant == variant])]
    context = {"account": visitor.account, "groups": groups, "yours": tables.tables_of(visitor.account)}
    return render(request, "teenpatti/live.html", context)


def table(request: HttpRequest, table_id: str) -> HttpResponse:
    found, visitor = tables.with_id(table_id), visitor_of(request)
    if found and not found.partner.is_house and not (visitor and visitor.partner == found.partner):
        message = Phrase(
            "This table is at %(name)s. Sign in there first, then open the link again.", name=found.partner.name
        )
        return sorry(request, None, Refusal(Code.NOT_FOUND, message), brand=found.partner)
    if found and not visitor:
        return door(request)
    if visitor is None or not tables.is_reachable(found, visitor.account, timezone.now()):
        return sorry(request, visitor, tables.no_such_table())
    context = {
        "game": GAMES[GAME],
        "table": found,
        "invite": f"{settings.CASINO_URL}{request.path}?sit",
        # A link may put play money on the table. Real money waits for the player to name the sum.
        "sit_at_once": "sit" in request.GET and visitor.account.config(TeenPattiConfig).currency.play_money,
    }
    return show(request, visitor, "teenpatti/table.html", context)
