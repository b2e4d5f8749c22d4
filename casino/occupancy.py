"""Keeps a restore and a server from using one casino at once."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

OTHER_CLIENTS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
"""


def move_in() -> None:
    """For as long as this process or a worker of it lives. It waits for a restore to end."""
    fcntl.flock(_lock_file(), fcntl.LOCK_SH)


@contextmanager
def vacant() -> Iterator[None]:
    descriptor = _lock_file()
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError("This casino is in use. Stop the server first.") from None
        yield
    finally:
        os.close(descriptor)


def refuse_other_clients() -> None:
    """Servers on other machines share no file with this one."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(OTHER_CLIENTS)
            if cursor.fetchone()[0]:
                raise CommandError("This database is in use. Stop every server and Celery worker first.")


def _lock_file() -> int:
    return os.open(settings.CASINO_HOME / "serving.lock", os.O_CREAT | os.O_RDWR, 0o600)
