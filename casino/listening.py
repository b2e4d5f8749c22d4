"""Where the server listens, and the processes that do."""

import asyncio
import ipaddress
import multiprocessing
import os
import resource
import signal
import socket
import threading
import time
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import ifaddr
import uvicorn
from django.db import connections

from core.wire import MAX_MESSAGE_BYTES
from sockets.door import DOOR

EVERYWHERE = ("0.0.0.0", "::")  # noqa: S104
GRACE_SECONDS = 10
MAX_UNREAD_SECONDS = 10
MAX_FILES = 65_536


def host_names(host: str) -> list[str]:
    """The names by which a server on `host` is reached, the likeliest first."""
    if host not in EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    addresses = [
        ipaddress.ip_address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)
    ]
    addresses.sort(key=lambda address: (address.is_loopback, address.is_link_local))
    name = socket.gethostname()
    return [*map(str, addresses), name, f"{name}.local", "0.0.0.0"]  # noqa: S104


def listen(host: str, port: int, workers: int) -> list[socket.socket]:
    """A socket for each worker. The kernel spreads connections evenly over them, as it does not over one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    alone = socket.create_server((host, port), family=family)
    if workers == 1:
        return [alone]
    with alone:  # It has shown that no other server has the port, which a shared socket would not.
        port = alone.getsockname()[1]
    return [socket.create_server((host, port), family=family, reuse_port=True) for _ in range(workers)]


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn waits for HTTP requests, but would close a socket between its bet and its reply."""
        with suppress(TimeoutError):
            await asyncio.wait_for(DOOR.close(), GRACE_SECONDS)
        await super().shutdown(sockets)


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "casino.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # `casino.addresses` reads them, and only where a limit needs it.
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    # A connection whose client has stopped reading cannot be closed in the usual way, which waits for it to.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * MAX_UNREAD_SECONDS)
    # Each socket is an open file, and the usual limit is only 1,024.
    files, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, min(MAX_FILES, most_files)), most_files))
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def serve_in_workers(listeners: list[socket.socket]) -> None:
    """Keep a process on each socket until told to stop."""
    connections.close_all()
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    def start(listener: socket.socket) -> BaseProcess:
        worker = multiprocessing.get_context("fork").Process(target=_serve_while_parent_lives, args=[listener])
        worker.start()
        return worker

    workers = [start(listener) for listener in listeners]
    with suppress(KeyboardInterrupt):
        while wait([worker.sentinel for worker in workers]):
            time.sleep(1)
            workers = [w if w.is_alive() else start(listener) for w, listener in zip(workers, listeners, strict=True)]
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join()


def _serve_while_parent_lives(listener: socket.socket) -> None:
    """A worker that outlived a killed parent would keep the port from the next server."""

    def stop_when_orphaned() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=stop_when_orphaned, daemon=True).start()
    serve(listener)
