"""Brings a database up to date, and furnishes a new one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from casino.backups import refuse_a_copy
from partners.models import Currency, Partner
from partners.models.configs import add_missing_configs
from partners.onboarding import create_partner
from wallet.players import GUEST_CURRENCY

ADMIN_NAME = "admin"
ADVISORY_LOCK = 0xCA5170


def install() -> None:
    with alone():
        refuse_a_copy()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)
        if not Partner.objects.filter(is_house=True).exists():
            create_partner("The House", [Currency.objects.get(pk=GUEST_CURRENCY)], is_house=True)
        for partner in Partner.objects.all():
            add_missing_configs(partner)  # for a game that is new


def create_first_admin() -> str | None:
    """The password, if there was no superuser yet."""
    with alone(), transaction.atomic():
        if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username=ADMIN_NAME).exists():
            return None
        password = secrets.token_urlsafe(15)
        User.objects.create_superuser(ADMIN_NAME, password=password)
        return password


@contextmanager
def alone() -> Iterator[None]:
    """Processes that start together take turns."""
    with FileLock(settings.CASINO_HOME / "install.lock", mode=0o600):
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise CommandError(f"The database cannot be opened. Check DATABASE_URL and CASINO_HOME.\n{error}") from None
        if connection.vendor != "postgresql":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '10min'")
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            connection.close()  # which gives up the lock, and the long timeout
