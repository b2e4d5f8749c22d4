from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.games import GAMES
from core.refusals import Refusal
from core.translation import translate
from pages.visitors import Visitor, for_players, show, visitor_of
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


@for_players
def table(request: HttpRequest, visitor: Visitor, table_id: str) -> HttpResponse:
    try:
        found = tables.find(visitor.account, table_id)
    except Refusal as refusal:
        return show(request, visitor, "pages/message.html", {"message": translate(refusal.message)}, 404)
    context = {
        "game": GAMES[GAME],
        "table": found,
        "invite": f"{settings.CASINO_URL}{request.path}?sit",
        # A link may put play money on the table. Real money waits for the player to name the sum.
        "sit_at_once": "sit" in request.GET and visitor.account.config(TeenPattiConfig).currency.play_money,
    }
    return show(request, visitor, "teenpatti/table.html", context)
