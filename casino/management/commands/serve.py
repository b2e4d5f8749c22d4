import os
import shutil
import socket
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from casino import listening, occupancy
from casino.installation import ADMIN_NAME, create_first_admin, install


class Command(BaseCommand):
    help = "Migrate, set up a first run, and serve the pages, the API, the sockets and the timers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the casino to your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs PostgreSQL and Redis")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not (connection.vendor == "postgresql" and settings.REDIS_URL):
            raise CommandError("Several workers need PostgreSQL and Redis: set DATABASE_URL and REDIS_URL, or use one.")
        occupancy.move_in()
        install()
        if password := create_first_admin():
            self.stdout.write(f"Sign in to /admin/ as {ADMIN_NAME} with this password, shown only once: {password}")
        try:
            listeners = listening.listen(host, port, workers)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}. Try another --host or --port.") from None
        names = listening.host_names(host)
        settings.ALLOWED_HOSTS += names
        settings.CASINO_URL = settings.CASINO_URL or f"http://{names[0]}:{listeners[0].getsockname()[1]}"
        self.stdout.write(f"The casino is open at {settings.CASINO_URL}")
        self.stdout.flush()
        if workers == 1:
            listening.serve(listeners[0])
        else:
            if settings.CASINO_METRICS_TOKEN:
                _share_metrics(listeners[0].getsockname()[1])
            listening.serve_in_workers(listeners)


def _share_metrics(port: int) -> None:
    """Each worker counts in a file of its own here, and whichever is asked adds them up."""
    folder = settings.CASINO_HOME / f"metrics-{socket.gethostname()}-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
