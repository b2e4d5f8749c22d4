"""What players ask for to protect themselves: limits, a break, and a reminder."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from django.db.models import Sum
from msgspec.structs import replace

from core.amounts import Amount
from core.games import house_games
from core.transactions import committing
from partners.models import Player
from wallet.accounts import Account
from wallet.bars import FOREVER
from wallet.books import open_books
from wallet.limits import TITLES, Limit, Measure, Period, as_one_bet
from wallet.models import Round, Stack, first_round_id_at

MAX_BREAK_DAYS = 3650
MAX_REMINDER_MINUTES = 1440


def set_limits(player_id: int, asked: Mapping[tuple[Measure, Period], Amount | None]) -> Account:
    """None takes a limit away. One that is not named stays as it is."""
    with open_books() as books:
        account = books.lock([player_id])[player_id]
        guards, today = account.safeguards_at(books.now), books.now.astimezone(account.partner.zone).date()
        limits = {(limit.measure, limit.period): limit for limit in guards.limits}
        for (measure, period), amount in asked.items():
            if limit := limits.get((measure, period)):
                limits[measure, period] = limit.changed_to(amount, books.now)
            elif amount is not None:
                since = period.first_day(today)
                limits[measure, period] = Limit(measure, period, amount, since, _used(account, measure, since))
        in_order = tuple(limits[key] for key in TITLES if key in limits)
        books.keep(account, replace(guards, limits=in_order, at_tables=Stack.at_tables(player_id)))
        return account


def _used(account: Account, measure: Measure, since: date) -> int:
    """A new limit begins with what the period has seen already."""
    began = datetime.combine(since, time(), account.partner.zone)
    rounds = Round.objects.filter(player=account.player_id, game__in=house_games(), id__gte=first_round_id_at(began))
    bets = rounds.aggregate(staked=Sum("stake", default=0), paid=Sum("payout", default=0))
    stays = Stack.objects.filter(player=account.player_id, closed_at__gte=began).values_list("bought", "cashed_out")
    return measure.of(**bets) + sum(measure.of(*as_one_bet(*stay)) for stay in stays)


def exclude(player_id: int, days: int | None) -> datetime:
    """Stop all play for so long, or for good. It can be made longer, and never shorter. Gives its end."""
    with open_books() as books:
        account = books.lock([player_id])[player_id]  # so that no bet which missed it can commit after it
        until = FOREVER if days is None else books.now + timedelta(days)
        until = max(until, account.excluded_until or until)
        Player.objects.filter(pk=player_id).update(excluded_until=until)
        return until


def set_reminder(player_id: int, minutes: int) -> None:
    with committing():
        Player.objects.filter(pk=player_id).update(reminder_minutes=minutes)
