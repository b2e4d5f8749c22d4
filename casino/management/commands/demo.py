import secrets
from datetime import timedelta
from decimal import Decimal
from itertools import count
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from backoffice.tasks import keep_totals
from casino.demo import CURRENCY, Demo
from casino.installation import install
from partners.models import Currency, Partner, Staff
from partners.onboarding import create_partner
from teenpatti.models import TeenPattiConfig
from wallet.models import Round

MAX_DAYS = 366


class Command(BaseCommand):
    help = "Make a play-money partner with a month of play, and an owner who can sign in to see it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=30)

    def handle(self, *, days: int, **options: Any) -> None:
        if not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}.")
        install()
        name, password = (
            next(filter(_is_free, (f"demo{n}" if n > 1 else "demo" for n in count(1)))),
            secrets.token_urlsafe(12),
        )
        partner = create_partner(name.capitalize(), [Currency.objects.get(pk=CURRENCY)])
        config = TeenPattiConfig.objects.get(partner=partner)
        config.rake_percent, config.bots = Decimal(3), False
        config.save()
        self.stdout.write(f"Playing {days} days at {partner}...")
        Demo(partner, timezone.now() - timedelta(days), Random()).play_until(timezone.now())  # noqa: S311
        keep_totals()
        owner = User.objects.create_user(name, password=password, is_staff=True)
        Staff.objects.create(user=owner, partner=partner, role=Staff.Role.OWNER)
        self.stdout.write(f"{Round.objects.filter(partner=partner).count():,} rounds were played.")
        self.stdout.write(f"Sign in to /admin/ as {name} with this password, shown only once: {password}")


def _is_free(name: str) -> bool:
    return not (Partner.objects.filter(name__iexact=name).exists() or User.objects.filter(username=name).exists())
