"""When a table moves by itself, and what it does then. The time is always passed in."""

from collections.abc import Collection
from datetime import datetime, timedelta
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from core.amounts import Amount
from teenpatti.rules import bots
from teenpatti.rules import table as tables
from teenpatti.rules.table import Phase, Table
from teenpatti.rules.view import view

OUTAGE = timedelta(seconds=5)
IDLE_LIMIT = timedelta(minutes=10)
MAX_MISSED_TURNS = 2

CashOuts: TypeAlias = dict[int, Amount]  # by player


def wind(before: Table, table: Table, now: datetime) -> Table:
    """Set the deadline that follows from a change."""
    if table.hand:
        if table.turn == before.turn:
            return table
        terms = table.hand.terms
        seconds = terms.turn_seconds if table.phase is Phase.BETTING else terms.pause_seconds
        return replace(table, deadline=now + timedelta(seconds=seconds), idle_since=None)
    if not table.people:
        return replace(table, deadline=None, idle_since=None)
    idle_since = table.idle_since or now
    deadline = idle_since + IDLE_LIMIT
    if table.is_ready:  # The pause lets others sit down, and everyone send a seed.
        deadline = min(table.deadline or deadline, now + timedelta(seconds=table.terms.pause_seconds))
    return replace(table, deadline=deadline, idle_since=idle_since)


def wake_at(table: Table) -> datetime | None:
    """The deadline, or sooner if the move is a bot's."""
    if table.deadline and table.hand and _bot_to_act(table) is not None:
        allowed = table.hand.terms.turn_seconds
        return table.deadline - timedelta(seconds=allowed - min(bots.thinking_seconds(table.hand), allowed / 2))
    return table.deadline


def force_turn(table: Table, now: datetime, luck: Random) -> tuple[Table, CashOuts]:
    """A turn has come due: a bot plays it, and a person misses it."""
    assert table.hand is not None and table.hand.to_act is not None and table.deadline is not None
    if (bot := _bot_to_act(table)) is not None:
        action, amount = bots.decide(view(table, bot), luck)
        return tables.act(table, bot, action, amount, table.turn), {}
    if now - table.deadline > OUTAGE:  # The server was away, and the player could not have moved.
        return replace(table, deadline=now + timedelta(seconds=table.hand.terms.turn_seconds)), {}
    number, table = table.hand.to_act, tables.miss_turn(table)
    return _stand_up(table, [number] if table.taken[number].missed_turns >= MAX_MISSED_TURNS else [])


def make_ready(table: Table, barred: Collection[int], now: datetime) -> tuple[Table, CashOuts]:
    """Between hands: stand up whoever cannot play the next one, and let bots come or go."""
    table, cash_outs = _stand_up(
        tables.clear(table),
        [
            number
            for number, seat in table.taken.items()
            if seat.leaving or seat.chips < table.terms.boot or seat.player in barred
        ],
    )
    if not table.is_ready and table.idle_since and now >= table.idle_since + IDLE_LIMIT:
        table, idlers = _stand_up(table, list(table.taken))
        cash_outs |= idlers
    return replace(bots.take_seats(table), deadline=None), cash_outs


def _stand_up(table: Table, numbers: list[int]) -> tuple[Table, CashOuts]:
    cash_outs = {}
    for number in numbers:
        seat = table.taken[number]
        table, chips = tables.leave(table, number)
        if not seat.is_bot:
            cash_outs[seat.player] = chips
    return table, cash_outs


def _bot_to_act(table: Table) -> int | None:
    if table.hand is None or table.hand.to_act is None:
        return None
    seat = table.taken[table.hand.to_act]
    return seat.player if seat.is_bot else None
