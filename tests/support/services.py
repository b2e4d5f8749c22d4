"""Real servers on loopback, each stopped when its block ends."""

import contextlib
import glob
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = {"initdb": "PostgreSQL", "redis-server": "Redis", "chromium": "Chromium"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=20):
    """The first true result of `check`. The limit only turns a hang into a failure."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.03)
    return result


def program(*names):
    """Skips the test if none of these is installed, except in CI, where nothing is skipped."""
    path = os.pathsep.join(
        [os.environ["PATH"], "/usr/sbin", *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)]
    )
    for name in names:
        if found := shutil.which(name, path=path):
            return Path(found).resolve() if name == "initdb" else Path(found)
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(
        f"{PACKAGES.get(names[0], names[0])} is not installed"
    )


def certify_localhost(folder):
    """Writes privkey.pem and a self-signed fullchain.pem."""
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([program("openssl"), *certify.split(), *names], cwd=folder, check=True, capture_output=True)


def is_listening(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


class Process:
    def __init__(self, command, port=None, env=None, user=None, cwd=ROOT):
        self.command, self.port = list(map(str, command)), port
        self.options = {"env": os.environ | (env or {}), "user": user, "cwd": cwd, "start_new_session": True}
        self.log = tempfile.NamedTemporaryFile("a+")  # noqa: SIM115

    @property
    def output(self):
        return Path(self.log.name).read_text()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=self.log, stderr=self.log, **self.options)
        if self.port:
            eventually(lambda: is_listening(self.port) or self.process.poll() is not None, 60)
            assert self.process.poll() is None, self.output
        return self

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        eventually(lambda: not (self.port and is_listening(self.port)))

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.kill()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
        self.log.close()


class Casino(Process):
    """`manage.py serve`, as an operator runs it."""

    def __init__(self, env=None, workers=1, port=None, host="127.0.0.1", sabotage=None):
        port = port or free_port()
        self.url, self.env = f"http://127.0.0.1:{port}", env
        program = ["-m", "tests.soak.sabotage", sabotage] if sabotage else ["manage.py"]
        serve = [*program, "serve", "--host", host, "--port", port, "--workers", workers]
        super().__init__([sys.executable, *serve], port, env)

    def manage(self, *arguments):
        return manage(*arguments, env=self.env)

    @property
    def admin_password(self):
        return eventually(lambda: re.search(r"only once: (\S+)", self.output))[1]


def manage(*arguments, env=None):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | (env or {}), capture_output=True, text=True, timeout=120)


class Postgres(Process):
    def __init__(self, port):
        self.programs, self.folder = program("initdb").parent, tempfile.mkdtemp()
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(self.folder, user)
        initdb = [self.programs / "initdb", "-D", self.folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(initdb, user=user, cwd=self.folder, check=True, capture_output=True)
        command = [self.programs / "postgres", "-D", self.folder, "-p", port, "-k", self.folder, "-h", "127.0.0.1"]
        super().__init__(command, port, user=user, cwd=self.folder)

    def start(self):
        super().start()
        eventually(lambda: self._client("pg_isready").returncode == 0)
        return self

    __enter__ = start

    def new_database(self):
        name = f"casino_{os.urandom(6).hex()}"
        self._client("createdb", name).check_returncode()
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def settle(self, database_url):
        """Do now the upkeep that a bulk load would otherwise set off later."""
        for command in "VACUUM ANALYZE", "CHECKPOINT":
            self._client("psql", "-d", database_url.rpartition("/")[2], "-c", command).check_returncode()

    def _client(self, name, *arguments):
        command = [self.programs / name, "-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres", *arguments]
        return subprocess.run(command, capture_output=True)

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGQUIT)  # with no last checkpoint, of what is about to be deleted
        super().__exit__(*error)
        shutil.rmtree(self.folder)


class Redis(Process):
    def __init__(self, port):
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__([program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""], port)
