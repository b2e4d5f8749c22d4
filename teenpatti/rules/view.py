"""What one viewer may know of a table. Nothing else leaves the server, and bots get no more."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from cards.deck import Card
from core.amounts import Amount
from teenpatti.rules import betting
from teenpatti.rules.hand import Action, Hand, Player, Step, Terms, Win
from teenpatti.rules.pots import Pot, pots
from teenpatti.rules.ranking import Category, best_rank
from teenpatti.rules.table import Phase, Table


class Status(StrEnum):
    WAITING = "waiting"
    BLIND = "blind"
    SEEN = "seen"
    ALL_IN = "allIn"
    FOLDED = "folded"


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    player: int
    bot: bool
    chips: Amount
    added_chips: Amount  # which play from the next hand
    put_in: Amount
    status: Status
    leaving: bool
    cards: tuple[Card, ...] | None
    category: Category | None


@dataclass(frozen=True, slots=True)
class View:
    version: int
    ended_version: int
    turn: int
    phase: Phase
    you: int | None
    seats: tuple[SeatView, ...]
    seat_count: int
    terms: Terms
    button: int | None
    deadline: datetime | None
    next_seed_hash: str
    next_client_seed: str | None
    hand_id: UUID | None = None
    seed_hash: str | None = None
    joker: Card | None = None
    to_act: int | None = None
    asker: int | None = None
    stake: Amount = 0
    pots: tuple[Pot, ...] = ()
    options: tuple[Action, ...] = ()
    raise_range: tuple[Amount, Amount] | None = None
    steps: tuple[Step, ...] = ()
    winners: tuple[Win, ...] = ()
    rake: Amount = 0
    record_hash: str | None = None

    @property
    def pot(self) -> Amount:
        return sum(pot.amount for pot in self.pots)


def may_see(hand: Hand, viewer: Player | None, owner: Player) -> bool:
    """The one rule by which a card is shown."""
    if hand.result and hand.result.shown and not owner.folded:
        return True
    if viewer is None:
        return False
    return owner.seen if viewer.seat == owner.seat else owner.seat in viewer.compared_with


def view(table: Table, player_id: int | None) -> View:
    you, hand, deal = table.seat_of(player_id), table.hand, table.deal
    me = None if you is None else table.in_hand(you)
    outside = View(
        version=table.version,
        ended_version=table.ended_version,
        turn=table.turn,
        phase=table.phase,
        you=you,
        seats=tuple(_seat_view(table, number, me) for number in table.taken),
        seat_count=len(table.seats),
        terms=hand.terms if hand else table.terms,
        button=table.button,
        deadline=table.deadline if hand or table.is_ready else None,
        next_seed_hash=table.next_seed_hash,
        next_client_seed=None if you is None else table.taken[you].client_seed,
    )
    if hand is None or deal is None:
        return outside
    options = tuple(betting.options(hand, me.seat)) if me else ()
    return replace(
        outside,
        hand_id=deal.id,
        seed_hash=deal.seed_hash,
        joker=hand.joker,
        to_act=hand.to_act,
        asker=hand.asker,
        stake=hand.stake,
        pots=tuple(pots(hand)),
        options=options,
        raise_range=betting.raise_range(hand, me) if me and Action.RAISE in options else None,
        steps=hand.steps,
        winners=hand.result.winners if hand.result else (),
        rake=hand.result.rake if hand.result else 0,
        record_hash=table.record_hash if hand.result else None,
    )


def _seat_view(table: Table, number: int, viewer: Player | None) -> SeatView:
    seat, player, hand = table.taken[number], table.in_hand(number), table.hand
    cards = category = None
    if hand and player and may_see(hand, viewer, player):
        cards, category = player.cards, best_rank(player.cards, hand.terms.variant, hand.joker).category
    added = seat.chips if table.betting_as(number) else 0
    return SeatView(
        seat=number,
        player=seat.player,
        bot=seat.is_bot,
        chips=table.chips(number) - added,
        added_chips=added,
        put_in=player.put_in if player else 0,
        status=_status(player),
        leaving=seat.leaving,
        cards=cards,
        category=category,
    )


def _status(player: Player | None) -> Status:
    if player is None:
        return Status.WAITING
    if player.folded:
        return Status.FOLDED
    if player.all_in:
        return Status.ALL_IN
    return Status.SEEN if player.seen else Status.BLIND
