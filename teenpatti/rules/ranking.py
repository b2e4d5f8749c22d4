"""Which three cards beat which. Ace is high, and suits never break a tie."""

import functools
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from cards.deck import DECK, Card, ace_high, face, suit
from core.phrases import Phrase


class Variant(StrEnum):
    CLASSIC = "classic"
    MUFLIS = "muflis"  # the lowest hand wins
    AK47 = "ak47"  # A, K, 4 and 7 are wild
    JOKER = "joker"  # the face of the card that is turned up is wild

    @property
    def label(self) -> str:
        return LABELS[self]


LABELS = dict(zip(Variant, [Phrase("Classic"), Phrase("Muflis"), Phrase("AK47"), Phrase("Joker")], strict=True))


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    COLOUR = 2
    SEQUENCE = 3
    PURE_SEQUENCE = 4
    TRAIL = 5


class Rank(NamedTuple):
    category: Category
    faces: tuple[int, ...]  # in the order in which they decide


def rank(cards: Sequence[Card]) -> Rank:
    high, middle, low = sorted(map(ace_high, cards), reverse=True)
    one_suit = len({suit(card) for card in cards}) == 1
    if high == low:
        return Rank(Category.TRAIL, (high,))
    if middle in (high, low):
        return Rank(Category.PAIR, (middle, high + low - middle))
    # By their top two cards, A-2-3 falls between A-K-Q and K-Q-J.
    if high - low == 2 or (high, middle, low) == (14, 3, 2):
        return Rank(Category.PURE_SEQUENCE if one_suit else Category.SEQUENCE, (high, middle))
    return Rank(Category.COLOUR if one_suit else Category.HIGH_CARD, (high, middle, low))


@functools.lru_cache(maxsize=8192)  # Every view of a hand asks again.
def best_rank(cards: tuple[Card, ...], variant: Variant, joker: Card | None = None) -> Rank:
    """The rank with each wild card standing for whichever card makes the hand best."""
    wild = "AK47" if variant is Variant.AK47 else face(joker) if joker else ""
    naturals = sorted(card for card in cards if face(card) not in wild)
    if len(naturals) == 3:
        return rank(naturals)
    if len(naturals) == 2:
        return _best_with_one_wild(*naturals)
    return Rank(Category.TRAIL, (ace_high(naturals[0]) if naturals else 14,))


@functools.cache
def _best_with_one_wild(first: Card, second: Card) -> Rank:
    return max(rank((first, second, third)) for third in DECK if third not in (first, second))


def strength(cards: Sequence[Card], variant: Variant, joker: Card | None = None) -> tuple[int, ...]:
    """The greater strength wins."""
    category, faces = best_rank(tuple(cards), variant, joker)
    return tuple(-part if variant is Variant.MUFLIS else part for part in (category, *faces))
