from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from casino.installation import alone
from casino.occupancy import refuse_other_clients, vacant
from casino.recovery import recover
from wallet.models import Wallet


class Command(BaseCommand):
    help = "Retire the seeds of a database that was brought back by other means, such as pg_restore."

    def handle(self, **options: Any) -> None:
        with vacant(), alone():
            refuse_other_clients()
            if Wallet._meta.db_table not in connection.introspection.table_names():
                raise CommandError("There is no casino in this database. Check DATABASE_URL and CASINO_HOME.")
            self.stdout.write(recover())
