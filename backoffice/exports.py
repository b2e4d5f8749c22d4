"""Reports as CSV. Rows are read and sent a chunk at a time, so memory does not grow with them."""

import csv
import heapq
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from django.db.models import QuerySet

from backoffice.reports import Period
from core.games import GAMES
from partners.adminkit.paging import past
from wallet.lanes import ENTRY_ORDER, ROUND_ORDER, entries_in, rounds_in
from wallet.models import Entry, Kind, Round

CHUNK = 2000
STATEMENT_COLUMNS = (
    *("opening_balances", "deposits", "withdrawals", "corrections", "bets", "rewards", "buy_ins", "cash_outs"),
    *("closing_balances", "opening_chips", "rake", "closing_chips", "revenue"),
)
_FORMULA = r"\s*[=+\-@'].*|[\t\r\n].*"
_NUMBER_THAT_CHANGES = r"(?![1-9]\d{0,10}\Z)(?=\D*\d)[\d\s.,:/%()$e+-]+"
_DATE = r"(?=\D*\d)[\d\s,/-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[\d\s,/-]*"
NOT_TAKEN_AS_TEXT = re.compile("|".join([_FORMULA, _NUMBER_THAT_CHANGES, _DATE, "true|false"]), re.I | re.S)

Rows: TypeAlias = Iterator[Sequence[object]]


def as_text(text: str | None) -> str | None:
    """An apostrophe in front tells a spreadsheet to leave the rest alone."""
    return f"'{text}" if text and NOT_TAKEN_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text


def statement(period: Period) -> Rows:
    money = period.currency.money
    yield "day", "currency", *STATEMENT_COLUMNS
    for line in period.statement():
        yield line.day, money.code, *(money.text(getattr(line, name)) for name in STATEMENT_COLUMNS)


def rounds(period: Period) -> Rows:
    money, zone = period.currency.money, period.partner.zone
    yield "day", "time", "round_id", "account", "player", "game", "currency", "stake", "payout", "revenue", "cards"
    lanes = rounds_in(Round.objects.filter(partner=period.partner), period.span, GAMES)
    columns = ("player__currency", "time", "player", "player__external_id", "game", "stake", "payout", "cards")
    for pk, currency, time, account, player, game, stake, payout, cards in _in_order(lanes, ROUND_ORDER, columns):
        if currency == money.code:
            amounts = map(money.text, (stake, payout, stake - payout))
            yield *_day_and_time(time.astimezone(zone)), pk, account, as_text(player), game, currency, *amounts, cards


def entries(period: Period) -> Rows:
    money, zone = period.currency.money, period.partner.zone
    causes = ("round_id", "table_id", "transfer_id", "reason")
    yield "day", "time", "account", "player", "kind", "game", "currency", "amount", "balance", *causes
    lanes = entries_in(Entry.objects.filter(partner=period.partner), period.span, Kind.values)
    columns = ["player", "player__external_id", "kind", "game", "player__currency", "amount", "balance", "round"]
    columns += ["table_id", "transfer__external_id", "transfer__reason"]
    for row in _in_order(lanes, ENTRY_ORDER, columns):
        time, _, account, player, kind, game, currency, amount, balance, round_id, table_id, transfer, reason = row
        if currency == money.code:
            cells = money.text(amount), money.text(balance), round_id, table_id, as_text(transfer), as_text(reason)
            yield *_day_and_time(time.astimezone(zone)), account, as_text(player), kind, game, currency, *cells


EXPORTS: dict[str, Callable[[Period], Rows]] = {"statement": statement, "rounds": rounds, "entries": entries}


def as_csv(rows: Rows) -> Iterator[str]:
    yield "\N{BYTE ORDER MARK}"  # Without it, Excel does not read UTF-8.
    while chunk := list(islice(rows, CHUNK)):
        csv.writer(text := io.StringIO()).writerows(chunk)
        yield text.getvalue()


def _day_and_time(local: Any) -> list[str]:
    return str(local)[:19].split()


def _in_order(lanes: Iterable[QuerySet[Any]], order: Sequence[str], columns: Sequence[str]) -> Iterator[Any]:
    """Each chunk is a query of its own, so a slow download holds nothing open in the database."""

    def chunks(lane: QuerySet[Any]) -> Iterator[list[Any]]:
        rest = rows = lane.order_by(*order).values_list(*order, *columns)
        while chunk := list(rest[:CHUNK]):
            yield chunk
            rest = rows.filter(past(order, chunk[-1], "gt"))

    return heapq.merge(*(chain.from_iterable(chunks(lane)) for lane in lanes))
