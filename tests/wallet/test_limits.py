from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from wallet.limits import Limit, Measure, Period, Safeguards

NOON = datetime(2027, 3, 31, 12, tzinfo=UTC)  # a Wednesday
DAILY = Limit(Measure.LOSS, Period.DAY, amount=100, since=NOON.date(), used=40)


@pytest.mark.parametrize(
    ("period", "today", "first", "following"),
    [
        (Period.DAY, "2027-03-31", "2027-03-31", "2027-04-01"),
        (Period.WEEK, "2027-01-03", "2026-12-28", "2027-01-04"),
        (Period.MONTH, "2027-02-28", "2027-02-01", "2027-03-01"),
        (Period.MONTH, "2027-12-31", "2027-12-01", "2028-01-01"),
    ],
)
def test_periods_follow_the_calendar_and_weeks_begin_on_monday(period, today, first, following):
    today = date.fromisoformat(today)

    assert (str(period.first_day(today)), str(period.next_first_day(today))) == (first, following)


def test_a_day_ends_at_the_partners_midnight():
    midnight = datetime(2027, 4, 1, tzinfo=ZoneInfo("Asia/Kolkata"))

    assert DAILY.at(midnight - timedelta(seconds=1)).used == 40
    assert DAILY.at(midnight).used == 0


def test_a_clock_that_goes_back_gives_no_new_day():
    assert DAILY.at(NOON - timedelta(days=1)).used == 40


@pytest.mark.parametrize("amount", [101, None])
def test_a_looser_limit_waits_24_hours_however_often_it_is_asked_for(amount):
    asked = DAILY.changed_to(amount, NOON).changed_to(amount, NOON + timedelta(hours=5))

    assert asked.at(NOON + timedelta(hours=24, seconds=-1)).amount == 100
    assert getattr(asked.at(NOON + timedelta(hours=24)), "amount", None) == amount


def test_to_ask_for_still_more_starts_the_wait_again():
    asked = DAILY.changed_to(101, NOON).changed_to(5000, NOON + timedelta(hours=23))

    assert asked.at(NOON + timedelta(hours=46)).amount == 100


def test_a_tighter_limit_holds_at_once_and_cancels_a_looser_one():
    assert DAILY.changed_to(None, NOON).changed_to(50, NOON).at(NOON + timedelta(days=2)).amount == 50


def test_chips_bought_yesterday_count_today_and_give_no_room_when_they_come_back():
    seated = Safeguards((DAILY,)).after_buy_in(60)

    today = Safeguards.read(seated.text, NOON + timedelta(days=1))
    left = today.after_cash_out(bought=60, cashed_out=50)

    assert (today.room_under(today.limits[0]), left.room_under(left.limits[0])) == (40, 90)
