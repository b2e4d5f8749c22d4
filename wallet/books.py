"""All that a game may do with money. Each way in makes the checks that protect a player."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F
from django.utils import timezone
from msgspec.structs import replace

from cards.deck import Card
from core.amounts import MAX_AMOUNT, Amount
from core.refusals import Code, Refusal
from core.transactions import committing
from partners.models import GameConfig
from wallet.accounts import Account
from wallet.ledger import Clock
from wallet.limits import Safeguards
from wallet.models import Debit, Kind, Round, Stack, Transfer
from wallet.seamless.ledger import SeamlessLedger


class Accepted(NamedTuple):
    """A stake that may be played. No round is settled without one, so no game can miss the wallet's checks."""

    account: Account
    stake: Amount
    debit: Debit | None


class Books(SeamlessLedger):
    def accept(
        self, account: Account, game: str, stake: Amount, largest_payout: Amount, field: str | None = None
    ) -> Accepted:
        """To be asked before the deal, so that no refusal depends on the cards."""
        account.check_allowed(stake, largest_payout, self.now, field)
        account.check_pace(self.now)
        return Accepted(account, stake, self._find_funds(account, stake, game))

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
        account, stake, debit = accepted
        if debit:
            self._take_in(account, debit)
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
        if debit:
            self._pay_out(account, debit, payout)
        paced = account.partner.least_round_ms
        if paced or account.safeguards:
            guards = account.safeguards_at(self.now).after(stake, payout)
            self.keep(account, replace(guards, last_round_at=self.now if paced else None))
        return played

    def buy_in(
        self, account: Account, amount: Amount, game: str, table_id: UUID, *, largest_win: Amount, field: str
    ) -> None:
        account.check_allowed(amount, largest_win, self.now, field)
        if debit := self._find_funds(account, amount, game, table_id):
            self._hold_at_table(account, debit)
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
        if account.is_seamless:
            self._release_from_table(account, table_id, amount)

    def transfer(self, account: Account, transfer: Transfer) -> None:
        if account.is_seamless:
            raise Refusal(Code.GAME_DISABLED, "Your own wallet keeps this player's money, so change it there.")
        if transfer.amount > 0 and account.balance + transfer.amount > MAX_AMOUNT:
            raise Refusal(Code.INVALID_AMOUNT, f"That would take the balance past {MAX_AMOUNT}.", "amount")
        self._move(account, transfer.kind, transfer.amount, transfer_id=transfer.pk)

    def keep(self, account: Account, safeguards: Safeguards) -> None:
        account.safeguards = safeguards.text
        self._save(account)


@contextmanager
def open_books(clock: Clock = timezone.now) -> Iterator[Books]:
    """A transaction of its own, for work that does not come through the batcher."""
    with committing():
        books = Books(clock)
        yield books
        books.flush()
