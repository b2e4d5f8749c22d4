from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import OperationalError, connection, connections, transaction
from django.db.models import Model

from casino.backups import refuse_a_copy
from casino.environment import SQLITE_FILE
from casino.installation import alone
from partners.models import Player
from wallet.audit import first_fault

EMBEDDED = "embedded"


class Command(BaseCommand):
    help = "Move the SQLite casino in CASINO_HOME to the empty PostgreSQL database at DATABASE_URL."

    def handle(self, **options: Any) -> None:
        path = settings.CASINO_HOME / SQLITE_FILE
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that the casino is to move to.")
        if not (path.exists() and path.stat().st_size):
            raise CommandError(f"There is no casino at {path}. Check CASINO_HOME.")
        with alone():
            _take_over(path)
            refuse_a_copy(EMBEDDED)
            for database in EMBEDDED, "default":
                call_command("migrate", database=database, verbosity=0)
            if Player.objects.exists():
                raise CommandError("The database at DATABASE_URL has players of its own. Give an empty one.")
            _copy_everything()
            connections[EMBEDDED].close()
            # Left where it was, the file could be served again, and would deal cards that have since been seen.
            kept = path.rename(path.with_name(f"{path.name}.moved"))
        self.stdout.write(f"Moved, and the books are right. Serve with this DATABASE_URL. The old file is {kept}.")


def _take_over(path: Path) -> None:
    """Open the file so that nothing else can. SQLite leaves WAL mode only if nothing else has it open."""
    options = {"timeout": 0, "init_command": "PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=DELETE"}
    given = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}}
    connections.settings[EMBEDDED] = connections.configure_settings(given)["default"]
    try:
        connections[EMBEDDED].ensure_connection()
    except OperationalError:
        raise CommandError(f"{path} is in use. Stop the server first.") from None


@transaction.atomic
def _copy_everything() -> None:
    models = apps.get_models(include_auto_created=True)
    with connection.cursor() as cursor:
        for sql in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(sql)
        for model in models:
            _copy(model, cursor)
        for sql in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)
        cursor.execute("ANALYZE")
    if fault := first_fault():
        raise CommandError(f"Nothing was moved, because the books are not right. {fault}")


def _copy(model: type[Model], cursor: Any) -> None:
    fields, target = model._meta.concrete_fields, connections["default"]
    columns = ", ".join(target.ops.quote_name(field.column) for field in fields)
    rows = model._base_manager.using(EMBEDDED).order_by().values_list(*(field.attname for field in fields))
    with cursor.copy(f"COPY {target.ops.quote_name(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
        for row in rows.iterator():
            copy.write_row([field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)])
