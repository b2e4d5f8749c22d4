"""Who sits where, with how many chips, from one hand to the next."""

from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cards.dealing import Dealer, Seeds, commitment
from core.amounts import Amount
from core.phrases import Phrase
from core.refusals import Code, Refusal
from teenpatti.rules import betting
from teenpatti.rules.hand import Action, Hand, Player, Terms
from teenpatti.rules.once import once

MIN_BUY_IN_BOOTS = 10
MAX_BUY_IN_BOOTS = 2000
MAX_SEATS = 6


class Phase(StrEnum):
    WAITING = "waiting"
    BETTING = "betting"
    ENDED = "ended"


class Seat(Struct, frozen=True, omit_defaults=True):
    """A deal moves a seat's chips into the hand, and its end moves them back. So chips added meanwhile wait here."""

    player: int  # below 0 for a bot
    chips: Amount
    client_seed: str | None = None
    missed_turns: int = 0
    leaving: bool = False  # has left while all-in

    @property
    def is_bot(self) -> bool:
        return self.player < 0


class Deal(Struct, frozen=True):
    """Where a hand's cards came from."""

    id: UUID
    number: int
    seed_hash: str
    client_seed: str


class Table(Struct, frozen=True, dict=True):
    seats: tuple[Seat | None, ...]
    terms: Terms  # of the next hand
    next_seed_hash: str
    has_bots: bool = False
    closed: bool = False
    version: int = 0
    hands_dealt: int = 0
    turns_passed: int = 0  # before the hand in play
    button: int | None = None
    deal: Deal | None = None
    hand: Hand | None = None
    deadline: datetime | None = None
    idle_since: datetime | None = None
    # Of the last hand that ended: the version that showed its end, and the hash of its record.
    ended_version: int = 0
    record_hash: str | None = None

    @classmethod
    def read(cls, text: str) -> "Table":
        return msgspec.json.decode(text, type=cls)

    @property
    def text(self) -> str:
        """As it is stored, hidden cards and all."""
        return msgspec.json.encode(self).decode()

    @property
    def phase(self) -> Phase:
        if self.hand is None:
            return Phase.WAITING
        return Phase.ENDED if self.hand.result else Phase.BETTING

    @property
    def turn(self) -> int:
        return self.hand.turn if self.hand else self.turns_passed

    @once
    def taken(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat}

    @once
    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.taken.items() if not seat.is_bot}

    @property
    def is_ready(self) -> bool:
        return len(self.people) >= (1 if self.has_bots else 2)

    def seat_of(self, player: int | None) -> int | None:
        for number, seat in self.taken.items():
            if seat.player == player:
                return number
        return None

    def in_hand(self, number: int) -> Player | None:
        """Whoever sits here, as a player of the hand. One who left it and sat down again is not."""
        player = self.hand.by_seat.get(number) if self.hand else None
        return None if player is None or player.left else player

    def betting_as(self, number: int) -> Player | None:
        return self.in_hand(number) if self.phase is Phase.BETTING else None

    def chips(self, number: int) -> Amount:
        """All that standing up would return."""
        player = self.betting_as(number)
        return self.taken[number].chips + (player.chips if player else 0)

    def seating(self, number: int, seat: Seat | None) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def changing(self, number: int, **changes: Any) -> "Table":
        return self.seating(number, replace(self.taken[number], **changes))


def buy_in_range(boot: Amount) -> tuple[Amount, Amount]:
    return MIN_BUY_IN_BOOTS * boot, MAX_BUY_IN_BOOTS * boot


def join(table: Table, player: int, chips: Amount) -> Table:
    """Sit down, in a bot's place if need be, or add to the chips of a seat that is already theirs."""
    if (number := table.seat_of(player)) is not None:
        return table.changing(number, chips=table.taken[number].chips + chips, leaving=False)
    if all(table.seats):
        bots = [number for number, seat in table.taken.items() if seat.is_bot and not _is_all_in(table, number)]
        if not bots:
            raise Refusal(Code.TABLE_FULL, Phrase("Every seat at this table is taken."))
        table, _ = leave(table, bots[-1])
    return table.seating(table.seats.index(None), Seat(player, chips))


