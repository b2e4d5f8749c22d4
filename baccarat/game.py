import functools
from collections.abc import Sequence
from typing import Any

from baccarat.models import read_paytable
from baccarat.rules import chances
from baccarat.rules.bets import Spot
from baccarat.rules.coup import Coup, deal
from cards.dealing import Dealer, Seeds
from cards.deck import Card
from core.amounts import Amount, Denomination
from core.games import HouseGame
from core.odds import Prospects, at_odds
from core.phrases import Phrase


class Baccarat(HouseGame):
    key = "baccarat"
    title = Phrase("Baccarat")
    blurb = Phrase("Player or Banker: which hand comes closer to nine?")

    def deal(self, seeds: Seeds) -> Sequence[Card]:
        return deal(Dealer(seeds).pick).cards

    def settle(self, cards: Sequence[Card], detail: dict[str, Any]) -> tuple[Amount, Amount]:
        stakes = {Spot(spot): stake for spot, stake in detail["bets"].items()}
        paytable = read_paytable(detail["odds"], detail["dragon7_push"])
        return sum(stakes.values()), sum(paytable.payouts(stakes, _coup(cards).outcome).values())

    def prospects(self, cards: Sequence[Card], detail: dict[str, Any]) -> Prospects:
        return _prospects(tuple(detail["bets"].items()), tuple(detail["odds"].items()), detail["dragon7_push"])

    def offered(self, terms: dict[str, Any], cards: Sequence[Card], detail: dict[str, Any]) -> bool:
        return all(detail[name] == terms[name] for name in ("odds", "dragon7_push"))

    def explain(self, cards: Sequence[Card], detail: dict[str, Any], money: Denomination) -> list[tuple[str, str]]:
        coup = _coup(cards)
        score = Phrase("Player %(player)s, Banker %(banker)s", player=coup.player_total, banker=coup.banker_total)
        bets = [
            (spot.label, at_odds(money.show(detail["bets"][spot]), detail["odds"][spot]))
            for spot in Spot
            if spot in detail["bets"]
        ]
        return [(Phrase("Result"), score), *bets]

    def annotate(self, rounds: list[dict[str, Any]]) -> None:
        for played in rounds:
            played["outcome"] = _coup(played["cards"]).outcome


@functools.lru_cache(maxsize=4096)
def _prospects(bets: tuple[tuple[str, Amount], ...], odds: tuple[tuple[str, str], ...], push: bool) -> Prospects:
    """Every round asks, and players make the same bets again and again."""
    return chances.prospects(read_paytable(dict(odds), push), {Spot(spot): stake for spot, stake in bets})


def _coup(cards: Sequence[Card]) -> Coup:
    return deal(iter(cards).__next__)
