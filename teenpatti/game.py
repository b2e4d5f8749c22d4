from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID

from cards.dealing import Dealer, Seeds
from cards.deck import Card
from core.amounts import Denomination
from core.games import MAX_CLIENT_SEED, Game, Timer
from core.phrases import Phrase
from core.quoted import as_hash, as_uuid
from teenpatti import audit
from teenpatti.models import Hand
from teenpatti.restoring import start_afresh
from teenpatti.retelling import retell
from teenpatti.rules.ranking import Variant
from teenpatti.rules.table import MAX_SEATS
from teenpatti.tasks import forget_unused_tables, run_clocks
from wallet.models import Round

LATEST_HANDS = 100


class TeenPatti(Game):
    key = "teenpatti"
    title = Phrase("Teen Patti")
    blurb = Phrase("Three cards each, blind or seen, for two to six players.")
    live_page = "teenpatti-live"
    has_replays = True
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

    def replay(self, detail: dict[str, Any], money: Denomination) -> str:
        return retell(Hand.objects.select_related("seed_pair").get(pk=detail["hand_id"]), money)

    def rounds_known_as(self, quoted: str) -> Iterable[UUID]:
        """Those of a hand, or of a table's latest hands."""
        hands = Hand.objects.values_list("seed_pair", flat=True)
        pairs = [*hands.filter(pk__in=as_uuid(quoted)), *hands.filter(record_hash__in=as_hash(quoted))]
        for table in as_uuid(quoted):
            pairs += hands.filter(table=table).order_by("-number")[:LATEST_HANDS]
        return Round.objects.filter(seed_pair__in=pairs).values_list("pk", flat=True)

    def after_restore(self) -> None:
        start_afresh()

    def audit(self) -> Iterator[str]:
        return audit.faults()
