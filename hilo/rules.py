"""The rules of Hi-Lo. Ace is low, King is high, and suits do not count."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

from cards.dealing import Dealer, Seeds
from cards.deck import DECK, Card, ace_low, face
from core.amounts import Amount
from core.odds import Prospects, Wager, winnings
from core.phrases import Phrase

FACES_UP = "23456789TJQ"
FIRST_CARDS = tuple(card for card in DECK if face(card) in FACES_UP)

STANDARD_ODDS = ("9.7", "4.3", "2.5", "1.6", "1.1", "0.7", "0.5", "0.3", "0.1", "0.1", "0.1")
# The standard table returns 100.78% for LO on a Queen, and new cards are free until one comes.
REAL_MONEY_ODDS = (*STANDARD_ODDS[:-1], "0.06")


class Guess(IntEnum):
    HI = 1
    LO = 2


class Result(IntEnum):
    WIN = 1
    LOSE = 2
    DRAW = 3


@dataclass(frozen=True, slots=True)
class OddsTable:
    """The odds of LO on each face from 2 to Q. Those of HI are the same, reversed."""

    lo: tuple[Decimal, ...]

    @classmethod
    def of(cls, written: Sequence[str]) -> "OddsTable":
        return cls(tuple(map(Decimal, written)))

    def row(self, guess: Guess) -> Sequence[Decimal]:
        return self.lo if guess is Guess.LO else self.lo[::-1]

    def on(self, first: Card, guess: Guess) -> Decimal:
        return self.row(guess)[FACES_UP.index(face(first))]

    def wagers(self) -> list[Wager]:
        """Each LO bet, with the HI bet that mirrors it."""
        names = [up.replace("T", "10") for up in FACES_UP]
        return [
            Wager(
                Phrase("LO on %(face)s (and HI on %(mirror)s)", face=name, mirror=mirror),
                odds,
                win=chance("D" + up, Guess.LO),
                push=chance("D" + up, Guess.LO, Result.DRAW),
            )
            for up, name, mirror, odds in zip(FACES_UP, names, names[::-1], self.lo, strict=True)
        ]


def ways(first: Card, guess: Guess) -> dict[Result, int]:
    """How many of the other 51 cards give each result."""
    winning_faces = 13 - ace_low(first) if guess is Guess.HI else ace_low(first) - 1
    return {Result.WIN: 4 * winning_faces, Result.DRAW: 3, Result.LOSE: 4 * (12 - winning_faces)}


def chance(first: Card, guess: Guess, result: Result = Result.WIN) -> Fraction:
    return Fraction(ways(first, guess)[result], 51)


def prospects(first: Card, guess: Guess, stake: Amount, odds: Decimal) -> Prospects:
    return Prospects.of([(count, reward(stake, odds, result)) for result, count in ways(first, guess).items()])


def deal(seeds: Seeds) -> tuple[Card, Card]:
    dealer = Dealer(seeds)
    first = dealer.pick(FIRST_CARDS)
    place = DECK.index(first)
    return first, dealer.pick(DECK[:place] + DECK[place + 1 :])


def judge(first: Card, second: Card, guess: Guess) -> Result:
    if face(first) == face(second):
        return Result.DRAW
    higher = ace_low(second) > ace_low(first)
    return Result.WIN if higher == (guess is Guess.HI) else Result.LOSE


def reward(stake: Amount, odds: Decimal, result: Result) -> Amount:
    """What goes back to the player, stake included."""
    if result is Result.LOSE:
        return 0
    return stake + winnings(stake, odds) if result is Result.WIN else stake
