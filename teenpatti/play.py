"""What a player does at a table. Each move gives back the table as it leaves it."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from core.amounts import Amount
from core.phrases import Phrase
from core.refusals import Code, Refusal
from core.unit_of_work import Need
from teenpatti.models import Table, TeenPattiConfig
from teenpatti.rules import table as rules
from teenpatti.rules.betting import OutOfRange
from teenpatti.rules.hand import Action
from teenpatti.saving import LOCKED_TABLES, save, under
from teenpatti.showing import Showing
from teenpatti.tables import is_reachable, no_such_table
from wallet.accounts import Account
from wallet.books import Books
from wallet.moves import Move

GAME = TeenPattiConfig.game


@dataclass(frozen=True, slots=True)
class Seen:
    showing: Showing
    balance: Amount


@dataclass(frozen=True)
class TableMove(Move[Seen]):
    table_id: UUID

    def locks(self) -> Iterable[Need]:
        return [(LOCKED_TABLES, self.table_id)]

    def play(self, books: Books, account: Account) -> Seen:
        table = books.get(LOCKED_TABLES, self.table_id)
        if not is_reachable(table, account, books.now):
            raise no_such_table()
        state = under(account.config(TeenPattiConfig), table)
        changed = self.change(books, account, table, state)
        if changed is state:
            return Seen(Showing.of(state, account.money.text, [account.player_id]), account.balance)
        return Seen(save(books, table, changed, account.money), account.balance)

    @abstractmethod
    def change(self, books: Books, account: Account, table: Table, state: rules.Table) -> rules.Table: ...


class Watch(TableMove):
    def change(self, books: Books, account: Account, table: Table, state: rules.Table) -> rules.Table:
        return state


@dataclass(frozen=True)
class Join(TableMove):
    buy_in: Amount
    client_seed: str | None = None

    def change(self, books: Books, account: Account, table: Table, state: rules.Table) -> rules.Table:
        account.check_not_barred(books.now)
        if objection := account.config(TeenPattiConfig).objection_to(table):
            raise Refusal(Code.GAME_DISABLED, objection)
        joined = rules.join(state, account.player_id, self.buy_in)
        self._check_buy_in(account, state)
        books.buy_in(account, self.buy_in, GAME, table.id, largest_win=self.buy_in * table.seats, field="buyIn")
        if self.client_seed:
            return joined.changing(_seat(joined, account), client_seed=self.client_seed)
        return joined

    def _check_buy_in(self, account: Account, state: rules.Table) -> None:
        least, most = rules.buy_in_range(state.terms.boot)
        if (number := state.seat_of(account.player_id)) is not None:
            if self.buy_in > (room := max(0, most - state.chips(number))):
                message = Phrase("You may add up to %(most)s at this table.", most=account.money.show(room))
                raise Refusal(Code.INVALID_AMOUNT, message, "buyIn")
        elif not least <= self.buy_in <= most:
            message = Phrase("The buy-in must be from %(least)s to %(most)s.", **account.money.between(least, most))
            raise Refusal(Code.INVALID_AMOUNT, message, "buyIn")


class Leave(TableMove):
    def is_never_refused(self, books: Books, account: Account) -> bool:
        table = books.get(LOCKED_TABLES, self.table_id)
        seats = table.state.people.values() if table else ()
        return any(seat.player == account.player_id and not seat.leaving for seat in seats)

    def change(self, books: Books, account: Account, table: Table, state: rules.Table) -> rules.Table:
        if (number := state.seat_of(account.player_id)) is None:
            return state
        state, chips = rules.leave(state, number)
        if state.seat_of(account.player_id) is None:
            books.cash_out(account, chips, GAME, table.id)
        return state


@dataclass(frozen=True)
class Seed(TableMove):
    client_seed: str

    def change(self, books: Books, account: Account, table: Table, state: rules.Table) -> rules.Table:
        return state.changing(_seat(state, account), client_seed=self.client_seed)


@dataclass(frozen=True)
class Act(TableMove):
    action: Action
    turn: int | None = None
    amount: Amount = 0

    def change(self, books: Books, account: Account, table: Table, state: rules.Table) -> rules.Table:
        if self.action not in (Action.SEE, Action.FOLD, Action.DECLINE):
            account.check_not_barred(books.now)
        try:
            return rules.act(state, account.player_id, self.action, self.amount, self.turn)
        except OutOfRange as allowed:
            amounts = account.money.between(allowed.least, allowed.most)
            message = Phrase("The bet must be from %(least)s to %(most)s.", **amounts)
            raise Refusal(Code.INVALID_BET_AMOUNT, message, "amount") from None


def _seat(state: rules.Table, account: Account) -> int:
    if (number := state.seat_of(account.player_id)) is None:
        raise Refusal(Code.INVALID_NEXT_ACTION, Phrase("You have no seat at this table."))
    return number
