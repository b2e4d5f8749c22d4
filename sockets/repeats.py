"""An event that is sent twice is played once."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from core import wire
from core.bulk import Lookup
from core.refusals import Code, Refusal
from core.unit_of_work import Need
from sockets.models import Reply
from wallet.accounts import Account
from wallet.books import Books
from wallet.moves import Move

Result = TypeVar("Result")

REPLIES = Lookup.of(Reply, "key")


def fingerprint(meaning: object) -> str:
    return hashlib.blake2b(wire.dumps(meaning), digest_size=16).hexdigest()


@dataclass(slots=True)
class Once(Move[str], Generic[Result]):
    """Plays `move`, and commits its rendered reply along with it."""

    event_id: str
    fingerprint: str
    move: Move[Result]
    render: Callable[[Result], dict[str, Any]]

    def locks(self) -> Iterable[Need]:
        return self.move.locks()

    def needs(self, account: Account) -> Iterable[Need]:
        return (REPLIES, self._key(account)), *self.move.needs(account)

    def repeat(self, books: Books, account: Account) -> str | None:
        first = books.get(REPLIES, self._key(account))
        return first.body if first and first.fingerprint == self.fingerprint else None

    def is_never_refused(self, books: Books, account: Account) -> bool:
        return self.move.is_never_refused(books, account)

    def play(self, books: Books, account: Account) -> str:
        key = self._key(account)
        if books.get(REPLIES, key):
            raise Refusal(Code.ID_REUSED, "This eventId belongs to a different request: use a new one.", "eventId")
        body = wire.dumps(self.render(self.move.play(books, account))).decode()
        books.insert(Reply(key=key, fingerprint=self.fingerprint, body=body), found_by=(REPLIES, key))
        return body

    def _key(self, account: Account) -> str:
        return f"{account.player_id}:{self.event_id}"
