"""A card is two characters, suit then face: `HT` is the ten of hearts."""

from typing import TypeAlias

Card: TypeAlias = str

SUITS = "DHSC"
FACES = "23456789TJQKA"
DECK: tuple[Card, ...] = tuple(suit + face for face in FACES for suit in SUITS)


def suit(card: Card) -> str:
    return card[0]


def face(card: Card) -> str:
    return card[1]


def ace_low(card: Card) -> int:
    """1 for an Ace, up to 13 for a King."""
    return "A23456789TJQK".index(card[1]) + 1


def ace_high(card: Card) -> int:
    """2 for a two, up to 14 for an Ace."""
    return FACES.index(card[1]) + 2
