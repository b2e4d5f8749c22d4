"""Finding a table, and opening one."""

from datetime import datetime, timedelta
from typing import Any, TypeGuard
from uuid import UUID

from django.utils import timezone

from core.amounts import Amount
from core.phrases import Phrase
from core.refusals import Code, Refusal
from teenpatti.models import CLOCKS, Table, TeenPattiConfig
from teenpatti.rules.ranking import Variant
from teenpatti.rules.table import buy_in_range
from wallet.accounts import Account
from wallet.models import Stack

PRIVATE_TABLE_LIFE = timedelta(days=7)
EASY_BOOTS = 500


def with_id(table_id: str) -> Table | None:
    try:
        return Table.objects.filter(pk=UUID(table_id)).first()
    except ValueError:
        return None


def is_reachable(table: Table | None, account: Account, now: datetime) -> TypeGuard[Table]:
    if table is None or (table.partner_id, table.currency_id) != (account.partner_id, account.currency):
        return False
    return not table.private or table.seated > 0 or now - table.active_at <= PRIVATE_TABLE_LIFE


def no_such_table() -> Refusal:
    return Refusal(Code.NOT_FOUND, Phrase("There is no such table."))


def public_tables(account: Account) -> list[Table]:
    """Every table with people at it, and an empty one of each kind whose others are full."""
    config = account.config(TeenPattiConfig)
    tables = sorted(
        config.open_public_tables(),
        key=lambda table: (list(Variant).index(Variant(table.variant)), table.boot, -table.seated),
    )
    listed, with_room = [], set()
    for table in tables:
        if table.seated or (table.variant, table.boot) not in with_room:
            listed.append(table)
        if table.seated < table.seats:
            with_room.add((table.variant, table.boot))
    return listed


def tables_of(account: Account) -> list[Table]:
    seated_at = Stack.open(account.player_id).values("table_id")
    return list(Table.objects.filter(pk__in=seated_at).defer("saved_state").order_by("-active_at"))


def quick_join(account: Account, boot: Amount | None, variant: Variant | None) -> Table:
    """Where the player is seated already, or else the liveliest table that they can afford."""

    def suits(table: Table) -> bool:
        return boot in (None, table.boot) and variant in (None, table.variant)

    if own := next(filter(suits, tables_of(account)), None):
        return own
    account.config_to_play(TeenPattiConfig, timezone.now())
    free = [table for table in public_tables(account) if suits(table) and table.seated < table.seats]
    if not free:
        raise Refusal(Code.NOT_FOUND, Phrase("No such public table is open."))
    account.check_funds(min(buy_in_range(table.boot)[0] for table in free))
    affordable = (table for table in free if buy_in_range(table.boot)[0] <= account.balance)
    # Where nobody is waiting: the highest boot that is no strain, or else the lowest.
    return max(affordable, key=lambda table: (table.seated, table.boot * (table.boot * EASY_BOOTS <= account.balance)))


def open_private(account: Account, **shape: Any) -> Table:
    config = account.config_to_play(TeenPattiConfig, timezone.now())
    table = Table(partner_id=account.partner_id, currency_id=account.currency, private=True, **shape)
    least = max(config.bet_min, 1)
    if not least <= table.boot <= config.bet_max:
        message = Phrase("The boot must be from %(least)s to %(most)s.", **account.money.between(least, config.bet_max))
        raise Refusal(Code.INVALID_BET_AMOUNT, message, "boot")
    if objection := config.objection_to(table):
        raise Refusal(Code.GAME_DISABLED, objection)
    if table.bots and not config.bots:
        raise Refusal(Code.GAME_DISABLED, "There are no bots here: they play only for play money, if allowed.", "bots")
    for clock in CLOCKS:
        if getattr(table, clock) is not None and not config.currency.play_money:
            raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, f"For real money, only the casino sets {clock}.", clock)
    table.save()
    return table
