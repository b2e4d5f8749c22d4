from typing import Any

from django.core.management.base import BaseCommand, CommandError

from wallet.audit import check_there_are_books, first_fault
from wallet.models import Entry, Round, Wallet


class Command(BaseCommand):
    help = "Prove the books, or name the first broken row. Safe beside a busy server."

    def handle(self, **options: Any) -> None:
        check_there_are_books()
        wallets, rounds, entries = Wallet.objects.count(), Round.objects.count(), Entry.objects.count()
        if fault := first_fault():
            raise CommandError(fault)
        self.stdout.write(f"The books are right: {wallets} players, {rounds} rounds, {entries} entries.")
