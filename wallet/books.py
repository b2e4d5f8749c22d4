"""The one place where a balance changes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias, TypeVar
from uuid import UUID

from django.db.models import F
from django.utils import timezone
from msgspec.structs import replace

from cards.deck import Card
from core.amounts import MAX_AMOUNT, Amount
from core.refusals import Code, Refusal
from core.transactions import committing
from core.unit_of_work import UnitOfWork
from partners.models import GameConfig
from wallet.accounts import LOCKED_ACCOUNTS, LOCKED_SESSIONS, Account, Session
from wallet.limits import Safeguards
from wallet.models import Entry, Kind, Round, Slip, Stack, Transfer, Wallet, round_ids_at
from wallet.slips import Lines, Moved, Played

Rows = TypeVar("Rows")
Clock: TypeAlias = Callable[[], datetime]


class Accepted(NamedTuple):
    """A stake that may be played. No round is settled without one, so no game can miss the wallet's checks."""

    account: Account
    stake: Amount


class Books(UnitOfWork):
    """One transaction's work on accounts that it has locked."""

    def __init__(self, clock: Clock = timezone.now) -> None:
        super().__init__()
        self._clock = clock
        self._slips: dict[int, Lines] = defaultdict(Lines)  # by partner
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

    def accept(self, account: Account, stake: Amount, largest_payout: Amount, field: str | None = None) -> Accepted:
        """To be asked before the deal, so that no refusal depends on the cards."""
        account.check_stake(stake, largest_payout, self.now, field)
        account.check_pace(self.now)
        return Accepted(account, stake)

    def settle(
        self,
        accepted: Accepted,
        config: GameConfig,
        *,
        nonce: int,
        cards: Sequence[Card],
        payout: Amount,
        detail: dict[str, Any],
    ) -> Round:
        """Record a round against the house, take its stake and pay its reward."""
        account, stake = accepted
        played = self.record(
            account.currency,
            cards,
            partner_id=account.partner_id,
            player_id=account.player_id,
            game=config.game,
            config_version=config.version,
            seed_pair_id=account.seed_pair_id,
            nonce=nonce,
            stake=stake,
            payout=payout,
            detail=detail,
        )
        self._post(account, Kind.BET, -stake, game=config.game, round_id=played.id)
        self._post(account, Kind.REWARD, payout, game=config.game, round_id=played.id)
        paced = account.partner.least_round_ms
        if paced or account.safeguards:
            guards = account.safeguards_at(self.now).after(stake, payout)
            self.keep(account, replace(guards, last_round_at=self.now if paced else None))
        return played

    def record(self, currency: str, cards: Sequence[Card], **columns: Any) -> Round:
        """By itself, this is for a round at a table: its chips came by buy-in, and leave by cash-out."""
        played = Round(id=next(self._round_ids), cards=" ".join(cards), time=self.now, **columns)
        self.insert(played)
        line = Played.of(played.player_id, currency, played.game, played.stake, played.payout, cards, played.detail)
        self._slips[played.partner_id].played.append(line)
        return played

    def buy_in(
        self, account: Account, amount: Amount, game: str, table_id: UUID, *, largest_win: Amount, field: str
    ) -> None:
        account.check_stake(amount, largest_win, self.now, field)
        self._move(account, Kind.BUY_IN, -amount, game=game, table_id=table_id)
        if not Stack.open(account.player_id).filter(table_id=table_id).update(bought=F("bought") + amount):
            Stack.objects.create(player_id=account.player_id, table_id=table_id, bought=amount)
        if account.safeguards:
            self.keep(account, account.safeguards_at(self.now).after_buy_in(amount))

    def cash_out(self, account: Account, amount: Amount, game: str, table_id: UUID) -> None:
        """Whenever a player gives up their seat, even with nothing."""
        self._move(account, Kind.CASH_OUT, amount, game=game, table_id=table_id)
        stack = Stack.open(account.player_id).get(table_id=table_id)
        stack.cashed_out, stack.closed_at = amount, self.now
        stack.save(update_fields=["cashed_out", "closed_at"])
        if account.safeguards:
            self.keep(account, account.safeguards_at(self.now).after_cash_out(stack.bought, amount))

    def transfer(self, account: Account, transfer: Transfer) -> None:
        if transfer.amount > 0 and account.balance + transfer.amount > MAX_AMOUNT:
            raise Refusal(Code.INVALID_AMOUNT, f"That would take the balance past {MAX_AMOUNT}.", "amount")
        self._move(account, transfer.kind, transfer.amount, transfer_id=transfer.pk)

    def keep(self, account: Account, safeguards: Safeguards) -> None:
        account.safeguards = safeguards.text
        self.update(Wallet, account, "safeguards")

    def flush(self) -> None:
        for partner_id, lines in self._slips.items():
            self.insert(Slip(partner_id=partner_id, time=self.now, lines=lines.text))
        super().flush()

    def _once_locked(self, rows: Rows) -> Rows:
        self._set_the_time()  # The wait for a lock must not come out of anybody's turn.
        return rows

    def _set_the_time(self) -> None:
        self.now = self._clock()
        self._round_ids = round_ids_at(self.now)

    def _move(self, account: Account, kind: Kind, amount: int, **cause: object) -> None:
        self._post(account, kind, amount, **cause)
        self._slips[account.partner_id].moved.append(Moved(account.currency, kind, amount))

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
def open_books(clock: Clock = timezone.now) -> Iterator[Books]:
    """A transaction of its own, for work that does not come through the batcher."""
    with committing():
        books = Books(clock)
        yield books
        books.flush()
