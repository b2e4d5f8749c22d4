"""The examples: one hand, played by the rules to each way that it can go."""

import json
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from core.contract import NEXT_SEED_HASH, NOW, ROUND_ID, SEEDS
from teenpatti.names import Names
from teenpatti.rules import betting
from teenpatti.rules import table as rules
from teenpatti.rules.hand import Action, Terms
from teenpatti.rules.record import Record, hash_of
from teenpatti.serializers import Write
from teenpatti.showing import Showing

TABLE_ID = UUID("7c9e6679-7425-40de-944b-e07fc1f90ae7")
BOOT, BUY_IN = 100, 10_000
NAMES = {1: "Asha", 2: "Ravi", 3: "Meera"}
ASHA = 1


def record_of(table: rules.Table) -> Record:
    assert table.deal and table.hand
    return Record.of(TABLE_ID, table.deal, table.hand, NOW, None)


def ashas_view(table: rules.Table, write: Write) -> dict[str, Any]:
    text = bytes(Showing.of(table, write).view_for(ASHA)).decode()
    return dict(json.loads(Names(NAMES).put_into(text)))


def _after(table: rules.Table, *actions: Action) -> rules.Table:
    """Whoever has the turn takes each action, and bets the chaal."""
    for action in actions:
        assert table.hand and table.hand.to_act is not None
        mover = table.hand.at(table.hand.to_act)
        amount = betting.chaal(table.hand, mover) if action is Action.RAISE else 0
        table = replace(rules.act(table, mover.id, action, amount, table.turn), version=table.version + 1)
    if table.phase is rules.Phase.ENDED:
        return replace(table, ended_version=table.version, record_hash=hash_of(record_of(table).text))
    return table


def _seated(*players: int) -> rules.Table:
    table = rules.Table((None,) * rules.MAX_SEATS, Terms(BOOT), NEXT_SEED_HASH, version=len(players))
    for player in players:
        table = rules.join(table, player, BUY_IN)
    return table


WAITING = _seated(ASHA)
DEALT = rules.deal(_seated(*NAMES), ROUND_ID, SEEDS.server, NEXT_SEED_HASH)
ASHAS_TURN = _after(DEALT, Action.SEE, Action.RAISE, Action.SEE, Action.RAISE, Action.SEE)
SIDESHOW_ASKED = _after(ASHAS_TURN, Action.SIDESHOW)
SIDESHOW_ACCEPTED = _after(SIDESHOW_ASKED, Action.ACCEPT)
WON_BY_FOLDS = _after(ASHAS_TURN, Action.RAISE, Action.FOLD, Action.FOLD)
SHOWN = _after(ASHAS_TURN, Action.RAISE, Action.FOLD, Action.SHOW)
CALLED_OFF = _after(rules.call_off(ASHAS_TURN))
