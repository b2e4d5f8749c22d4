"""Finished hands, rebuilt from their records."""

from collections.abc import Iterator
from uuid import UUID

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from core.refusals import Code, Refusal
from teenpatti.models import Hand
from teenpatti.rules import table as rules
from teenpatti.rules.record import Record
from wallet.accounts import Account


def find(account: Account, hand_id: str) -> Hand:
    """One that this player was dealt into."""
    try:
        hand = Hand.objects.select_related("seed_pair").filter(pk=hand_id).first()
    except ValidationError:
        hand = None
    if hand is None or all(entrant.player != account.player_id for entrant in Record.read(hand.record).players):
        raise Refusal(Code.NOT_FOUND, "You have played no finished hand with this id.")
    return hand


def replay(hand: Hand) -> Iterator[rules.Table]:
    """The table after the deal, and after each action."""
    record = Record.read(hand.record)
    for state in record.replay(hand.seed_pair.server_seed):
        yield rules.showing(state, record.deal, hand.record_hash)


def endings(table_id: UUID, after_version: int, before_version: int) -> list[rules.Table]:
    """The table at each end of a hand between those versions."""
    hands = Hand.objects.filter(table=table_id, ended_version__gt=after_version, ended_version__lt=before_version)
    return [ending(hand) for hand in hands.select_related("seed_pair").order_by("ended_version")]


def ending(hand: Hand) -> rules.Table:
    table = rules.Table.read(hand.ended_state)
    return replace(table, hand=Record.read(hand.record).last_state(hand.seed_pair.server_seed, table.turns_passed))
