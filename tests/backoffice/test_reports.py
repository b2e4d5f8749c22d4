from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
from django.db.models import Sum
from django.utils import timezone

from backoffice import exports
from backoffice.reports import Play
from core.odds import Prospects
from partners.models import Currency, Partner
from partners.models.configs import add_missing_configs
from tests.support.backstage import configure, next_hilo, play_at, set_partner, wallet_of
from tests.support.clients import at_once, new_id, ok
from tests.support.office import deal_a_hand, do, exported, play_everything, report, words
from tests.support.services import eventually
from wallet.models import Round


def total(rows, column):
    return sum(Decimal(row[column]) for row in rows)


def test_the_dashboard_says_what_was_earned_yesterday(player, staff):
    yesterday = timezone.now() - timedelta(days=1)
    play_at(player, yesterday, stake=5000)
    play_at(player, yesterday, stake=2000, outcome="player")
    play_at(player, timezone.now(), stake=1000)

    page = words(report(staff))

    assert "earned yesterday, in play money 3 FUN on a turnover of 7 FUN. Today so far: 1 FUN." in page
    assert "Gross gaming revenue 4 FUN Turnover 8 FUN Rounds 3 Most players in a day 1" in page


def test_currencies_are_never_added_together(operator, player, staff):
    partner = Partner.objects.get(pk=operator.id)
    partner.currencies.add(Currency.objects.get(pk="USD"))
    add_missing_configs(partner)
    play_at(player, timezone.now(), stake=5000)
    play_at(operator.player(currency="USD"), timezone.now(), stake=700)

    assert "Gross gaming revenue 7.00 USD" in words(report(staff))
    assert "Gross gaming revenue 5 FUN" in words(report(staff, currency="fun"))
    assert [row["stake"] for row in exported(staff, "rounds", currency="USD")] == ["7"]


def test_days_follow_the_partners_time_zone_even_when_it_changes(operator, player, staff):
    play_at(player, datetime(2026, 3, 1, 18, 29, 59, 999_999, UTC), stake=1000)
    play_at(player, datetime(2026, 3, 1, 18, 30, tzinfo=UTC), stake=2000)
    second = {"first": "2026-03-02", "last": "2026-03-02"}
    assert "Turnover 0 FUN" in words(report(staff, **second))

    set_partner(operator, time_zone="Asia/Kolkata")
    play_at(player, datetime(2026, 3, 2, 10, tzinfo=UTC), stake=4000)

    assert "Turnover 6 FUN Rounds 2 Most players in a day 1" in words(report(staff, **second))
    assert [row["time"] for row in exported(staff, "rounds", **second)] == ["00:00:00", "15:30:00"]
    assert [row["amount"] for row in exported(staff, "entries", **second)] == ["-2", "-4"]


def test_counting_again_gives_what_the_slips_gave(operator, player, staff):
    play_everything(player, operator.player())
    before = report(staff).context["whole"], exported(staff, "statement")

    set_partner(operator, time_zone="Etc/UTC")

    assert (report(staff).context["whole"], exported(staff, "statement")) == before


def test_each_round_is_counted_once_while_several_count(operator, staff):
    players = [operator.player() for _ in range(4)]

    at_once(
        [lambda player=player: [ok(player.bet()) for _ in range(15)] for player in players] + [lambda: report(staff)]
    )

    paid = Round.objects.filter(partner=operator.id).aggregate(paid=Sum("payout"))["paid"]
    whole = report(staff).context["whole"]
    assert (whole.rounds, whole.staked, whole.paid) == (60, 60_000, paid)


