"""Teen Patti as it is written on the wire."""

import functools
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeAlias

from rest_framework import serializers

from core import wire
from core.amounts import Amount, write_units
from core.games import MAX_CLIENT_SEED
from core.refusals import Code
from core.serializers import Money, Strict, Text, Whole, Word
from sockets.envelope import EventData
from teenpatti.models import CLOCKS, Table
from teenpatti.rules.hand import Terms
from teenpatti.rules.ranking import Category, Variant
from teenpatti.rules.table import MAX_SEATS, buy_in_range
from teenpatti.rules.view import Holding, Scene, SeatView, View

VARIANTS = {variant.value: variant for variant in Variant}
CATEGORIES = dict(zip(Category, ["highCard", "pair", "colour", "sequence", "pureSequence", "trail"], strict=True))
RECENT_ACTIONS = 6

Write: TypeAlias = Callable[[Amount], object]  # how an amount is written


def _clock(name: str) -> Whole:
    return Whole(least=CLOCKS[name][0], most=CLOCKS[name][1], allow_null=True, default=None)


class NewTableSerializer(Strict):
    boot = Money(Code.INVALID_BET_AMOUNT, least=1)
    seats = Whole(least=2, most=MAX_SEATS, default=MAX_SEATS)
    variant = Word(VARIANTS, default=Variant.CLASSIC)
    no_limit = serializers.BooleanField(default=False)
    bots = serializers.BooleanField(default=False)
    turn_seconds = _clock("turn_seconds")
    pause_seconds = _clock("pause_seconds")
    reveal_after_seconds = _clock("reveal_after_seconds")


class QuickJoinSerializer(Strict):
    boot = Money(Code.INVALID_BET_AMOUNT, allow_null=True, default=None)
    variant = Word(VARIANTS, allow_null=True, default=None)


class AnyTime(EventData):
    """An action that needs no turn may carry one, so that a client can send it with everything."""

    turn = Whole(allow_null=True, default=None)


class JoinData(AnyTime):
    buyIn = Money(Code.INVALID_AMOUNT, least=1)
    clientSeed = Text(MAX_CLIENT_SEED, allow_null=True, default=None)


class SeedData(AnyTime):
    clientSeed = Text(MAX_CLIENT_SEED)


class TurnData(EventData):
    turn = Whole()


class RaiseData(TurnData):
    amount = Money(Code.INVALID_BET_AMOUNT)


def render_table(table: Table) -> dict[str, Any]:
    least, most = buy_in_range(table.boot)
    shape = {name: getattr(table, name) for name in ("id", "variant", "boot", "seats", "seated", "private", "no_limit")}
    return shape | {"min_buy_in": least, "max_buy_in": most}


def render_own(view: View, write: Write) -> dict[str, Any]:
    return {
        "you": view.you,
        "nextActions": view.options,
        "raise": view.raise_range and {"min": write(view.raise_range[0]), "max": write(view.raise_range[1])},
        "chaal": view.chaal and write(view.chaal),
        "nextClientSeed": view.next_client_seed,
    }


def render_holding(held: Holding) -> dict[str, Any]:
    return {"cards": held.cards, "hand": CATEGORIES[held.category]}


def render_scene(scene: Scene, write: Write) -> dict[str, Any]:
    """All but its seats."""
    first_recent = max(0, len(scene.steps) - RECENT_ACTIONS)
    return {
        "version": scene.version,
        "endedVersion": scene.ended_version,
        "turn": scene.turn,
        "phase": scene.phase,
        "closed": scene.closed,
        "toAct": scene.to_act,
        "asker": scene.asker,
        "secondsLeft": _seconds_left(scene),
        "button": scene.button,
        "joker": scene.joker,
        "pot": write(scene.pot),
        "pots": [{"amount": write(pot.amount), "seats": pot.seats} for pot in scene.pots],
        "stake": write(scene.stake),
        "actions": [
            {"n": n, "seat": step.seat, "action": step.action, "amount": write(step.amount), "timedOut": step.timed_out}
            for n, step in enumerate(scene.steps[first_recent:], first_recent)
        ],
        "winners": [{"seat": win.seat, "amount": write(win.amount)} for win in scene.winners],
        "returnedTo": scene.returned_to,
        "rake": write(scene.rake),
        "recordHash": scene.record_hash,
        "seedHash": scene.seed_hash,
        "nextSeedHash": scene.next_seed_hash,
        "table": _render_terms(scene.terms, scene.seat_count, write),
    }


@functools.lru_cache(maxsize=1024)
def _render_terms(terms: Terms, seats: int, write: Write) -> object:
    least, most = buy_in_range(terms.boot)
    rendered = {
        "variant": terms.variant,
        "boot": write(terms.boot),
        "seats": seats,
        "noLimit": terms.no_limit,
        "minBuyIn": write(least),
        "maxBuyIn": write(most),
        "rakePercent": write_units(terms.rake_basis_points, 2),
        "rakeCap": None if terms.rake_cap is None else write(terms.rake_cap),
        "turnSeconds": terms.turn_seconds,
        "revealAfterSeconds": terms.reveal_after_seconds,
    }
    return wire.encoded(rendered)


def _seconds_left(scene: Scene) -> float | None:
    """Of the turn, or until the next hand."""
    if scene.deadline is None:
        return None
    return round(max(0.0, (scene.deadline - datetime.now(UTC)).total_seconds()), 1)


def render_seat(seat: SeatView, write: Write) -> dict[str, Any]:
    return {
        "seat": seat.seat,
        "player": seat.player,
        "bot": seat.bot,
        "chips": write(seat.chips),
        "addedChips": write(seat.added_chips),
        "putIn": write(seat.put_in),
        "status": seat.status,
        "leaving": seat.leaving,
        "cards": None,
        "hand": None,
    }
