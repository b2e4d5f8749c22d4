from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from partners.two_factor import switch_two_factor_off


class Command(BaseCommand):
    help = "Switch two-factor off for an admin user who has lost their authenticator."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        if (user := User.objects.filter(username=username).first()) is None:
            raise CommandError(f"There is no user {username}.")
        switch_two_factor_off(user)
        self.stdout.write(f"Two-factor is off for {username}.")
