"""What a transaction tells the reports of itself.

Rows commit in no order that a reader could follow, and a running total is a row that every bet would queue on. So
each transaction leaves a slip, which the reports add up and take away.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from cards.deck import Card
from core.amounts import Amount
from core.games import GAMES
from wallet.models import Kind


class Played(Struct, array_like=True, gc=False):
    player: int
    currency: str
    game: str
    stake: Amount
    payout: Amount
    expected: int  # These two are a `core.odds.Prospects`.
    variance: int

    @classmethod
    def of(
        cls, player: int, currency: str, game: str, stake: Amount, payout: Amount, cards: Sequence[Card], detail: Any
    ) -> "Played":
        return cls(player, currency, game, stake, payout, *GAMES[game].prospects(cards, detail))


class Moved(Struct, array_like=True, gc=False):
    """An entry that is part of no round."""

    currency: str
    kind: Kind
    amount: int


class Lines(Struct, array_like=True):
    played: list[Played] = msgspec.field(default_factory=list)
    moved: list[Moved] = msgspec.field(default_factory=list)

    @classmethod
    def read(cls, text: str) -> "Lines":
        return msgspec.json.decode(text, type=cls)

    @property
    def text(self) -> str:
        return msgspec.json.encode(self).decode()
