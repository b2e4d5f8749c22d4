"""What one viewer may know of a table. Nothing else leaves the server, and bots get no more."""

from datetime import datetime
from enum import StrEnum
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from cards.deck import Card
from core.amounts import Amount
from teenpatti.rules import betting
from teenpatti.rules.hand import Action, Hand, Player, Step, Terms, Win
from teenpatti.rules.pots import Pot, pots, returned_to
from teenpatti.rules.ranking import Category, best_rank
from teenpatti.rules.table import Phase, Seat, Table


class Status(StrEnum):
    WAITING = "waiting"
    BLIND = "blind"
    SEEN = "seen"
    ALL_IN = "allIn"
    FOLDED = "folded"


class SeatView(Struct, frozen=True):
    seat: int
    player: int
    bot: bool
    leaving: bool
    chips: Amount
    added_chips: Amount = 0  # which play from the next hand
    put_in: Amount = 0
    status: Status = Status.WAITING


class Scene(Struct, frozen=True):
    """The part of a view that is the same for everyone. It holds nobody's cards."""

    version: int
    ended_version: int
    turn: int
    phase: Phase
    closed: bool
    seats: tuple[SeatView, ...]
    seat_count: int
    terms: Terms
    button: int | None
    deadline: datetime | None
    next_seed_hash: str
    hand_id: UUID | None = None
    seed_hash: str | None = None
    joker: Card | None = None
    to_act: int | None = None
    asker: int | None = None
    stake: Amount = 0
    pot: Amount = 0
    pots: tuple[Pot, ...] = ()
    steps: tuple[Step, ...] = ()
    winners: tuple[Win, ...] = ()
    returned_to: tuple[int, ...] = ()
    rake: Amount = 0
    record_hash: str | None = None


class Holding(Struct, frozen=True):
    cards: tuple[Card, ...]
    category: Category


class View(Struct, frozen=True):
    scene: Scene
    you: int | None
    next_client_seed: str | None
    holdings: dict[int, Holding]  # by seat
    options: tuple[Action, ...]
    raise_range: tuple[Amount, Amount] | None
    chaal: Amount | None


def may_see(hand: Hand, viewer: Player | None, owner: Player) -> bool:
    """The one rule by which a card is shown."""
    if hand.result and hand.result.shown and not owner.folded:
        return True
    if viewer is None:
        return False
    return owner.seen if viewer.seat == owner.seat else owner.seat in viewer.compared_with


def view(table: Table, player_id: int | None, scene: Scene | None = None) -> View:
    """Whoever makes many views of one table passes its `scene`, to have it worked out once."""
    you, hand, scene = table.seat_of(player_id), table.hand, scene or scene_of(table)
    next_client_seed = None if you is None else table.taken[you].client_seed
    if hand is None:
        return View(scene, you, next_client_seed, {}, (), None, None)
    me = None if you is None else table.in_hand(you)
    holdings = {
        owner.seat: Holding(owner.cards, best_rank(owner.cards, hand.terms.variant, hand.joker).category)
        for owner in hand.players
        if not owner.left and may_see(hand, me, owner)
    }
    options = tuple(betting.options(hand, me.seat)) if me else ()
    raise_range = betting.raise_range(hand, me) if me and Action.RAISE in options else None
    chaal = betting.chaal(hand, me) if me and not (me.folded or hand.result) else None
    return View(scene, you, next_client_seed, holdings, options, raise_range, chaal)


def scene_of(table: Table) -> Scene:
    hand, deal = table.hand, table.deal
    between_hands = Scene(
        version=table.version,
        ended_version=table.ended_version,
        turn=table.turn,
        phase=table.phase,
        closed=table.closed,
        seats=tuple([_seat_view(table, number, seat) for number, seat in table.taken.items()]),
        seat_count=len(table.seats),
        terms=hand.terms if hand else table.terms,
        button=table.button,
        deadline=table.deadline if hand or table.is_ready else None,
        next_seed_hash=table.next_seed_hash,
    )
    if hand is None or deal is None:
        return between_hands
    return replace(
        between_hands,
        hand_id=deal.id,
        seed_hash=deal.seed_hash,
        joker=hand.joker,
        to_act=hand.to_act,
        asker=hand.asker,
        stake=hand.stake,
        pot=hand.pot,
        pots=tuple(pots(hand)),
        steps=hand.steps,
        winners=hand.result.winners if hand.result else (),
        returned_to=returned_to(hand),
        rake=hand.result.rake if hand.result else 0,
        record_hash=table.record_hash if hand.result else None,
    )


def _seat_view(table: Table, number: int, seat: Seat) -> SeatView:
    player = table.in_hand(number)
    if player is None or table.hand is None:
        return SeatView(number, seat.player, seat.is_bot, seat.leaving, seat.chips)
    chips, added = (seat.chips, 0) if table.hand.result else (player.chips, seat.chips)
    return SeatView(number, seat.player, seat.is_bot, seat.leaving, chips, added, player.put_in, status_of(player))


def status_of(player: Player) -> Status:
    if player.folded:
        return Status.FOLDED
    if player.all_in:
        return Status.ALL_IN
    return Status.SEEN if player.seen else Status.BLIND
