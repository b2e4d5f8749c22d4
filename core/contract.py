"""What a package tells outside programs of itself.

Its `schema.py` lists `ENDPOINTS` and `SOCKETS`, from which `reference` writes the OpenAPI and AsyncAPI files. A game's
also has `ROUND_FIELDS` and `ROUND_EXAMPLE`: what it adds to a round in a player's history. Nothing imports a
`schema.py` until one of the files is asked for.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from cards.dealing import Seeds, commitment
from core.amounts import Denomination
from core.api import ApiView
from core.refusals import Code
from core.serializers import Strict
from core.shapes import Shape

# What the examples have in common, so that they tell one story.
FUN = Denomination("FUN", 3)
NOW = datetime(2027, 1, 2, 10, tzinfo=UTC)
ROUND_ID = UUID("01a2f3c4-5d6e-7f80-9a1b-2c3d4e5f6a7b")
SEEDS = Seeds(commitment("server"), "lucky", 0)
NEXT_SEED_HASH = commitment("next")

# What may refuse a stake in any game.
STAKE_REFUSALS = (Code.INSUFFICIENT_FUNDS, Code.GAME_DISABLED, Code.PLAYER_BLOCKED, Code.PLAYER_LIMIT_REACHED)


@dataclass(frozen=True)
class Reply:
    shape: Shape
    examples: Mapping[str, object]  # by the outcome that each shows
    status: int = 200
    means: str = "Done."


@dataclass(frozen=True, kw_only=True)
class Endpoint:
    """One method of a view. Its path comes from the URL patterns, and its credentials from the view."""

    view: type[ApiView]
    method: str
    name: str  # of the function in a generated client
    tag: str
    summary: str
    description: str = ""
    body: type[Strict] | None = None
    query: type[Strict] | None = None
    example: Mapping[str, object] = field(default_factory=dict)  # of the body or the query
    replies: Sequence[Reply]
    refusals: Sequence[Code] = ()  # beside those that its credentials and its serializers bring


@dataclass(frozen=True)
class Message:
    """`shape` is a record, whose title names the message."""

    shape: Shape
    summary: str
    examples: Mapping[str, object]


@dataclass(frozen=True)
class Exchange:
    """A request on a socket, and the messages of which one answers it if it is not refused."""

    request: Message
    replies: Sequence[Message]


@dataclass(frozen=True, kw_only=True)
class Socket:
    consumer: type[Any]
    name: str
    description: str
    exchanges: Sequence[Exchange]
    news: Sequence[Message]
    refusals: Sequence[Code]
