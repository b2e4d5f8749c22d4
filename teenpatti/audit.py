"""Proves that every hand was played as recorded, and that every table's chips add up."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.db.models import Exists, OuterRef, Sum

from cards.dealing import commitment
from core.refusals import Refusal
from teenpatti.hands import ending
from teenpatti.models import Hand, Table, TeenPattiConfig
from teenpatti.rules.betting import OutOfRange
from teenpatti.rules.record import Record, hash_of
from teenpatti.rules.view import may_see
from wallet.audit import UNREADABLE
from wallet.models import Entry, Round, Stack


class Fault(Exception):
    pass


def bought_at_each_table() -> dict[UUID, Counter[int]]:
    """What each player bought, less what they cashed out."""
    bought: dict[UUID, Counter[int]] = defaultdict(Counter)
    moved = Entry.objects.exclude(table_id=None).values_list("table_id", "player").annotate(Sum("amount"))
    for table_id, player, amount in moved.iterator():
        bought[table_id][player] -= amount
    return bought


def faults() -> Iterator[str]:
    bought = bought_at_each_table()
    try:
        for table in Table.objects.iterator():
            check_table(table, bought.pop(table.pk, Counter()))
    except Fault as fault:
        yield str(fault)
    for table_id in bought:
        yield f"Table {table_id}: the ledger names it, but it is missing."
    its_hand = Hand.objects.filter(seed_pair=OuterRef("seed_pair"))
    for played in Round.objects.filter(~Exists(its_hand), game=TeenPattiConfig.game)[:1]:
        yield f"{played}: its hand is missing."


def check_table(table: Table, due: Counter[int]) -> None:
    """`due` begins as what each player bought, and takes in what they won and lost."""
    previous = None
    for hand in table.hands.select_related("seed_pair").order_by("number").iterator():
        try:
            due.update(_check_hand(hand, previous))
        except (*UNREADABLE, AssertionError, StopIteration, RuntimeError, Refusal, OutOfRange):
            raise Fault(f"{hand}: its record cannot be played again.") from None
        previous = hand
    try:
        state = table.state
    except UNREADABLE:
        raise Fault(f"{table}: its state cannot be read.") from None
    if state.record_hash != (previous.record_hash if previous else None):
        raise Fault(f"{previous or table}: the table's last record is not the one whose hash its players were given.")
    if commitment(table.next_server_seed) != state.next_seed_hash:
        raise Fault(f"{table}: its next server seed is not the one that was committed.")
    stacks = Stack.objects.filter(table_id=table.pk, closed_at=None).values_list("player", flat=True)
    if set(stacks) != {seat.player for seat in state.people.values()}:
        raise Fault(f"{table}: those who sit at it are not those who have yet to cash out.")
    held = Counter({seat.player: state.chips(number) for number, seat in state.people.items()})
    for player in state.hand.players if state.hand and not state.hand.result else ():
        held[player.id] += 0 if player.is_bot else player.put_in
    for player_id in due.keys() | held.keys():
        if due[player_id] != held[player_id]:
            raise Fault(f"{table}: player {player_id} has {held[player_id]} here, and should have {due[player_id]}.")


def _check_hand(hand: Hand, previous: Hand | None) -> dict[int, int]:
    """Gives what each person won or lost."""
    if hash_of(hand.record) != hand.record_hash:
        raise Fault(f"{hand}: its record does not have its hash.")
    record, pair = Record.read(hand.record), hand.seed_pair
    number, previous_hash = (previous.number + 1, previous.record_hash) if previous else (1, None)
    if (record.id, record.table, record.number, hand.number) != (hand.id, hand.table_id, number, number):
        raise Fault(f"{hand}: it is not hand {number} of its table.")
    if record.previous_hash != previous_hash:
        raise Fault(f"{hand}: it does not hold the hash of the record before it ({previous}).")
    if (record.server_seed_hash, record.client_seed) != (commitment(pair.server_seed), pair.client_seed):
        raise Fault(f"{hand}: its seeds are not those in its record.")
    played = ending(hand).hand
    assert played is not None
    replayed = Record.of(record.table, record.deal, played, record.ended_at, previous_hash)
    if played.result is None or replayed.text != hand.record or hand.rake != record.rake:
        raise Fault(f"{hand}: its outcome does not follow from its seeds and actions.")
    rounds = {
        (p.id, number, " ".join(p.cards) if may_see(played, p, p) else "", p.put_in, played.result.won_by(p.seat))
        for p in played.players
        if not p.is_bot
    }
    if rounds != set(Round.objects.filter(seed_pair=pair).values_list("player", "nonce", "cards", "stake", "payout")):
        raise Fault(f"{hand}: its players' rounds disagree with its record.")
    return {player: payout - stake for player, *_, stake, payout in rounds}
