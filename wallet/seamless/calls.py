"""Signed calls to a partner's wallet. They wait on the event loop, so a wallet that hangs holds no thread or lock."""

import asyncio
import uuid
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any, NamedTuple

from django.utils import timezone
from standardwebhooks import Webhook

from core import wire
from core.amounts import MAX_AMOUNT, Amount, read_units
from core.refusals import Refusal
from partners.models import Partner
from wallet.models import Debit
from wallet.seamless.lines import FAILURES, LINES

PATIENCE_SECONDS = 5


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
                url = f"{self.partner.wallet_url.rstrip('/')}/{path}"
                return _read(*await LINES[self.partner.pk].post(url, headers, body))
        except TimeoutError:
            return Answer(None, problem=f"No answer in {PATIENCE_SECONDS} seconds")
        except FAILURES as error:
            return Answer(None, problem=f"No answer: {type(error).__name__} {error}"[:200])


def _about(debit: Debit) -> dict[str, object]:
    return {"round_id": debit.round_id, "game": debit.game}


def _read(status: int, content: bytes) -> Answer:
    if status != HTTPStatus.OK:
        return Answer(status, problem=f"Answered {status}")
    with suppress(Refusal, ValueError):
        balance = wire.loads(content).get("balance")
        if type(balance) is int:  # A player may owe their partner, or hold more than we count.
            balance = min(max(balance, 0), MAX_AMOUNT)
        return Answer(status, read_units(balance))
    return Answer(status, problem='Answered 200, but not with {"balance": a whole number}')
