"""A recorded round: what every game's has, and what each game's own `schema.py` adds."""

from importlib import import_module
from importlib.util import find_spec

from cards.dealing import commitment
from core.contract import NOW, ROUND_ID, SEEDS
from core.games import GAMES
from core.shapes import (
    CARD,
    COUNT,
    HASH,
    TEXT,
    TIME,
    UNITS,
    UUID,
    Shape,
    Sometimes,
    about,
    list_of,
    or_null,
    record,
    word,
)

_SCHEMAS = {
    key: import_module(f"{game.package}.schema") for key, game in GAMES.items() if find_spec(f"{game.package}.schema")
}
_SHARED = {
    "id": UUID,
    "time": TIME,
    "cards": list_of(CARD),
    "stake": UNITS,
    "payout": about(UNITS, "What came back, stake included, in the currency's smallest unit."),
    "config_version": COUNT,
    "nonce": COUNT,
    "client_seed": TEXT,
    "server_seed_hash": HASH,
    "reveal_at": or_null(TIME),
    "server_seed": Sometimes(about(TEXT, "Once it is revealed.")),
}
_SHARED_EXAMPLE = {
    "id": ROUND_ID,
    "time": NOW,
    "config_version": 1,
    "nonce": SEEDS.nonce,
    "client_seed": SEEDS.client,
    "server_seed_hash": commitment(SEEDS.server),
    "reveal_at": None,
}

EXAMPLES = {key: {"game": key, **_SHARED_EXAMPLE, **schema.ROUND_EXAMPLE} for key, schema in _SCHEMAS.items()}


def any_round(title: str, **added: Shape) -> Shape:
    games = [
        record(f"{type(GAMES[key]).__name__}{title}", game=word(key), **_SHARED, **schema.ROUND_FIELDS, **added)
        for key, schema in _SCHEMAS.items()
    ]
    return {"title": title, "oneOf": games}