def leave(table: Table, number: int) -> tuple[Table, Amount]:
    """Stand up, with the chips that go back to the wallet. An all-in player stays until the hand is over."""
    if _is_all_in(table, number):
        return table.changing(number, leaving=True), 0
    chips, player, hand = table.chips(number), table.in_hand(number), table.hand
    table = table.seating(number, None)
    if hand and player:
        table = _playing(table, hand.changing(number, left=True) if hand.result else betting.leave(hand, number))
    return table, chips


def act(table: Table, player: int, action: Action, amount: Amount = 0, turn: int | None = None) -> Table:
    number = table.seat_of(player)
    if action is not Action.SEE:
        if turn != table.turn:
            message = Phrase("That move was for another turn: the table is at turn %(turn)s.", turn=table.turn)
            raise Refusal(Code.STALE_TURN, message, "turn")
        if table.hand is None or number is None or number != table.hand.to_act:
            raise Refusal(Code.NOT_YOUR_TURN, Phrase("It is not your turn."))
    if table.hand is None or number is None or not table.betting_as(number):
        raise Refusal(Code.INVALID_NEXT_ACTION, Phrase("You hold no cards in a hand that is being played."))
    played = _playing(table, betting.act(table.hand, number, action, amount))
    return played if action is Action.SEE else played.changing(number, missed_turns=0)


def miss_turn(table: Table) -> Table:
    hand = table.hand
    assert hand is not None and hand.to_act is not None
    action = Action.FOLD if hand.asker is None else Action.DECLINE
    table = table.changing(hand.to_act, missed_turns=table.taken[hand.to_act].missed_turns + 1)
    return _playing(table, betting.act(hand, hand.to_act, action, timed_out=True))


def call_off(table: Table) -> Table:
    assert table.hand is not None
    return _playing(table, betting.call_off(table.hand))


def clear(table: Table) -> Table:
    """Take the last hand's cards away."""
    return replace(table, hand=None, deal=None, turns_passed=table.turn)


def deal(table: Table, hand_id: UUID, server_seed: str, next_seed_hash: str) -> Table:
    """Move the button left and deal to everyone who is seated."""
    numbers = list(table.taken)
    button = _left_of(table.button, numbers)[0]
    players = [Player(n, table.taken[n].player, table.taken[n].chips) for n in _left_of(button, numbers)]
    client_seed = "|".join(seat.client_seed for seat in table.taken.values() if seat.client_seed)
    seeds = Seeds(server_seed, client_seed, table.hands_dealt + 1)
    dealt = replace(
        table,
        seats=tuple(replace(seat, chips=0, client_seed=None) if seat else None for seat in table.seats),
        hand=None,
        turns_passed=table.turn,
        button=button,
        hands_dealt=seeds.nonce,
        deal=Deal(hand_id, seeds.nonce, commitment(server_seed), client_seed),
        next_seed_hash=next_seed_hash,
    )
    return _playing(dealt, betting.deal(table.terms, players, Dealer(seeds).shuffled(), table.turn))


def showing(hand: Hand, its_deal: Deal, record_hash: str) -> Table:
    """A table with nothing on it but this hand, for a replay."""
    seated = {player.seat: Seat(player.id, 0) for player in hand.players if not player.left}
    seats = tuple(seated.get(number) for number in range(MAX_SEATS))
    button = hand.players[-1].seat
    return _playing(Table(seats, hand.terms, "", button=button, deal=its_deal, record_hash=record_hash), hand)


def _left_of(seat: int | None, numbers: list[int]) -> list[int]:
    """Those seats in the order of play, which is that of rising numbers, beginning after `seat`."""
    return sorted(numbers, key=lambda number: (seat is not None and number <= seat, number))


def _is_all_in(table: Table, number: int) -> bool:
    player = table.betting_as(number)
    return player is not None and player.all_in


def _playing(table: Table, hand: Hand) -> Table:
    """The table with this state of its hand. If that ends the hand, chips and winnings go back to the seats."""
    if hand.result and table.phase is not Phase.ENDED:
        for player in hand.players:
            if not player.left:
                chips = table.taken[player.seat].chips + player.chips + hand.result.won_by(player.seat)
                table = table.changing(player.seat, chips=chips)
    return replace(table, hand=hand)
