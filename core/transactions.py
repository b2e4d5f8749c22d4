"""Transactions that say what became of them."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis
from django.db import DatabaseError, IntegrityError, InterfaceError, OperationalError, connection, transaction

from core.phrases import Phrase
from core.rates import RateLimit
from core.refusals import Code, Refusal, busy, outcome_unknown

OUTAGES = (OperationalError, InterfaceError, redis.ConnectionError, redis.TimeoutError)

# A commit whose last page was not written did not happen. One whose sync failed may have.
SQLITE_WROTE_NOTHING = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")

_OUTAGE_LINES = RateLimit(per_second=1, burst=3, message="")
_SQLITE_TURN = threading.Lock()

logger = logging.getLogger(__name__)


@contextmanager
def committing() -> Iterator[None]:
    """`atomic`, except that losing the database during the commit raises OUTCOME_UNKNOWN.

    Any other exception means that the transaction certainly rolled back.
    """
    reached_commit = False
    try:
        with _our_turn(), transaction.atomic():
            yield
            reached_commit = True
    except (DatabaseError, InterfaceError) as error:
        no_room = getattr(error.__cause__, "sqlite_errorname", None) in SQLITE_WROTE_NOTHING
        if reached_commit and not (no_room or isinstance(error, IntegrityError)):
            raise outcome_unknown() from error
        raise


@contextmanager
def _our_turn() -> Iterator[None]:
    """SQLite has those who wait for it poll, and a busy writer would starve them. This process's threads queue here."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    if not _SQLITE_TURN.acquire(timeout=connection.settings_dict["OPTIONS"]["timeout"]):
        raise OperationalError("database is locked")
    try:
        yield
    finally:
        _SQLITE_TURN.release()


def in_one_line(error: BaseException | None) -> str:
    return " ".join(str(error).split())


def log(error: Exception) -> None:
    """A service that is away or busy gets a line. Anything else is our fault, and gets a traceback."""
    if isinstance(error, (*OUTAGES, Refusal)):
        with suppress(Refusal):  # Every request meets the same outage, and the log may share the disk that is full.
            _OUTAGE_LINES.admit(type(error).__name__)
            logger.warning("A service did not answer: %s", in_one_line(error))
    else:
        logger.error("Unexpected error", exc_info=error)


def excuse(error: Exception) -> Refusal:
    """What a client is told of an error."""
    if isinstance(error, Refusal):
        return error
    log(error)
    if isinstance(error, OUTAGES):
        return busy()
    return Refusal(Code.INTERNAL_ERROR, Phrase("The casino met a fault of its own, and has logged it."))


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stood at one moment, holding up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's write lock
            # SQLite will hold text that is not UTF-8. Such a row is to be found wrong, not found unreadable.
            connection.connection.text_factory = lambda text: text.decode(errors="replace")
            try:
                yield
            finally:
                connection.connection.text_factory = str
                cursor.execute("ROLLBACK")
