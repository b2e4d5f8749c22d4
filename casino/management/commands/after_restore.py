from typing import Any

from django.core.management.base import BaseCommand

from casino.installation import alone
from casino.occupancy import refuse_other_clients, vacant
from casino.recovery import recover
from wallet.audit import check_there_are_books


class Command(BaseCommand):
    help = "Retire the seeds of a database that was brought back by other means, such as pg_restore."

    def handle(self, **options: Any) -> None:
        with vacant(), alone():
            refuse_other_clients()
            check_there_are_books()
            self.stdout.write(recover())
