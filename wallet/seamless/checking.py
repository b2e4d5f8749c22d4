"""Tries a partner's wallet with the calls that wallets get wrong. It moves one smallest unit, and puts it back."""

import uuid
from collections.abc import AsyncIterator
from copy import copy
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from core.amounts import MAX_AMOUNT, Amount
from core.games import GAMES
from partners.models.partners import new_wallet_secret
from wallet.models import Debit
from wallet.seamless.calls import Answer, Payer

TAKEN, REFUSED, NO_FUNDS = "200 with the balance", "a 4xx", "402"


class CannotGoOn(Exception):
    pass


class Trial:
    def __init__(self, payer: Payer) -> None:
        self._payer, self._balance = payer, 0

    async def run(self) -> AsyncIterator[tuple[str, str | None]]:
        """Each call that was tried, with what was wrong if anything was."""
        payer, self._balance = self._payer, await self._ask_balance()
        if not 0 < self._balance < MAX_AMOUNT:
            raise CannotGoOn("Give a player who has some money: the checks take one smallest unit, and put it back.")

        opening, bet = self._balance, _debit(1)
        yield "A debit", await self._expect(await payer.debit(bet), TAKEN, -1)
        yield "The same debit again", await self._expect(await payer.debit(bet), TAKEN, 0)
        bet.closing = Debit.Closing.CREDIT
        yield "A credit", await self._expect(await payer.close(bet), TAKEN, +1)
        yield "The same credit again", await self._expect(await payer.close(bet), TAKEN, 0)

        await self._expect(await payer.debit(unplayed := _debit(1)), TAKEN, -1)
        yield "A rollback", await self._expect(await payer.close(unplayed), TAKEN, +1)
        yield "The same rollback again", await self._expect(await payer.close(unplayed), TAKEN, 0)

        late = _debit(1)
        yield "A rollback before its debit", await self._expect(await payer.close(late), TAKEN, 0)
        yield "That debit, arriving late", await self._expect(await payer.debit(late), REFUSED, 0)

        too_much = _debit(self._balance + 1)
        yield "An overdraft", await self._expect(await payer.debit(too_much), NO_FUNDS, 0, undo=too_much)

        impostor, forged = replace(payer, partner=copy(payer.partner)), _debit(1)
        impostor.partner.wallet_secret = new_wallet_secret()
        yield "A wrong signature", await self._expect(await impostor.debit(forged), REFUSED, 0, undo=forged)

        replayed = await payer.call("balance", {}, signed_at=timezone.now() - timedelta(hours=1))
        yield "A signature that is an hour old", await self._expect(replayed, REFUSED, 0)

        off = self._balance - opening
        yield "The balance at the end", f"It is off by {off:+}, which you must put right." if off else None

    async def _expect(self, answer: Answer, wanted: str, change: int, undo: Debit | None = None) -> str | None:
        if undo and answer.status not in range(400, 500):
            await self._payer.close(undo)
            self._balance = await self._ask_balance()
            return f"{answer.problem or 'It was taken'}, and it should get {wanted}. A rollback has been sent."
        before, self._balance = self._balance, await self._ask_balance()
        statuses = {NO_FUNDS: range(402, 403), REFUSED: range(400, 500)}
        if not (answer.balance is not None if wanted == TAKEN else answer.status in statuses[wanted]):
            return f"{answer.problem or 'Answered 200'}, and it should get {wanted}."
        if self._balance - before != change:
            return f"The balance moved by {self._balance - before}, and it should move by {change}."
        if answer.balance not in (None, self._balance):
            return f"It answered a balance of {answer.balance}, and /balance then said {self._balance}."
        return None

    async def _ask_balance(self) -> Amount:
        if (answer := await self._payer.balance()).balance is None:
            raise CannotGoOn(f"/balance failed. {answer.problem}. Check the URL, the secret and the player's id.")
        return answer.balance


def _debit(amount: Amount) -> Debit:
    """One that is not in our books."""
    closing = {"closing": Debit.Closing.ROLLBACK, "closing_amount": amount}
    return Debit(id=uuid.uuid4(), round_id=uuid.uuid4(), game=next(iter(GAMES)), amount=amount, **closing)
