"""The one place where a balance changes. `wallet.books` says when it may."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias, TypeVar
from uuid import UUID

from django.utils import timezone

from cards.deck import Card
from core import signals
from core.amounts import Amount
from core.unit_of_work import UnitOfWork
from wallet.accounts import LOCKED_ACCOUNTS, LOCKED_SESSIONS, Account, Session
from wallet.models import Entry, Kind, Round, Slip, Wallet, round_ids_at
from wallet.slips import Lines, Moved, Played

Rows = TypeVar("Rows")
Clock: TypeAlias = Callable[[], datetime]


class WalletRow(NamedTuple):
    player_id: int
    balance: Amount
    elsewhere: Amount
    nonce: int
    safeguards: str


class Ledger(UnitOfWork):
    """One transaction's work on accounts that it has locked."""

    now: datetime
    _dated: datetime  # the time that is written on rounds and entries
    _round_ids: Iterator[UUID]

    def __init__(self, clock: Clock = timezone.now) -> None:
        super().__init__()
        self._clock = clock
        self._accounts: dict[int, Account] = {}  # those that have changed
        self._slips: dict[tuple[int, datetime], Lines] = defaultdict(Lines)  # by partner and time
        self._set_the_time()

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

    def record(self, currency: str, cards: Sequence[Card], **columns: Any) -> Round:
        """By itself, this is for a round at a table: its chips came by buy-in, and leave by cash-out."""
        played = Round(id=next(self._round_ids), cards=" ".join(cards), time=self._dated, **columns)
        self.insert(played)
        line = Played.of(played.player_id, currency, played.game, played.stake, played.payout, cards, played.detail)
        self._slips[played.partner_id, self._dated].played.append(line)
        return played

    def flush(self) -> None:
        for (partner_id, time), lines in self._slips.items():
            self.insert(Slip(partner_id=partner_id, time=time, lines=lines.text))
        for account in self._accounts.values():
            row = WalletRow(account.player_id, account.booked, account.elsewhere, account.nonce, account.safeguards)
            self.update(Wallet, row, *row._fields[1:])
        super().flush()
        signals.slips_written.send(None, slips=self._slips.values())

    def _once_locked(self, rows: Rows) -> Rows:
        self._set_the_time()  # The wait for a lock must not come out of anybody's turn.
        return rows

    def _set_the_time(self) -> None:
        self.now = self._dated = self._clock()
        self._round_ids = round_ids_at(self.now)

    def _move(self, account: Account, kind: Kind, amount: int, **cause: object) -> Entry | None:
        entry = self._post(account, kind, amount, **cause)
        self._slips[account.partner_id, self._dated].moved.append(Moved(account.currency, kind, amount))
        return entry

    def _post(self, account: Account, kind: Kind, amount: int, **cause: object) -> Entry | None:
        if not amount:
            return None
        account.check_funds(-amount)
        account.booked += amount
        self._save(account)
        entry = Entry(
            partner_id=account.partner_id,
            player_id=account.player_id,
            kind=kind,
            amount=amount,
            balance=account.booked,
            time=self._dated,
            **cause,
        )
        self.insert(entry)
        return entry

    def _save(self, account: Account) -> None:
        self.writes += 1
        self._accounts[account.player_id] = account
