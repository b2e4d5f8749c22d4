"""Signed calls to a partner's wallet. They wait on the event loop, so a wallet that hangs holds no thread or lock."""

import asyncio
import functools
import uuid
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import httpx
from django.utils import timezone
from standardwebhooks import Webhook

from core import wire
from core.amounts import MAX_AMOUNT, Amount, read_units
from core.refusals import Refusal
from partners.models import Partner
from wallet.models import Debit

PATIENCE_SECONDS = 5
CALLS_AT_ONCE = 32  # to one partner, from one process


class Answer(NamedTuple):
    """It has a balance only if it is the 200 that was asked for."""

    status: int | None
    balance: Amount | None = None
    problem: str = ""


@dataclass(frozen=True, slots=True)
class Payer:
    """A player, as their partner's wallet knows them."""

    partner: Partner
    player: str
    currency: str

    async def balance(self) -> Answer:
        return await self.call("balance", {})

    async def debit(self, debit: Debit) -> Answer:
        return await self.call("debit", {"id": debit.id, **_about(debit), "amount": debit.amount})

    async def close(self, debit: Debit) -> Answer:
        ids = {"id": debit.closing_id, "debit_id": debit.id}
        return await self.call(debit.closing, {**ids, **_about(debit), "amount": debit.closing_amount})

    async def call(self, path: str, fields: Mapping[str, Any], *, signed_at: datetime | None = None) -> Answer:
        body = wire.dumps({"player": self.player, "currency": self.currency, **fields})
        message_id, time = str(fields.get("id") or uuid.uuid4()), signed_at or timezone.now()
        headers = {
            "webhook-id": message_id,
            "webhook-timestamp": str(int(time.timestamp())),
            "webhook-signature": Webhook(self.partner.wallet_secret).sign(message_id, time, body),
        }
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await LINES[self.partner.pk].post(f"{self.partner.wallet_url.rstrip('/')}/{path}", headers, body)
        except TimeoutError:
            return Answer(None, problem=f"No answer in {PATIENCE_SECONDS} seconds")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            return Answer(None, problem=f"No answer: {type(error).__name__} {error}"[:200])


def _about(debit: Debit) -> dict[str, object]:
    return {"round_id": debit.round_id, "game": debit.game}


class Line:
    """One partner's connections. Each is a client of its own: a shared pool looks over all of them for every call."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)
        self._idle: list[httpx.AsyncClient] = []

    async def post(self, url: str, headers: dict[str, str], body: bytes) -> Answer:
        async with self._turns:
            client = self._idle.pop() if self._idle else _new_client()
            try:
                async with client.stream("POST", url, headers=headers, content=body) as response:
                    content = bytearray()
                    async for chunk in response.aiter_raw():
                        if len(content := content + chunk) > wire.MAX_MESSAGE_BYTES:
                            break
            finally:
                self._idle.append(client)
        return _read(response.status_code, bytes(content))


def _new_client() -> httpx.AsyncClient:
    headers = {"Content-Type": "application/json", "Accept-Encoding": "identity", "User-Agent": "casino"}
    # A connection is dropped before most servers would, since a call that met its closing would fail a bet.
    limits = httpx.Limits(keepalive_expiry=1)
    return httpx.AsyncClient(headers=headers, verify=_trusted(), limits=limits, timeout=None, trust_env=False)  # noqa: S113


_trusted = functools.cache(httpx.create_ssl_context)


def _read(status: int, content: bytes) -> Answer:
    if status != httpx.codes.OK:
        return Answer(status, problem=f"Answered {status}")
    with suppress(Refusal, ValueError):
        balance = wire.loads(content).get("balance")
        if type(balance) is int:  # A player may owe their partner, or hold more than we count.
            balance = min(max(balance, 0), MAX_AMOUNT)
        return Answer(status, read_units(balance))
    return Answer(status, problem='Answered 200, but not with {"balance": a whole number}')


LINES: dict[int, Line] = defaultdict(Line)