def test_the_statement_runs_from_opening_to_closing_and_the_exports_add_up(operator, staff, monkeypatch):
    monkeypatch.setattr(exports, "CHUNK", 2)
    configure(operator, "teenpatti", rake_percent=10)
    player, other = operator.player(), operator.player()
    play_everything(player, other)
    ok(operator.withdraw(player.id, 1500))
    do(staff, wallet_of(player).player, "correct", ticket=new_id(), sign=1, amount="2,5", reason="Goodwill")

    whole, today = report(staff).context["whole"], exported(staff, "statement")[-1]
    rounds, entries = exported(staff, "rounds"), exported(staff, "entries")

    expected = {"deposits": "2000", "withdrawals": "-1.5", "corrections": "2.5", "bets": "-2", "buy_ins": "-20"}
    assert today.items() >= (expected | {"cash_outs": "9.9", "rake": "0.02", "closing_chips": "10.08"}).items()
    assert (
        Decimal(today["closing_balances"]) * 1000 == player.balance + other.balance == total(entries, "amount") * 1000
    )
    assert total(rounds, "revenue") * 1000 == Decimal(today["revenue"]) * 1000 == whole.revenue
    assert (len(rounds), total(rounds, "stake") * 1000) == (whole.rounds, whole.staked) == (4, 2200)
    tomorrow = timezone.now().date() + timedelta(1)
    (later,) = exported(staff, "statement", first=tomorrow, last=tomorrow)
    assert (later["opening_balances"], later["opening_chips"]) == (today["closing_balances"], "10.08")


def statement_lines(staff):
    """The total, and then the days from the last."""
    return [line for _, line in report(staff, "statement").context["lines"]]


def test_chips_in_a_pot_are_still_on_the_table(operator, player, staff):
    deal_a_hand(player, operator.player())

    assert eventually(lambda: statement_lines(staff)[1].closing_chips) == 20_000
    assert statement_lines(staff)[0].closing_chips == 20_000


def test_the_statements_total_runs_from_the_first_opening_to_the_last_closing(player, staff):
    for days, stake in (2, 5000), (1, 3000):
        play_at(player, timezone.now() - timedelta(days=days), stake=stake)

    whole = statement_lines(staff)[0]

    assert (whole.opening_balances, whole.bets, whole.closing_balances) == (0, -8000, player.balance)
    assert whole.revenue == report(staff).context["whole"].revenue


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+1",
        "-2+3",
        "@SUM(A1)",
        "\t=1",
        " =1",
        "＝1",
        "007",
        "1E5",
        "1-2",
        "MAR-1",
        "TRUE",
        "4111111111111111",
        "'a",
    ],
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(text):
    assert exports.as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["42", "demo-7", "आशा", 'a,"b"\nc', "e", None])
def test_other_text_is_left_alone(text):
    assert exports.as_text(text) == text


def test_an_export_keeps_a_players_id_as_text(operator, staff):
    ok(operator.session('=1+1,"आ"'))
    ok(operator.deposit('=1+1,"आ"', 5, "@id"))

    assert exported(staff, "entries")[0].items() >= {"player": '\'=1+1,"आ"', "transfer_id": "'@id"}.items()


def test_the_theoretical_return_is_that_of_the_bets_that_were_placed(player, staff):
    next_hilo(player, "2", "K")
    ok(player.bet(game_type="LO", amount=1000))

    # 4 cards of 51 pay 10.7 and 3 pay 1: a mean of 0.8980, and a standard deviation of 2.8691.
    assert "Hi-Lo 1.000 1.000 1 0.00% 89.80% ± 739.09% Too few rounds to say" in words(report(staff))


@pytest.mark.parametrize(("wins", "beyond"), [(5128, False), (5129, True), (4872, False), (4871, True)])
def test_the_band_of_a_fair_coin_is_2_576_standard_deviations(wins, beyond):
    toss = Prospects.of([(1, 200), (1, 0)])
    tosses = Counter(rounds=10_000, staked=10**6, paid=200 * wins, **{k: 10_000 * v for k, v in toss._asdict().items()})

    play = Play.of([tosses])

    assert (play.theoretical_return, play.luck, play.is_beyond_luck) == (1, Fraction("0.02576"), beyond)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"first": "1/2/2027"}, "Write the day like 2027-01-31"),
        ({"first": "2027-01-02", "last": "2027-01-01"}, "not after the last"),
        ({"first": "2001-01-01"}, "at most 366 days"),
    ],
)
def test_a_period_that_cannot_be_shown_says_why(staff, query, message):
    assert message in words(staff.get("/admin/statement/", query))
