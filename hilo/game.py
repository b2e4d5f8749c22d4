from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID

from cards.dealing import Seeds
from cards.deck import Card
from core.amounts import Amount, Denomination
from core.games import HouseGame, Timer
from core.odds import Prospects, at_odds
from core.phrases import Phrase
from core.quoted import as_number
from hilo import audit, rules
from hilo.models import GameRecord
from hilo.tasks import expire_stale_batches


class HiLo(HouseGame):
    key = "hilo"
    title = Phrase("Hi-Lo")
    blurb = Phrase("Is the next card higher or lower?")
    timers = (Timer(expire_stale_batches, every_seconds=5, task="hilo.tasks.expire_stale_batches"),)

    def deal(self, seeds: Seeds) -> Sequence[Card]:
        return rules.deal(seeds)

    def settle(self, cards: Sequence[Card], detail: dict[str, Any]) -> tuple[Amount, Amount]:
        stake, result = detail["bet_amount"], rules.judge(cards[0], cards[1], rules.Guess[detail["game_type"]])
        return stake, rules.reward(stake, Decimal(detail["odds"]), result)

    def prospects(self, cards: Sequence[Card], detail: dict[str, Any]) -> Prospects:
        guess = rules.Guess[detail["game_type"]]
        return rules.prospects(cards[0], guess, detail["bet_amount"], Decimal(detail["odds"]))

    def rounds_known_as(self, quoted: str) -> Iterable[UUID]:
        return GameRecord.objects.filter(hi_lo_batch__in=as_number(quoted, "batch")).values_list("round", flat=True)

    def explain(self, cards: Sequence[Card], detail: dict[str, Any], money: Denomination) -> list[tuple[str, str]]:
        guess = Phrase("Higher") if rules.Guess[detail["game_type"]] is rules.Guess.HI else Phrase("Lower")
        return [(guess, at_odds(money.show(detail["bet_amount"]), detail["odds"]))]

    def offered(self, terms: dict[str, Any], cards: Sequence[Card], detail: dict[str, Any]) -> bool:
        table = rules.OddsTable.of(terms["odds"])
        return table.on(cards[0], rules.Guess[detail["game_type"]]) == Decimal(detail["odds"])

    def audit(self) -> Iterator[str]:
        return audit.faults()
