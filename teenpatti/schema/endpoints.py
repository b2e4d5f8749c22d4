"""Tables and finished hands, over HTTP."""

from datetime import timedelta

from core.contract import NOW, SEEDS, STAKE_REFUSALS, Endpoint, Reply
from core.refusals import Code
from core.shapes import (
    CARD,
    COUNT,
    FLAG,
    HASH,
    ODDS,
    TEXT,
    TIME,
    UNITS,
    UUID,
    Sometimes,
    about,
    list_of,
    or_null,
    record,
    words,
)
from teenpatti import api
from teenpatti.models import Table
from teenpatti.rules.hand import Action
from teenpatti.rules.ranking import Variant
from teenpatti.rules.record import hash_of
from teenpatti.rules.table import MAX_SEATS, showing
from teenpatti.schema import story
from teenpatti.schema.view import CARDS, PLAYER, SEAT, SEAT_COUNT, view_fields
from teenpatti.serializers import NewTableSerializer, QuickJoinSerializer, render_table

TABLE = record(
    "TeenPattiTable",
    id=UUID,
    variant=words(Variant),
    boot=UNITS,
    seats=SEAT_COUNT,
    seated=about(COUNT, "People, not bots."),
    private=FLAG,
    no_limit=FLAG,
    min_buy_in=UNITS,
    max_buy_in=UNITS,
)
TERMS = record(
    "TeenPattiRecordTerms",
    boot=UNITS,
    variant=words(Variant),
    no_limit=FLAG,
    rake_basis_points=COUNT,
    rake_cap=or_null(UNITS),
    turn_seconds=COUNT,
    pause_seconds=COUNT,
    reveal_after_seconds=COUNT,
    config_version=COUNT,
)
RECORD = record(
    "TeenPattiRecord",
    id=UUID,
    table=UUID,
    number=COUNT,
    ended_at=TIME,
    terms=TERMS,
    server_seed_hash=HASH,
    client_seed=TEXT,
    joker=or_null(CARD),
    players=list_of(record("TeenPattiRecordPlayer", seat=SEAT, player=PLAYER, chips=UNITS, put_in=UNITS, shown=CARDS)),
    actions=list_of(record("TeenPattiRecordStep", seat=SEAT, action=words(Action), amount=UNITS, timed_out=FLAG)),
    winners=list_of(record("TeenPattiRecordWin", seat=SEAT, amount=UNITS)),
    rake=UNITS,
    previous_hash=or_null(HASH),
)
HAND = record(
    "TeenPattiHand",
    id=UUID,
    record=RECORD,
    record_hash=about(HASH, "The SHA-256 of `record`, written with sorted keys and no spaces."),
    you=SEAT,
    players=list_of(record("TeenPattiHandPlayer", seat=SEAT, name=TEXT, cards=CARDS)),
    nonce=COUNT,
    client_seed=TEXT,
    server_seed_hash=HASH,
    reveal_at=TIME,
    server_seed=Sometimes(about(TEXT, "From `reveal_at` on.")),
)
REPLAY = record(
    "TeenPattiReplay", id=UUID, views=list_of(record("TeenPattiReplayView", **view_fields("TeenPattiReplay", UNITS)))
)


def _table(*, private: bool) -> object:
    shape = {"variant": Variant.CLASSIC, "boot": story.BOOT, "seats": MAX_SEATS, "seated": 0, "private": private}
    return render_table(Table(id=story.TABLE_ID, **shape))


_RECORD = story.record_of(story.SHOWN)
_HASH = hash_of(_RECORD.text)
_STATES = list(_RECORD.replay(SEEDS.server))
_ASHA = next(entrant for entrant in _RECORD.players if entrant.player == story.ASHA)
_HAND = {
    "id": _RECORD.id,
    "record": _RECORD,
    "record_hash": _HASH,
    "you": _ASHA.seat,
    "players": [{"seat": p.seat, "name": story.NAMES[p.player], "cards": p.shown} for p in _RECORD.players],
    "nonce": _RECORD.number,
    "client_seed": _RECORD.client_seed,
    "server_seed_hash": _RECORD.server_seed_hash,
    "reveal_at": NOW + timedelta(seconds=_RECORD.terms.reveal_after_seconds),
}
_VIEWS = [story.ashas_view(showing(state, _RECORD.deal, _HASH), int) for state in (_STATES[0], _STATES[-1])]

ROUND_FIELDS = {
    "hand_id": UUID,
    "variant": words(Variant),
    "odds": about(or_null(ODDS), "Always null: a pot has no odds."),
    "record_text": TEXT,
    "record_hash": HASH,
}
ROUND_EXAMPLE = {
    "cards": _ASHA.shown,
    "stake": _ASHA.put_in,
    "payout": sum(win.amount for win in _RECORD.winners if win.seat == _ASHA.seat),
    "hand_id": _RECORD.id,
    "variant": _RECORD.terms.variant,
    "odds": None,
    "record_text": _RECORD.text,
    "record_hash": _HASH,
}

ENDPOINTS = [
    Endpoint(
        view=api.TablesView,
        method="GET",
        name="list_tables",
        tag="Teen Patti",
        summary="The public tables, and those where you have a seat",
        description="Play goes over a table's socket: see the AsyncAPI file.",
        replies=[
            Reply(
                record("TeenPattiTables", results=list_of(TABLE), yours=list_of(TABLE)),
                {"One empty table": {"results": [_table(private=False)], "yours": []}},
            )
        ],
    ),
    Endpoint(
        view=api.TablesView,
        method="POST",
        name="open_table",
        tag="Teen Patti",
        summary="Open a private table",
        description="It is reached only by its id. For real money, only the partner sets the three clocks.",
        body=NewTableSerializer,
        example={"boot": story.BOOT, "bots": True},
        replies=[Reply(TABLE, {"Opened": _table(private=True)}, 201)],
        refusals=[Code.GAME_DISABLED, Code.PLAYER_BLOCKED, Code.PLAYER_LIMIT_REACHED],
    ),
    Endpoint(
        view=api.QuickJoinView,
        method="POST",
        name="find_table",
        tag="Teen Patti",
        summary="Find a table to join",
        description="Your own, or else the fullest that you can afford.",
        body=QuickJoinSerializer,
        example={"variant": Variant.CLASSIC},
        replies=[Reply(TABLE, {"Found": _table(private=False)})],
        refusals=[*STAKE_REFUSALS, Code.NOT_FOUND],
    ),
    Endpoint(
        view=api.HandView,
        method="GET",
        name="get_hand",
        tag="Teen Patti",
        summary="A finished hand that you were dealt into",
        replies=[Reply(HAND, {"A show": _HAND, "Once its seed is revealed": _HAND | {"server_seed": SEEDS.server}})],
    ),
    Endpoint(
        view=api.ReplayView,
        method="GET",
        name="replay_hand",
        tag="Teen Patti",
        summary="Your view of a finished hand, after the deal and after each action",
        replies=[Reply(REPLAY, {"The first and last views": {"id": _RECORD.id, "views": _VIEWS}})],
    ),
]
