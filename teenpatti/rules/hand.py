"""A hand in play, as a value. `betting` turns one of these into the next."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cards.deck import Card
from core.amounts import Amount
from teenpatti.rules import ranking
from teenpatti.rules.once import once
from teenpatti.rules.ranking import Variant

BET_LIMIT_BOOTS = 128
POT_LIMIT_BOOTS = 1024


class Action(StrEnum):
    BOOT = "BOOT"
    SEE = "SEE"
    RAISE = "RAISE"
    FOLD = "FOLD"
    SHOW = "SHOW"
    SIDESHOW = "SIDESHOW"
    ACCEPT = "ACCEPT"
    DECLINE = "DECLINE"
    LEAVE = "LEAVE"
    CLOSE = "CLOSE"  # Not a player's: the table was closed while it was their turn.


class Terms(Struct, frozen=True):
    """What a hand is played under, from its deal to its end."""

    boot: Amount
    variant: Variant = Variant.CLASSIC
    no_limit: bool = False
    rake_basis_points: int = 0
    rake_cap: Amount | None = None
    turn_seconds: int = 25
    pause_seconds: int = 3
    reveal_after_seconds: int = 86_400
    config_version: int = 0

    @property
    def bet_limit(self) -> Amount | None:
        return None if self.no_limit else BET_LIMIT_BOOTS * self.boot

    @property
    def pot_limit(self) -> Amount | None:
        return None if self.no_limit else POT_LIMIT_BOOTS * self.boot


class Player(Struct, frozen=True, omit_defaults=True):
    seat: int
    id: int  # below 0 for a bot
    chips: Amount
    cards: tuple[Card, ...] = ()
    put_in: Amount = 0
    seen: bool = False
    folded: bool = False
    left: bool = False
    blind_bets: int = 0
    last_bet_at: int = 0  # a place in the hand's steps; the boot counts as 0 for everyone
    compared_with: tuple[int, ...] = ()  # seats, by sideshow

    @property
    def is_bot(self) -> bool:
        return self.id < 0

    @property
    def all_in(self) -> bool:
        return not self.chips and not self.folded


class Step(Struct, frozen=True):
    seat: int
    action: Action
    amount: Amount = 0
    timed_out: bool = False


class Win(Struct, frozen=True):
    seat: int
    amount: Amount


class Result(Struct, frozen=True):
    winners: tuple[Win, ...]
    rake: Amount
    shown: bool

    def won_by(self, seat: int) -> Amount:
        return sum(win.amount for win in self.winners if win.seat == seat)


class Hand(Struct, frozen=True, dict=True):
    terms: Terms
    players: tuple[Player, ...]  # in dealing order: the first sits left of the button
    stake: Amount
    turn: int
    steps: tuple[Step, ...]
    joker: Card | None = None
    to_act: int | None = None
    asker: int | None = None  # the seat that waits for an answer to its sideshow
    result: Result | None = None

    @property
    def pot(self) -> Amount:
        return sum([player.put_in for player in self.players])

    @once
    def still_in(self) -> list[Player]:
        return [player for player in self.players if not player.folded]

    @property
    def can_bet(self) -> list[Player]:
        return [player for player in self.still_in if player.chips]

    @once
    def by_seat(self) -> dict[int, Player]:
        return {player.seat: player for player in self.players}

    def at(self, seat: int) -> Player:
        return self.by_seat[seat]

    def leftwards_from(self, seat: int) -> Sequence[Player]:
        """Everyone else, in the order of play."""
        place = self.players.index(self.at(seat))
        return self.players[place + 1 :] + self.players[:place]

    def strength(self, player: Player) -> tuple[int, ...]:
        return ranking.strength(player.cards, self.terms.variant, self.joker)

    def changing(self, seat: int, **changes: Any) -> "Hand":
        players = (replace(player, **changes) if player.seat == seat else player for player in self.players)
        return replace(self, players=tuple(players))
