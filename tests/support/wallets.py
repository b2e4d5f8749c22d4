"""The example operator's wallet, with faults to order."""

import contextlib
import json
import socket
import tempfile
import threading
import time

from examples.partner.operator_site import Handler, Site, Wallet
from tests.support.clients import Gambler, new_id, ok


class FaultyHandler(Handler):
    def take(self, kind, call):
        """`fault` names what goes wrong with this call, or is itself called between applying it and answering."""
        operator = self.server.operator
        operator.calls.append((kind, call))
        fault = operator.fault(kind, call)
        if fault == "late":
            operator.released.wait(operator.late_seconds)
        if fault not in ("hang", "500", "rubbish", "drop", "redirect"):
            status, answer = self.server.wallet.answer(kind, call)
        if callable(fault):
            fault()
        if fault in ("hang", "applied, hang"):
            operator.released.wait(7)
        if fault in ("hang", "applied, hang", "drop", "applied, drop"):
            self.close_connection = True
        elif fault in ("500", "applied, 500", "redirect"):
            self.reply(307 if fault == "redirect" else 500, '{"balance": 1}')
        elif fault in ("rubbish", "applied, rubbish"):
            self.reply(200, ["<html>", '{"balance": 1.5}', '{"balance": true}', "[]"][len(operator.calls) % 4])
        else:
            self.reply(status, json.dumps(answer))
        if fault == "twice":
            time.sleep(0.1)  # so that the connection is idle by then
            self.reply(200, '{"balance": 77777}')
            self.wfile.flush()
            operator.answered_twice.set()

    def end_headers(self):
        self.send_header("Location", "/wallet/elsewhere")
        super().end_headers()


class FaultySite(Site):
    def process_request(self, request, address):
        self.operator.connections.add(request)
        super().process_request(request, address)

    def handle_error(self, request, address):
        """The casino hangs up on a late answer."""


class OwnWallet:
    """A partner that keeps its players' money. `api` is its side of the partner API."""

    late_seconds = 5.5

    def __init__(self, api, port, secret):
        self.api, self.port, self.secret = api, port, secret
        self.folder = tempfile.TemporaryDirectory()
        self.wallet = Wallet(f"{self.folder.name}/wallet.sqlite3")
        self.calls, self.connections, self.released = [], set(), threading.Event()
        self.fault, self.answered_twice = lambda kind, call: None, threading.Event()

    def start(self, tls=None):
        self.site = FaultySite(self.port, self.wallet, self.api.url, self.api.token, self.secret)
        self.site.RequestHandlerClass, self.site.operator, self.site.block_on_close = FaultyHandler, self, False
        if tls:
            self.site.socket = tls.wrap_socket(self.site.socket, server_side=True)
        threading.Thread(target=self.site.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self):
        self.site.shutdown()
        self.site.server_close()
        while self.connections:
            with contextlib.suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)

    __enter__ = start

    def __exit__(self, *error):
        self.released.set()
        self.stop()
        self.folder.cleanup()

    def fail(self, kind, *faults):
        """The next calls of this kind go wrong in these ways."""
        left, others = list(faults), self.fault
        self.fault = lambda its_kind, call: left.pop(0) if left and its_kind == kind else others(its_kind, call)

    def player(self, balance=100_000):
        self.wallet.open_account(external_id := new_id(), balance)
        session = ok(self.api.session(external_id))
        return Gambler(self.api.url, session["token"], external_id, session["launch_url"])

    def balance_of(self, player):
        return self.wallet.one("SELECT balance FROM players WHERE id = ?", player.id)[0]

    def sent(self, kind):
        return [call for its_kind, call in self.calls if its_kind == kind]

    @property
    def open_debits(self):
        closed = "SELECT debit_id FROM calls WHERE debit_id IS NOT NULL"
        return self.wallet.one(f"SELECT count(*) FROM calls WHERE kind = 'debit' AND id NOT IN ({closed})")[0]
