"""The register of games. History, verify, audit and the lobby are written once, against this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar
from uuid import UUID

from cards.dealing import Seeds
from cards.deck import Card
from core.amounts import Amount, Denomination
from core.odds import Prospects

MAX_CLIENT_SEED = 128


@dataclass(frozen=True)
class Timer:
    """Timed work: an idempotent function that does what is due."""

    run: Callable[[], object]
    every_seconds: float
    # The name under which Celery runs it instead, where there is a broker.
    task: str | None = None
    # It may take seconds, so it gets a thread other than the one on which bets are written.
    slow: bool = False


class Game(ABC):
    """A game's package has a `game.py` with one subclass of this, and a `urls.py`.

    `urls.py` lists `pages`, `api` and `sockets`; the lobby sends players to the page named `key`. The lobby also
    uses the templates `<key>/tile.html` and `<key>/rules.html`, and the script `<key>/verify.js`.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    # The name of a page fragment that the lobby shows and keeps fresh.
    live_page: ClassVar[str | None] = None
    has_replays: ClassVar[bool] = False
    timers: ClassVar[Sequence[Timer]] = ()
    client_seed_lengths: ClassVar[range] = range(1, MAX_CLIENT_SEED + 1)

    def __init_subclass__(cls, *, abstract: bool = False) -> None:
        if not abstract:
            GAMES[cls.key] = cls()

    @property
    def package(self) -> str:
        return self.__module__.rpartition(".")[0]

    @abstractmethod
    def deal(self, seeds: Seeds) -> Sequence[Card]:
        """The cards that follow from these seeds, in dealing order."""

    @abstractmethod
    def explain(self, cards: Sequence[Card], detail: dict[str, Any], money: Denomination) -> list[tuple[str, str]]:
        """A recorded round in words, as labelled lines."""

    def annotate(self, rounds: list[dict[str, Any]]) -> None:  # noqa: B027
        """Add to these rounds of a player's history whatever else the game has to tell of them."""

    def prospects(self, cards: Sequence[Card], detail: dict[str, Any]) -> Prospects:
        """What a recorded round stood to pay when its bet was placed. Between players, nobody can say."""
        return Prospects(0, 0)

    def replay(self, detail: dict[str, Any], money: Denomination) -> str:
        """For the admin, as HTML: a round that took many steps."""
        return ""

    def rounds_known_as(self, quoted: str) -> Iterable[UUID]:
        """The rounds to which the game's own messages give this id."""
        return ()

    def after_restore(self) -> None:  # noqa: B027
        """The database is an old copy: retire any seeds of the game's own, call off play, and cash everyone out.

        Players' seeds are retired for every game, and whatever was dealt from them must die with them.
        """

    def audit(self) -> Iterator[str]:
        """Name each broken row in the game's own tables."""
        return iter(())


class HouseGame(Game, abstract=True):
    """A game against the house: each round takes its stake from the balance and pays straight back into it."""

    @abstractmethod
    def settle(self, cards: Sequence[Card], detail: dict[str, Any]) -> tuple[Amount, Amount]:
        """The stake and the payout that a recorded round should have."""

    @abstractmethod
    def prospects(self, cards: Sequence[Card], detail: dict[str, Any]) -> Prospects: ...

    @abstractmethod
    def offered(self, terms: dict[str, Any], cards: Sequence[Card], detail: dict[str, Any]) -> bool:
        """Whether a recorded round's odds are those of a config with these terms."""


GAMES: dict[str, Game] = {}


def house_games() -> list[str]:
    return [key for key, game in GAMES.items() if isinstance(game, HouseGame)]
