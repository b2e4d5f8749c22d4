"""Transactions that say what became of them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, IntegrityError, InterfaceError, OperationalError, connection, transaction

from core.phrases import Phrase
from core.refusals import Code, Refusal, busy

logger = logging.getLogger(__name__)


@contextmanager
def committing() -> Iterator[None]:
    """`atomic`, except that losing the database during the commit raises OUTCOME_UNKNOWN.

    Any other exception means that the transaction certainly rolled back.
    """
    reached_commit = False
    try:
        with transaction.atomic():
            yield
            reached_commit = True
    except (DatabaseError, InterfaceError) as error:
        if reached_commit and not isinstance(error, IntegrityError):
            message = "The database was lost while this was being saved. Send the same request again."
            raise Refusal(Code.OUTCOME_UNKNOWN, message) from error
        raise


def excuse(error: Exception) -> Refusal:
    """What a client is told of an error. One that nobody expected is logged."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OperationalError | InterfaceError):
        logger.warning("The database did not take a request: %s", error)
        return busy()
    logger.error("A request failed", exc_info=error)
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
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
