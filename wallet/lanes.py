"""Ways into the books that read no more rows as the books grow. Each lane is one run of one index."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from wallet.models import Entry, Round, first_round_id_at

ROUND_ORDER = ("pk",)
ENTRY_ORDER = ("time", "pk")


class Span(NamedTuple):
    start: datetime
    end: datetime

    @classmethod
    def of_days(cls, first: date, last: date, zone: ZoneInfo) -> "Span":
        return cls(datetime.combine(first, time(), zone), datetime.combine(last + timedelta(1), time(), zone))


def rounds_in(rounds: QuerySet[Round], span: Span | None, games: Iterable[str]) -> list[QuerySet[Round]]:
    """`rounds` are one partner's or one player's."""
    if span:
        rounds = rounds.filter(id__gte=first_round_id_at(span.start), id__lt=first_round_id_at(span.end))
    return [rounds.filter(game=game) for game in games]


def entries_in(entries: QuerySet[Entry], span: Span | None, kinds: Iterable[str]) -> list[QuerySet[Entry]]:
    if span:
        entries = entries.filter(time__gte=span.start, time__lt=span.end)
    return [entries.filter(kind=kind) for kind in kinds]
