"""Partners and players, who reach the casino only as outside programs do."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from threading import Barrier

import httpx
from websockets.sync.client import connect

from tests.support import contract

HTTP = httpx.Client(timeout=30, trust_env=False, limits=httpx.Limits(max_connections=200, keepalive_expiry=2))
OPEN_SOCKETS = []


def new_id():
    return uuid.uuid4().hex


def at_once(calls):
    barrier = Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: (barrier.wait(), call())[1], calls))


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    """The status, the code, and the field if one is named."""
    body = response.json()
    assert body["message"]
    return response.status_code, body["code"], *([body["field"]] if "field" in body else [])


class Caller:
    def __init__(self, url, token=None):
        self.url, self.token = url, token

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = path if path.startswith("http") else self.url + path
        response = HTTP.request(method, url, headers=headers | options.pop("headers", {}), **options)
        contract.check_reply(response)
        return response

    def get(self, path, **query):
        return self.request("GET", path, params=query or None)

    def post(self, path, raw=None, **body):
        return self.request("POST", path, content=json.dumps(body) if raw is None else raw)


class Operator(Caller):
    def __init__(self, url, key, partner_id, currency):
        super().__init__(url, key)
        self.id, self.currency = partner_id, currency

    def session(self, player, **others):
        return self.post("/api/partner/sessions", **{"player": player, "currency": self.currency} | others)

    def deposit(self, player, amount, transfer_id=None):
        return self.post("/api/partner/deposits", id=transfer_id or new_id(), player=player, amount=amount)

    def withdraw(self, player, amount, transfer_id=None):
        return self.post("/api/partner/withdrawals", id=transfer_id or new_id(), player=player, amount=amount)

    def player(self, balance=1_000_000, **others):
        external_id = new_id()
        session = ok(self.session(external_id, **others))
        if balance:
            ok(self.deposit(external_id, balance))
        return Gambler(self.url, session["token"], external_id, session["launch_url"])


class Gambler(Caller):
    def __init__(self, url, token, external_id=None, launch_url=None):
        super().__init__(url, token)
        self.id, self.launch_url = external_id, launch_url

    def via(self, url):
        return Gambler(url, self.token, self.id)

    @property
    def balance(self):
        return ok(self.get("/api/player"))["balance"]

    def rounds(self, **query):
        return ok(self.get("/api/player/rounds", **query))["results"]

    def gen(self):
        return ok(self.post("/api/game/hi_lo/gen", raw=b""))

    def bet(self, batch=None, game_type="HI", amount=1000):
        batch_id = (batch or self.gen())["batch_id"]
        return self.post("/api/game/hi_lo/bet", batch_id=batch_id, game_type=game_type, bet_amount=amount)

    def baccarat(self, authenticate=True):
        return BaccaratSocket(self, "/v1/ws", authenticate)

    def open_table(self, **shape):
        return ok(self.post("/api/game/teen_patti/tables", **{"boot": 100, "pause_seconds": 0} | shape))["id"]

    def watch(self, table, authenticate=True):
        return TableSocket(self, f"/v1/ws/teenpatti/{table}", authenticate)


class Socket:
    def __init__(self, player, path, authenticate):
        self.player, self.path, self.unasked, self.frames = player, path, [], []
        url = f"ws{player.url.removeprefix('http')}{path}?game_session_id={player.token}"
        self.connection = connect(url, proxy=None, max_queue=None).__enter__()
        OPEN_SOCKETS.append(self.connection)
        if authenticate:
            assert self.ask(eventType="Authenticate")["authenticated"] is True

    def receive(self, timeout=20):
        self.frames.append(self.connection.recv(timeout))
        contract.check_sent_by_casino(self.path, self.frames[-1])
        message = json.loads(self.frames[-1], parse_float=Decimal)
        if "eventId" not in message:
            self.unasked.append(message)
        return message

    def exchange(self, text):
        self.connection.send(text)
        while "eventId" not in (reply := self.receive()):
            pass
        contract.check_exchange(self.path, text, self.frames[-1])
        return reply

    def ask(self, **message):
        message = {"eventId": new_id()} | message
        reply = self.exchange(json.dumps(message))
        assert reply["eventId"] == message["eventId"]
        return reply


class BaccaratSocket(Socket):
    def act(self, action, event_id=None, **data):
        envelope = {"eventType": "RoundAction", "gameId": "og-baccarat", "eventId": event_id or new_id()}
        return self.ask(**envelope, action=action, data=data)

    def play(self, action, **data):
        reply = self.act(action, **data)
        assert reply["eventType"] == "RoundUpdate", reply
        return reply["data"]


class TableSocket(Socket):
    view = hand_id = None

    def receive(self, timeout=20):
        message = super().receive(timeout)
        if "version" in message.get("data", {}) and message["data"]["version"] >= (self.view or {}).get("version", 0):
            self.view, self.hand_id = message["data"], message["roundId"]
        return message

    def state(self):
        return self.ask(eventType="RoundState")["data"]

    def act(self, action, event_id=None, **data):
        if action not in ("JOIN", "LEAVE", "SEED", "SEE") and "turn" not in data:
            data["turn"] = self.state()["turn"]
        return self.ask(eventType="RoundAction", eventId=event_id or new_id(), action=action, data=data)

    def play(self, action, **data):
        reply = self.act(action, **data)
        assert reply["eventType"] == "RoundUpdate", reply
        return reply["data"]

    def until(self, check=None, **fields):
        """The first view, from the one in hand on, that passes `check` and has these fields."""
        while not (self.view and fields.items() <= self.view.items() and (check is None or check(self.view))):
            self.receive()
        return self.view

    @property
    def me(self):
        return next(seat for seat in self.view["seats"] if seat["seat"] == self.view["you"])
