"""Provably fair dealing: every card follows from two seeds and a nonce, by the scheme Stake publishes."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cards.deck import DECK, Card


@dataclass(frozen=True, slots=True)
class Seeds:
    server: str = field(repr=False)
    client: str
    nonce: int


def commitment(server_seed: str) -> str:
    """What players are shown of a server seed while it is in use."""
    return hashlib.sha256(server_seed.encode()).hexdigest()


class Dealer:
    """Picks the cards of one round."""

    def __init__(self, seeds: Seeds) -> None:
        self._numbers = _numbers(seeds)

    def pick(self, cards: Sequence[Card] = DECK) -> Card:
        return cards[next(self._numbers) * len(cards) >> 32]

    def shuffled(self) -> list[Card]:
        """The whole deck, dealt without replacement."""
        left, dealt = list(DECK), []
        while left:
            dealt.append(self.pick(left))
            left.remove(dealt[-1])
        return dealt


def _numbers(seeds: Seeds) -> Iterator[int]:
    for block in itertools.count():
        message = f"{seeds.client}:{seeds.nonce}:{block}"
        yield from struct.unpack(">8I", hmac.new(seeds.server.encode(), message.encode(), "sha256").digest())
