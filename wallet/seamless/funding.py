"""A move that needs money from the partner: record a debit, send it, and only then play."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID
from weakref import WeakValueDictionary

from django.utils import timezone

from core.amounts import Amount
from core.phrases import Phrase
from core.refusals import Code, Refusal, busy
from core.unit_of_work import Need
from wallet.accounts import Account
from wallet.books import Books
from wallet.models import Debit, Wallet
from wallet.moves import Move, Owing, enqueue
from wallet.seamless.calls import PATIENCE_SECONDS, Payer
from wallet.seamless.ledger import DebitWanted
from wallet.seamless.outbox import LOCKED_DEBITS, commit, deliver, give_up, in_background

# A reply waits this long for its credit, so that the next bet finds the winnings in the wallet.
CREDIT_WAIT_SECONDS = 1
FINAL_ANSWERS = {
    402: (Code.INSUFFICIENT_FUNDS, Phrase("Your balance is too low for that.")),
    403: (Code.PLAYER_BLOCKED, Phrase("This account is blocked from play.")),
}

logger = logging.getLogger(__name__)
_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def unavailable() -> Refusal:
    message = Phrase("Your wallet did not answer, so nothing was played. Anything that it took will be returned.")
    return Refusal(Code.WALLET_UNAVAILABLE, message)


@dataclass(frozen=True)
class Again(Move[Any]):
    """A move that has counted against its player's rate already."""

    move: Move[Any]

    def locks(self) -> Iterable[Need]:
        return self.move.locks()

    def needs(self, account: Account) -> Iterable[Need]:
        return self.move.needs(account)

    def repeat(self, books: Books, account: Account) -> Any:
        return self.move.repeat(books, account)

    def is_never_refused(self, books: Books, account: Account) -> bool:
        return True

    def play(self, books: Books, account: Account) -> Any:
        """Gives the debit that it needs, on disk."""
        try:
            return self.move.play(books, account)
        except DebitWanted as wanted:
            books.insert(wanted.debit)
            return wanted.debit


@dataclass(frozen=True)
class Refusing(Again):
    refusal: Refusal

    def play(self, books: Books, account: Account) -> Any:
        raise self.refusal


@dataclass(frozen=True)
class Paid:
    result: Any


@dataclass(frozen=True)
class Paying(Again):
    debit_id: UUID
    balance_left: Amount

    def locks(self) -> Iterable[Need]:
        return *self.move.locks(), (LOCKED_DEBITS, self.debit_id)

    def play(self, books: Books, account: Account) -> Any:
        debit = books.get(LOCKED_DEBITS, self.debit_id)
        if debit is None or debit.state != Debit.State.SENT or not debit.due_at or debit.due_at <= books.now:
            raise busy()  # It waited so long that its debit is to be rolled back.
        with books.funded_by(debit, self.balance_left):
            result = self.move.play(books, account)
        return result if debit.state == Debit.State.SENT else Paid(result)


async def play_on_a_debit(digest: str, move: Move[Any], account: Account) -> Any:
    """One at a time for a player, so that a request sent twice is known for a repeat before it is debited twice."""
    turn = _turns.setdefault(account.player_id, asyncio.Lock())
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await turn.acquire()
    except TimeoutError:
        raise busy() from None
    try:
        debit = await enqueue(digest, Again(move))
        return await _send_and_play(digest, move, account, debit) if isinstance(debit, Debit) else debit
    finally:
        turn.release()


async def _send_and_play(digest: str, move: Move[Any], account: Account, debit: Debit) -> Any:
    payer = _payer(account)
    answer = await payer.debit(debit)
    if answer.status in FINAL_ANSWERS:
        row = Debit.objects.filter(pk=debit.pk, state=Debit.State.SENT)
        await commit(lambda: row.update(state=Debit.State.REFUSED, due_at=None, last_answer=answer.problem))
        return await _refuse_unless_played(digest, move, debit, Refusal(*FINAL_ANSWERS[answer.status]))
    if answer.balance is None:
        logger.warning("Partner %s did not confirm %s. %s", debit.partner_id, debit, answer.problem)
        in_background(_roll_back(payer, debit, answer.problem))
        return await _refuse_unless_played(digest, move, debit, unavailable())
    try:
        outcome = await enqueue(digest, Paying(move, debit.pk, answer.balance))
        outcome = await pay_out(outcome) if isinstance(outcome, Owing) else outcome
    except Refusal as refusal:
        await _briefly(_roll_back(payer, debit, f"The bet was then refused: {refusal.code}"))
        raise
    if isinstance(outcome, Paid):
        return outcome.result
    await _briefly(_roll_back(payer, debit, "The bet had been played already"))
    return outcome


async def _refuse_unless_played(digest: str, move: Move[Any], debit: Debit, refusal: Refusal) -> Any:
    """A client that lost its line may have sent this same request to another process, whose debit is still out."""
    others = Debit.objects.filter(player=debit.player_id, state=Debit.State.SENT, time__lte=timezone.now())
    while await commit(others.filter(due_at__gt=timezone.now()).exclude(pk=debit.pk).exists):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return await enqueue(digest, Refusing(move, refusal))


async def _roll_back(payer: Payer, debit: Debit, why: str) -> None:
    """This asks the row, so it is safe even if the round's commit has an unknown fate."""
    row = Debit.objects.filter(pk=debit.pk)
    if owed := await commit(lambda: row.get() if give_up(row, why) else None):
        await deliver(payer, owed)


async def pay_out(owing: Owing) -> Any:
    await _briefly(*(deliver(_payer(owing.account), debit) for debit in owing.debits))
    return owing.result


async def _briefly(*work: Any) -> None:
    """If the work fails or takes longer, the player's answer is still the true one."""
    await asyncio.wait(map(in_background, work), timeout=CREDIT_WAIT_SECONDS)


async def up_to_date(account: Account) -> Account:
    """With the balance that the player's wallet has now, wherever that is."""
    if not account.is_seamless:
        return account
    if (balance := (await _payer(account).balance()).balance) is None:
        raise Refusal(Code.WALLET_UNAVAILABLE, Phrase("Your wallet did not answer. Try again in a moment."))
    if balance != account.elsewhere:
        # A bet that came meanwhile knows better. To wait for one's lock, out of order, could also deadlock.
        unchanged = Wallet.objects.filter(pk=account.player_id, elsewhere=account.elsewhere)
        free = unchanged.select_for_update(skip_locked=True, no_key=True)
        await commit(lambda: free.exists() and unchanged.update(elsewhere=balance))
    return replace(account, elsewhere=balance)


def _payer(account: Account) -> Payer:
    return Payer(account.partner, account.external_id, account.currency)
