"""Prometheus metrics, for whoever holds CASINO_METRICS_TOKEN.

prometheus_client decides when it is imported whether processes share their figures, so only the ASGI app imports this.
"""

import collections
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector

from core import signals
from core.api import bearer, refuse
from core.refusals import Code, Refusal
from core.threads import in_pool
from core.transactions import excuse
from partners.models import Partner
from wallet.models import Debit
from wallet.slips import Lines

_OURS = CollectorRegistry()
ROUNDS = Counter("casino_rounds", "Rounds committed.", ["game"], registry=_OURS)
REFUSALS = Counter("casino_refusals", "Errors answered, over HTTP and sockets.", ["code"], registry=_OURS)
BATCH_SIZE = Histogram("casino_batch_size", "Requests in a batch.", buckets=[2**n for n in range(9)], registry=_OURS)
BATCH_SECONDS = Histogram(
    "casino_batch_seconds", "To play and commit a batch.", buckets=[2**n / 1000 for n in range(14)], registry=_OURS
)
QUEUE = Gauge("casino_queue_depth", "Requests left waiting by a batch.", multiprocess_mode="livesum", registry=_OURS)
SOCKETS = Gauge("casino_open_sockets", "Open WebSockets.", multiprocess_mode="livesum", registry=_OURS)


def _count_batch(size: int, seconds: float, waiting: int, **_: Any) -> None:
    BATCH_SIZE.observe(size)
    BATCH_SECONDS.observe(seconds)
    QUEUE.set(waiting)


def _count_rounds(slips: Collection[Lines], **_: Any) -> None:
    def count() -> None:
        for game, rounds in collections.Counter(played.game for lines in slips for played in lines.played).items():
            ROUNDS.labels(game).inc(rounds)

    transaction.on_commit(count, robust=True)


def _count_refusal(code: Code, **_: Any) -> None:
    REFUSALS.labels(code.value).inc()


if settings.CASINO_METRICS_TOKEN:
    signals.batch_played.connect(_count_batch)
    signals.slips_written.connect(_count_rounds)
    signals.refused.connect(_count_refusal)


class WalletCalls(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        calls = GaugeMetricFamily("casino_wallet_calls", "Calls not yet closed.", labels=["partner", "state"])
        with suppress(DatabaseError, InterfaceError):  # The other figures matter most while the database is away.
            for partner in Partner.objects.exclude(wallet_url="").values_list("pk", flat=True):
                calls.add_metric([str(partner), "owed"], Debit.owed_to(partner).count())
                calls.add_metric([str(partner), "held"], Debit.held_for(partner).count())
            yield calls


async def scrape(request: HttpRequest) -> HttpResponse:
    try:
        if not settings.CASINO_METRICS_TOKEN:
            raise Refusal(Code.NOT_FOUND, "There is no such path.")
        if not constant_time_compare(bearer(request), settings.CASINO_METRICS_TOKEN):
            raise Refusal(Code.AUTHENTICATION_FAILED, "This is not the token for metrics.")
        return HttpResponse(await in_pool(_written), CONTENT_TYPE_LATEST)
    except Exception as error:
        return refuse(request, excuse(error))


def _written() -> bytes:
    counted: Collector = _OURS
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        _forget_dead_workers(Path(folder))
        counted = MultiProcessCollector(None)  # type: ignore[no-untyped-call]
    return generate_latest(counted) + generate_latest(WalletCalls())


def _forget_dead_workers(folder: Path) -> None:
    """Their counts stay in the totals, but their sockets and queues are gone."""
    for path in folder.glob("gauge_live*.db"):
        pid = int(path.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except OSError:
            with suppress(FileNotFoundError):
                mark_process_dead(pid)  # type: ignore[no-untyped-call]
