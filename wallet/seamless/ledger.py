"""In the ledger, a debit is a transfer in and its credit a transfer out. So the balance here rests at zero."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils import timezone

from core import bulk
from core.amounts import Amount
from core.refusals import Code, Refusal, busy
from wallet.accounts import Account
from wallet.ledger import Clock, Ledger
from wallet.models import CALL_LEASE, Debit, Entry, Transfer


class DebitWanted(Refusal):
    """The move is allowed, but its money is in the partner's wallet. `wallet.playing` fetches it, and plays again."""

    def __init__(self, account: Account, debit: Debit) -> None:
        super().__init__(Code.WALLET_UNAVAILABLE, "This player's money is in their partner's wallet.")
        self.account, self.debit = account, debit


class SeamlessLedger(Ledger):
    def __init__(self, clock: Clock = timezone.now) -> None:
        super().__init__(clock)
        self.owed: list[Debit] = []  # credits, to be sent after the commit
        self._funds: tuple[Debit, Amount] | None = None
        self._transfers: list[tuple[Transfer, Entry]] = []

    def flush(self) -> None:
        if self._transfers:  # They go first, since their entries must have their ids.
            bulk.write([bulk.inserting(Transfer, [order for order, _ in self._transfers], set_ids=True)])
        for order, entry in self._transfers:
            entry.transfer_id = order.pk
        super().flush()

    @contextmanager
    def funded_by(self, debit: Debit, balance_left: Amount) -> Iterator[None]:
        """The move that is played inside has this debit to spend. Its round has the debit's id, and so its time."""
        usual = self._round_ids
        self._funds, self._dated, self._round_ids = (debit, balance_left), debit.time, iter([debit.round_id])
        try:
            yield
        finally:
            self._funds, self._dated, self._round_ids = None, self.now, usual

    def _find_funds(self, account: Account, amount: Amount, game: str, table_id: UUID | None = None) -> Debit | None:
        """In the balance, or else in a debit."""
        if not (amount and account.is_seamless):
            account.check_funds(amount)
            return None
        if self._funds is None:
            owner = {"partner_id": account.partner_id, "player_id": account.player_id}
            cause = {"game": game, "round_id": next(self._round_ids), "table_id": table_id}
            raise DebitWanted(
                account, Debit(**owner, **cause, amount=amount, time=self.now, due_at=self.now + CALL_LEASE)
            )
        if self._funds[0].amount != amount:  # Another socket has moved this player's autobet on.
            raise busy()
        return self._funds[0]

    def _take_in(self, account: Account, debit: Debit) -> None:
        assert self._funds is not None
        account.elsewhere = self._funds[1]
        self._transfer_for(account, debit, debit.id, debit.amount)

    def _pay_out(self, account: Account, debit: Debit, amount: Amount) -> None:
        if amount:
            self._transfer_for(account, debit, debit.closing_id, -amount)
        account.elsewhere += amount
        debit.state, debit.closing, debit.closing_amount = Debit.State.OWED, Debit.Closing.CREDIT, amount
        debit.due_at = self.now
        if debit.table_id:  # at once, or another cash-out in this very batch would find it open
            debit.save(update_fields=["state", "closing", "closing_amount"], force_update=True)
        self.update(Debit, debit, "state", "closing", "closing_amount", "due_at")
        self.owed.append(debit)

    def _transfer_for(self, account: Account, debit: Debit, call_id: UUID, amount: int) -> None:
        owner = {"partner_id": account.partner_id, "player_id": account.player_id}
        order = Transfer(**owner, external_id=str(call_id), amount=amount, debit_id=debit.id)
        if entry := self._move(account, order.kind, amount):
            self._transfers.append((order, entry))

    def _hold_at_table(self, account: Account, debit: Debit) -> None:
        self._take_in(account, debit)
        debit.state, debit.due_at = Debit.State.AT_TABLE, None
        debit.save(update_fields=["state", "due_at"], force_update=True)  # now, for a cash-out in this very batch

    def _release_from_table(self, account: Account, table_id: UUID, amount: Amount) -> None:
        """The first buy-in's credit carries all the chips, and those of any others are 0."""
        debits = Debit.objects.filter(player=account.player_id, state=Debit.State.AT_TABLE, table_id=table_id)
        for place, debit in enumerate(debits.order_by("time")):
            self._pay_out(account, debit, 0 if place else amount)
