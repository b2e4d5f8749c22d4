"""Copies of the SQLite file. Each bears a mark, and a marked file is not served."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connections
from django.utils import timezone

MARK = int.from_bytes(b"Copy", "big")  # as SQLite's application_id
COMPANIONS = ("-wal", "-shm", "-journal")


@contextmanager
def draft_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A marked, private copy as of one moment, under a name that nothing reads. It holds up no writer."""
    with tempfile.TemporaryDirectory(prefix=".casino-draft-", dir=folder) as private:
        draft = Path(private) / "copy"
        draft.touch(mode=0o600)
        with closing(_open(source)) as original, closing(_open(draft)) as copy:
            if not original.execute("SELECT 1 FROM sqlite_master WHERE name = 'wallet_wallet'").fetchone():
                raise CommandError(f"There is no casino in {source}.")
            original.backup(copy)
            _seal(copy)
            if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise CommandError(f"{source} is damaged: {verdict}")
        yield draft


def put_in_place(draft: Path, target: Path) -> None:
    """Whenever the power fails, the target is whole: the old one or the new."""
    _sync(draft)
    draft.replace(target)
    _sync(target.parent)


def set_aside(live: Path) -> Path | None:
    """Give the database a second name, so that it outlives being replaced. Even a damaged one is evidence."""
    if not live.stat().st_size and not Path(f"{live}-wal").exists():
        return None
    try:
        with closing(_open(live)) as database:
            _seal(database)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(f"{live} is in use. Stop whatever has it open.") from None
    kept = live.with_name(f"{live.name}.replaced-{timezone.now():%Y%m%dT%H%M%S.%f}")
    kept.hardlink_to(live)
    for ending in COMPANIONS:  # SQLite would play an old log into the new file.
        if (companion := Path(f"{live}{ending}")).exists():
            companion.rename(f"{kept}{ending}")
    return kept


def refuse_a_copy(alias: str = "default") -> None:
    if connections[alias].vendor == "sqlite":
        with connections[alias].cursor() as cursor:
            if cursor.execute("PRAGMA application_id").fetchone()[0] == MARK:
                raise CommandError(
                    "This database is a backup, and would deal cards that have been seen. "
                    f"Run `restore {connections[alias].settings_dict['NAME']}` first."
                )


def take_the_mark_off() -> None:
    if connections["default"].vendor == "sqlite":
        with connections["default"].cursor() as cursor:
            cursor.execute("PRAGMA application_id = 0")


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)


def _seal(database: sqlite3.Connection) -> None:
    """Out of WAL mode it is one file. SQLite allows that only if nothing else has it open."""
    database.execute("PRAGMA journal_mode = DELETE")
    database.execute(f"PRAGMA application_id = {MARK}")


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
