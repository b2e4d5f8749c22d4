"""The one place where a balance changes."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID

from django.utils import timezone

from cards.deck import Card
from core.amounts import MAX_AMOUNT, Amount
from core.refusals import Code, Refusal
from core.transactions import committing
from core.unit_of_work import UnitOfWork
from partners.models import GameConfig
from wallet.accounts import LOCKED_ACCOUNTS, LOCKED_SESSIONS, Account, Session
from wallet.models import Entry, Kind, Round, Transfer, Wallet

Rows = TypeVar("Rows")


class Books(UnitOfWork):
    """One transaction's work on accounts that it has locked."""

    def __init__(self) -> None:
        super().__init__()
        self.now = timezone.now()

    def lock(self, player_ids: Collection[int]) -> dict[int, Account]:
        """Once in a transaction, and after any table, so that locks are always taken in one order."""
        return self._once_locked(LOCKED_ACCOUNTS.fetch(player_ids))

    def lock_by_token(self, digests: Collection[str]) -> dict[str, Session]:
        """As `lock`, in one read with the tokens."""
        sessions = self._once_locked(LOCKED_SESSIONS.fetch(digests))
        accounts: dict[int, Account] = {}
        for session in sessions.values():  # Two tokens of one player must share one balance.
            session.account = accounts.setdefault(session.account.player_id, session.account)
        return sessions

    def take_nonce(self, account: Account) -> int:
        account.nonce += 1
        self._save(account)
        return account.nonce - 1

    def settle(
        self,
        account: Account,
        config: GameConfig,
        *,
        nonce: int,
        cards: Sequence[Card],
        stake: Amount,
        payout: Amount,
        detail: dict[str, Any],
    ) -> Round:
        """Record a round against the house, take its stake and pay its reward."""
        played = Round(
            partner_id=account.partner_id,
            player_id=account.player_id,
            game=config.game,
            config_version=config.version,
            seed_pair_id=account.seed_pair_id,
            nonce=nonce,
            cards=" ".join(cards),
            stake=stake,
            payout=payout,
            detail=detail,
            time=self.now,
        )
        self._post(account, Kind.BET, -stake, game=config.game, round_id=played.id)
        self._post(account, Kind.REWARD, payout, game=config.game, round_id=played.id)
        self.insert(played)
        return played

    def buy_in(self, account: Account, amount: Amount, game: str, table_id: UUID) -> None:
        self._post(account, Kind.BUY_IN, -amount, game=game, table_id=table_id)

    def cash_out(self, account: Account, amount: Amount, game: str, table_id: UUID) -> None:
        self._post(account, Kind.CASH_OUT, amount, game=game, table_id=table_id)

    def transfer(self, account: Account, transfer: Transfer) -> None:
        if transfer.amount > 0 and account.balance + transfer.amount > MAX_AMOUNT:
            raise Refusal(Code.INVALID_AMOUNT, f"That would take the balance past {MAX_AMOUNT}.", "amount")
        kind = Kind.DEPOSIT if transfer.amount > 0 else Kind.WITHDRAWAL
        self._post(account, kind, transfer.amount, transfer_id=transfer.pk)

    def _once_locked(self, rows: Rows) -> Rows:
        self.now = timezone.now()  # The wait for a lock must not come out of anybody's turn.
        return rows

    def _post(self, account: Account, kind: Kind, amount: int, **cause: object) -> None:
        if not amount:
            return
        account.check_funds(-amount)
        account.balance += amount
        self._save(account)
        self.insert(
            Entry(
                partner_id=account.partner_id,
                player_id=account.player_id,
                kind=kind,
                amount=amount,
                balance=account.balance,
                time=self.now,
                **cause,
            )
        )

    def _save(self, account: Account) -> None:
        self.update(Wallet, account, "balance", "nonce")


@contextmanager
def open_books() -> Iterator[Books]:
    """A transaction of its own, for work that does not come through the batcher."""
    with committing():
        books = Books()
        yield books
        books.flush()
