from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core.games import GAMES
from hilo.models import HiLoConfig
from pages.visitors import Visitor, for_players, show


@for_players
def table(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    account = visitor.account
    config = account.config_to_play(HiLoConfig, timezone.now())
    usual = 10**account.decimals if config.currency.play_money else 0
    stake = min(max(usual, config.bet_min), config.bet_max)
    return show(request, visitor, "hilo/table.html", {"game": GAMES[config.game], "config": config, "stake": stake})
