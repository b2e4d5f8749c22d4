import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from casino.backups import draft_copy, put_in_place, set_aside
from casino.occupancy import vacant
from casino.recovery import recover


class Command(BaseCommand):
    help = "Replace the SQLite casino with a backup, and retire its seeds. The database that it replaces is kept."
    requires_system_checks = ()  # They would open the database, which may be past opening.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("Restore PostgreSQL with pg_restore, and then run `after_restore`.")
        live = connection.settings_dict["NAME"]
        try:
            with vacant(), draft_copy(file, live.parent) as draft:
                advice = _recover_at(draft)
                kept = set_aside(live)
                put_in_place(draft, live)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            raise CommandError(f"{file} was not restored: {error}") from None
        self.stdout.write(f"Restored {file}." + (f" The database that it replaced is {kept}." if kept else ""))
        self.stdout.write(advice)


def _recover_at(draft: Path) -> str:
    connection.close()
    live, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], draft
    try:
        advice = recover()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode = DELETE")  # so that all of it is in the one file, or this fails
        return advice
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live
