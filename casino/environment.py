"""Reads the settings that an operator gives, and refuses those that cannot be right."""

import os
import secrets
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

LOCK_WAIT_SECONDS = 5
NOTICE_A_DEAD_LINE = {"tcp_user_timeout": 5000, "keepalives_idle": 2, "keepalives_interval": 1}
SQLITE_FILE = "casino.sqlite3"
USUAL_PLAYER_RATE = 50
SHORTEST_METRICS_TOKEN = 16


def home() -> Path:
    folder = Path(os.environ.get("CASINO_HOME") or user_data_path("casino", appauthor=False)).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"CASINO_HOME must be a folder that can be written to: {error}") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("CASINO_SECRET_KEY"):
        return given
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock", mode=0o600):
        if not (path.exists() and path.read_text()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text()


def database(folder: Path) -> dict[str, Any]:
    """Either way, a commit waits for the disk and a wait for a lock has an end."""
    # Connections live long: the server's threads are few and fixed.
    common = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    if url := os.environ.get("DATABASE_URL", "").strip():
        if urlsplit(url).scheme not in ("postgres", "postgresql"):
            raise ImproperlyConfigured("DATABASE_URL must begin with postgres://. For SQLite, leave it unset.")
        config: dict[str, Any] = environ.Env.db_url_config(url)
        options = {"connect_timeout": LOCK_WAIT_SECONDS, **NOTICE_A_DEAD_LINE} | config.get("OPTIONS", {})
        ours = f"-c lock_timeout={LOCK_WAIT_SECONDS}s -c synchronous_commit=on -c jit=off"
        return config | common | {"OPTIONS": options | {"options": f"{ours} {options.get('options', '')}"}}
    if not (folder / SQLITE_FILE).exists():
        (folder / SQLITE_FILE).touch(mode=0o600)
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_WAIT_SECONDS,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
    return common | {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / SQLITE_FILE, "OPTIONS": options}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and urlsplit(url).scheme not in ("redis", "rediss"):
        raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://.")
    return url


def public_url() -> str:
    url = os.environ.get("CASINO_URL", "").strip().rstrip("/").lower()
    parts = urlsplit(url)
    if url and (
        parts.scheme not in ("http", "https") or not parts.hostname or url != f"{parts.scheme}://{parts.netloc}"
    ):
        raise ImproperlyConfigured("CASINO_URL must be a scheme and a host with no path, like https://casino.example.")
    return url


def player_rate() -> int:
    rate = os.environ.get("CASINO_PLAYER_RATE", "").strip() or str(USUAL_PLAYER_RATE)
    if not (rate.isdecimal() and int(rate)):
        raise ImproperlyConfigured("CASINO_PLAYER_RATE must be a whole number of requests a second, 1 or more.")
    return int(rate)


def proxies(url: str) -> list[IPv4Network | IPv6Network]:
    """The casino speaks no TLS, so an https:// address means that there is a proxy. Otherwise none is believed."""
    listed = os.environ.get("CASINO_PROXIES", "").strip() or ("127.0.0.1,::1" if url.startswith("https:") else "none")
    try:
        networks = [] if listed == "none" else [ip_network(each) for each in listed.replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"CASINO_PROXIES must be like 10.0.0.5,10.1.0.0/24, or none: {error}.") from None
    if any(network.prefixlen == 0 for network in networks):
        raise ImproperlyConfigured("CASINO_PROXIES must name only your proxies, or any client can choose its address.")
    return networks


def metrics_token() -> str:
    token = os.environ.get("CASINO_METRICS_TOKEN", "").strip()
    if 0 < len(token) < SHORTEST_METRICS_TOKEN:
        raise ImproperlyConfigured(f"CASINO_METRICS_TOKEN must be {SHORTEST_METRICS_TOKEN} characters or more.")
    return token
