from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from cards.dealing import Dealer, Seeds
from cards.deck import Card
from core.amounts import Denomination
from core.games import MAX_CLIENT_SEED, Game, Timer
from core.phrases import Phrase
from teenpatti import audit
from teenpatti.models import Hand
from teenpatti.rules.ranking import Variant
from teenpatti.rules.table import MAX_SEATS
from teenpatti.tasks import forget_unused_tables, run_clocks


class TeenPatti(Game):
    key = "teenpatti"
    title = Phrase("Teen Patti")
    blurb = Phrase("Three cards each, blind or seen, for two to six players.")
    live_page = "teenpatti-live"
    timers = (
        Timer(run_clocks, every_seconds=0.1),
        Timer(forget_unused_tables, every_seconds=3600, task="teenpatti.tasks.forget_unused_tables"),
    )
    # Each seat's seed, joined by "|", or nothing if no seat sent one.
    client_seed_lengths = range(MAX_SEATS * (MAX_CLIENT_SEED + 1))

    def deal(self, seeds: Seeds) -> Sequence[Card]:
        return Dealer(seeds).shuffled()

    def explain(self, cards: Sequence[Card], detail: dict[str, Any], money: Denomination) -> list[tuple[str, str]]:
        return [(Phrase("Variant"), Variant(detail["variant"]).label), (Phrase("Hand"), detail["hand_id"])]

    def annotate(self, rounds: list[dict[str, Any]]) -> None:
        hands = Hand.objects.only("record", "record_hash").in_bulk([played["hand_id"] for played in rounds])
        for played in rounds:
            hand = hands[UUID(played["hand_id"])]
            played |= {"record_text": hand.record, "record_hash": hand.record_hash}

    def audit(self) -> Iterator[str]:
        return audit.faults()
