from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from wallet.audit import first_fault
from wallet.models import Entry, Round, Wallet


class Command(BaseCommand):
    help = "Prove the books, or name the first broken row. Safe beside a busy server."

    def handle(self, **options: Any) -> None:
        if Wallet._meta.db_table not in connection.introspection.table_names():
            raise CommandError("There is no casino here. Check CASINO_HOME and DATABASE_URL.")
        wallets, rounds, entries = Wallet.objects.count(), Round.objects.count(), Entry.objects.count()
        if fault := first_fault():
            raise CommandError(fault)
        self.stdout.write(f"The books are right: {wallets} players, {rounds} rounds, {entries} entries.")
