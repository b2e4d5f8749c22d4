from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from baccarat.models import BaccaratConfig
from baccarat.rules.bets import Spot
from core.amounts import Amount
from core.games import GAMES
from pages.visitors import Visitor, for_players, show

LAYOUT = (Spot.PANDA, Spot.DRAGON7, Spot.PLAYER, Spot.TIE, Spot.BANKER)


@for_players
def table(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    config = visitor.account.config_to_play(BaccaratConfig, timezone.now())
    context = {
        "game": GAMES[config.game],
        "config": config,
        "spots": [(spot, config.odds[spot]) for spot in LAYOUT],
        "chips": _chips(config),
    }
    return show(request, visitor, "baccarat/table.html", context)


def _chips(config: BaccaratConfig) -> list[Amount]:
    """Round amounts that suit the limits, from one whole unit of the currency if that does."""
    smallest = 10**config.currency.decimals
    while smallest > 1 and smallest * 100 > config.bet_max:
        smallest //= 10
    while smallest * 10 <= config.bet_min:
        smallest *= 10
    return [smallest * times for times in (1, 5, 25, 100) if times == 1 or smallest * times <= config.bet_max]
