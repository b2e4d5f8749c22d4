"""The casino and the baseline, each on a database of its own."""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.load import Enrol, funded
from tests.support.services import ROOT, Casino, Postgres, Process, Redis, free_port, manage

HERE = Path(__file__).resolve().parent
BASELINE_VENV = ROOT / ".venv/baseline"
BASELINE_PACKAGES = ["django~=5.2.0", "djangorestframework", "channels", "psycopg[binary,pool]", "granian[uvloop]"]
# Each game's baseline runs under the fastest server set-up that was found for it.
BASELINE_SERVERS = {
    "hilo": ["--interface", "wsgi", "--blocking-threads", "4", "baseline.app:wsgi"],
    "baccarat": ["--interface", "asginl", "baseline.app:asgi"],
}

Env = dict[str, str]


@dataclass
class Server:
    port: int
    api_key: str
    process: Process
    enrol: Enrol = funded


class Bench(ExitStack):
    """Everything that it starts is stopped when its block ends."""

    def __enter__(self) -> "Bench":
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (min(65_536, most := resource.getrlimit(resource.RLIMIT_NOFILE)[1]), most)
        )
        self.postgres = self.enter_context(Postgres(free_port()))
        return self

    def new_env(self, *, embedded: bool) -> Env:
        env = {"CASINO_HOME": self.enter_context(tempfile.TemporaryDirectory()), "CASINO_PLAYER_RATE": "100000"}
        if embedded:
            return env | {"DATABASE_URL": "", "REDIS_URL": ""}
        return env | {
            "DATABASE_URL": self.postgres.new_database(),
            "REDIS_URL": self.enter_context(Redis(free_port())).url,
        }

    @contextmanager
    def baseline(self, game: str) -> Iterator[Server]:
        if not (BASELINE_VENV / "bin/granian").exists():
            subprocess.run([sys.executable, "-m", "venv", BASELINE_VENV], check=True)
            subprocess.run([BASELINE_VENV / "bin/pip", "install", "-qq", *BASELINE_PACKAGES], check=True)
        env = {"DATABASE_URL": self.postgres.new_database(), "DJANGO_SETTINGS_MODULE": "baseline.settings"}
        migrate = [BASELINE_VENV / "bin/python", "-m", "django", "migrate", "-v0"]
        subprocess.run(migrate, cwd=HERE, env=os.environ | env, check=True)
        port = free_port()
        command = [BASELINE_VENV / "bin/granian", "--port", port, "--workers", 2, *BASELINE_SERVERS[game]]
        with Process(command, port, env, cwd=HERE) as process:
            yield Server(port, "", process)


@contextmanager
def casino(env: Env) -> Iterator[Server]:
    made = manage("create_partner", uuid.uuid4().hex, "--currency", "FUN", env=env)
    with Casino(env, workers=2 if env["DATABASE_URL"] else 1) as process:
        yield Server(process.port, json.loads(made.stdout)["api_key"], process)
