import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from casino.backups import draft_copy, put_in_place


class Command(BaseCommand):
    help = "Copy the SQLite casino to a new file. It is safe beside a busy server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("Back PostgreSQL up with pg_dump. After pg_restore, run `after_restore`.")
        if file.exists():
            raise CommandError(f"{file} exists, and a backup overwrites nothing. Name a new file.")
        try:
            with draft_copy(connection.settings_dict["NAME"], file.parent) as draft:
                put_in_place(draft, file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"No backup was written to {file}: {error}") from None
        self.stdout.write(f"Backed up to {file}. It holds secret seeds, so keep it private.")
