"""The path of a bet: wire, queue, [lock, rules, bulk write, commit], reply."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterable
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from core.batcher import Batcher
from core.refusals import Refusal
from core.unit_of_work import Need
from partners.models import Token
from wallet.accounts import PLAYER_RATE, Account, Session, check_live
from wallet.books import Books
from wallet.models import CALL_LEASE, Debit

Result = TypeVar("Result")


class Move(ABC, Generic[Result]):
    """Something that a player does. It is played under their lock, in a batch of other moves."""

    def locks(self) -> Iterable[Need]:
        """Rows that several players share, which are locked before any player is."""
        return ()

    def needs(self, account: Account) -> Iterable[Need]:
        """Rows that it will ask the books for, so that they are read for the whole batch at once."""
        return ()

    def repeat(self, books: Books, account: Account) -> Result | None:
        """The first result again, if this very move has been played before."""
        return None

    def is_never_refused(self, books: Books, account: Account) -> bool:
        """Not even for coming too fast."""
        return False

    @abstractmethod
    def play(self, books: Books, account: Account) -> Result:
        """Refuse first, then write. A move is played again if its batch rolls back, so it keeps no state."""


class Look(Move[Account]):
    """Changes nothing, and shows the account."""

    def play(self, books: Books, account: Account) -> Account:
        return replace(account)


class Owing(NamedTuple):
    """A result, and the credits that whoever awaits it is to send."""

    result: Any
    account: Account
    debits: list[Debit]


def play_all(requests: list[tuple[str, Move[Any]]]) -> list[Any]:
    """Each request is the digest of a token, and a move."""
    books = Books()
    books.prefetch(need for _, move in requests for need in move.locks())
    sessions = books.lock_by_token({digest for digest, _ in requests})
    books.prefetch(
        need for digest, move in requests if digest in sessions for need in move.needs(sessions[digest].account)
    )
    results = [_play(books, sessions.get(digest), move) for digest, move in requests]
    books.flush()
    return results


def _play(books: Books, session: Session | None, move: Move[Result]) -> Result | Owing | Refusal:
    writes = books.writes
    try:
        session = check_live(session, books.now)
        if (first := move.repeat(books, session.account)) is not None:
            return first
        if not move.is_never_refused(books, session.account):
            PLAYER_RATE.admit(session.account.player_id)
        result = move.play(books, session.account)
    except Refusal as refusal:
        if books.writes != writes:
            raise RuntimeError(f"{type(move).__name__} wrote to the books and then refused") from refusal
        return refusal
    if books.writes != writes and session.renew(books.now):
        books.update(Token, session, "expires_at")
    if books.owed:
        debits, books.owed = books.owed, []
        for debit in debits:
            debit.due_at = books.now + CALL_LEASE
        return Owing(result, session.account, debits)
    return result


_batcher = Batcher(play_all)


def enqueue(token_digest: str, move: Move[Any]) -> Awaitable[Any]:
    """For `wallet.playing`, which is what to call."""
    return _batcher.submit((token_digest, move))
