"""One deal of punto banco, with replacement."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from msgspec import Struct

from cards.deck import DECK, Card, ace_low

VALUES = {card: ace_low(card) if ace_low(card) < 10 else 0 for card in DECK}

# For each of Banker's totals, the values of Player's third card against which Banker draws.
BANKER_DRAWS_AGAINST = {
    0: range(10),
    1: range(10),
    2: range(10),
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: (2, 3, 4, 5, 6, 7),
    5: (4, 5, 6, 7),
    6: (6, 7),
    7: (),
}


class Outcome(StrEnum):
    PLAYER = "player"
    PANDA = "panda"  # Player wins with a three-card 8
    BANKER = "banker"
    DRAGON7 = "dragon7"  # Banker wins with a three-card 7
    TIE = "tie"


class Coup(Struct, frozen=True):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    player_total: int
    banker_total: int
    outcome: Outcome

    @property
    def cards(self) -> tuple[Card, ...]:
        """In dealing order."""
        return self.player[:2] + self.banker[:2] + self.player[2:] + self.banker[2:]


def total(hand: Sequence[Card]) -> int:
    return sum(map(VALUES.__getitem__, hand)) % 10


def player_draws(player: int, banker: int) -> bool:
    return player <= 5 and banker < 8


def banker_draws(player: int, banker: int, players_third: int | None) -> bool:
    """`player` and `banker` are the totals of the first two cards."""
    if max(player, banker) >= 8:  # a natural
        return False
    return banker <= 5 if players_third is None else players_third in BANKER_DRAWS_AGAINST[banker]


def judge(player: int, player_cards: int, banker: int, banker_cards: int) -> Outcome:
    if player > banker:
        return Outcome.PANDA if (player, player_cards) == (8, 3) else Outcome.PLAYER
    if banker > player:
        return Outcome.DRAGON7 if (banker, banker_cards) == (7, 3) else Outcome.BANKER
    return Outcome.TIE


def deal(draw: Callable[[], Card]) -> Coup:
    player, banker = [draw(), draw()], [draw(), draw()]
    totals, players_third = (total(player), total(banker)), None
    if player_draws(*totals):
        player.append(draw())
        players_third = VALUES[player[2]]
    if banker_draws(*totals, players_third):
        banker.append(draw())
    player_total, banker_total = total(player), total(banker)
    outcome = judge(player_total, len(player), banker_total, len(banker))
    return Coup(tuple(player), tuple(banker), player_total, banker_total, outcome)
