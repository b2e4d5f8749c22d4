"""Adds the wallet's slips to the totals, each exactly once.

The sums are made with no lock held. They are then written only if nobody else has written meanwhile.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db.models import F

from backoffice.models import ALL_GAMES, DayTotal, Tally, Visit
from core import bulk
from core.transactions import committing, snapshot
from partners.models import Partner
from wallet.models import Entry, Kind, Round, Slip
from wallet.slips import Lines, Moved, Played

SLIPS_AT_ONCE = 1000


class Sheet:
    """What is to be added, by currency, day and game."""

    def __init__(self, zone: ZoneInfo) -> None:
        self._zone = zone
        self.figures: dict[tuple[str, date, str], Counter[str]] = defaultdict(Counter)
        self.players: dict[tuple[str, date, str], set[int]] = defaultdict(set)

    def add(self, time: datetime, rounds: Iterable[Played] = (), moves: Iterable[Moved] = ()) -> None:
        day = time.astimezone(self._zone).date()
        for played in rounds:
            key = played.currency, day, played.game
            figures = self.figures[key]
            figures["rounds"] += 1
            figures["staked"] += played.stake
            figures["paid"] += played.payout
            figures["expected"] += played.expected
            figures["variance"] += played.variance
            self.players[key].add(played.player)
            self.players[played.currency, day, ALL_GAMES].add(played.player)
        for moved in moves:
            self.figures[moved.currency, day, ALL_GAMES][moved.kind.value] += moved.amount


def tally_of(partner: Partner) -> Tally:
    if tally := Tally.objects.filter(pk=partner.pk).first():
        return tally
    with committing():
        return Tally.objects.get_or_create(partner=partner, defaults={"time_zone": partner.time_zone})[0]


def count_slips(partner: Partner) -> bool:
    """One turn's worth. Says whether the totals were then up to date."""
    tally = tally_of(partner)
    if tally.time_zone != partner.time_zone:
        return False
    slips = list(Slip.objects.filter(partner=partner).order_by("pk").values_list("pk", "time", "lines")[:SLIPS_AT_ONCE])
    sheet = Sheet(partner.zone)
    for _, time, text in slips:
        lines = Lines.read(text)
        sheet.add(time, lines.played, lines.moved)
    if slips:
        with committing():
            if _take_turn(tally, partner.time_zone):
                _write(partner, sheet, [pk for pk, *_ in slips])
    return len(slips) < SLIPS_AT_ONCE


def count_again(partner: Partner) -> None:
    """From the books themselves, which is what a new time zone takes. Slips wait meanwhile."""
    sheet, tally = Sheet(partner.zone), tally_of(partner)
    columns = ("time", "cards", "detail", "player", "player__currency", "game", "stake", "payout")
    with snapshot():  # The slips in it are those of the rows in it.
        slips = list(Slip.objects.filter(partner=partner).values_list("pk", flat=True))
        for time, cards, detail, *facts in Round.objects.filter(partner=partner).values_list(*columns).iterator():
            sheet.add(time, [Played.of(*facts, cards=cards.split(), detail=detail)])  # type: ignore[misc]
        moves = Entry.objects.filter(partner=partner, round=None)
        for time, currency, kind, amount in moves.values_list("time", "player__currency", "kind", "amount").iterator():
            sheet.add(time, moves=[Moved(currency, Kind(kind), amount)])
    with committing():
        if _take_turn(tally, partner.time_zone):
            DayTotal.objects.filter(partner=partner).delete()
            _write(partner, sheet, slips)


def _take_turn(tally: Tally, time_zone: str) -> bool:
    return bool(Tally.objects.filter(pk=tally.pk, turn=tally.turn).update(turn=F("turn") + 1, time_zone=time_zone))


def _write(partner: Partner, sheet: Sheet, slips: list[int]) -> None:
    for key in sheet.figures.keys() | sheet.players.keys():
        currency, day, game = key
        total, _ = DayTotal.objects.get_or_create(partner=partner, currency_id=currency, day=day, game=game)
        been = bulk.among(total.visits.all(), "player_id", sheet.players[key]).values_list("player_id", flat=True)
        new_players = sheet.players[key] - set(been)
        if new_players:
            bulk.write([bulk.inserting(Visit, [Visit(total_id=total.pk, player_id=player) for player in new_players])])
        figures = Counter(total.figures)
        figures.update(sheet.figures[key], players=len(new_players))
        total.figures = figures
        total.save(update_fields=["figures"])
    bulk.among(Slip.objects.all(), "pk", slips).delete()
