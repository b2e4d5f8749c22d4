from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.backstage import lose_next, next_coup, next_hilo, play_at, set_partner, wallet_of
from tests.support.clients import at_once, ok, refusal

LIMIT_REACHED = (403, "PLAYER_LIMIT_REACHED")


def limit(player, measure, amount, period="day"):
    return ok(player.post("/api/player/limits", measure=measure, period=period, amount=amount))["results"]


def left(player):
    return [each["left"] for each in ok(player.get("/api/player/limits"))["results"]]


def test_32_bets_at_once_cannot_pass_a_loss_limit(player):
    batches = []
    for _ in range(32):
        next_hilo(player, "Q", "2")
        batches.append(player.gen())
    limit(player, "loss", 3500)

    replies = at_once([lambda batch=batch: player.bet(batch, "HI", 1000) for batch in batches])

    assert Counter(reply.json().get("code") for reply in replies) == {None: 3, "PLAYER_LIMIT_REACHED": 29}
    assert player.balance == 997_000


@pytest.mark.parametrize("period", ["day", "week", "month"])
def test_a_new_limit_counts_what_the_period_has_seen(player, period):
    play_at(player, timezone.now() - timedelta(days=32), stake=5000)
    lose_next(player)
    ok(player.bet(amount=2000))

    assert limit(player, "loss", 2500, period)[0]["left"] == 500
    refused = player.bet(amount=501)
    assert refusal(refused) == LIMIT_REACHED
    assert refused.json()["message"].endswith("loss limit: you set 2.5 FUN, and 0.5 FUN is left.")
    ok(player.bet(amount=500))


def test_wins_give_room_under_a_loss_limit_but_not_under_a_stake_limit(player):
    limit(player, "loss", 5000)
    limit(player, "stake", 5000)
    next_coup(player, "player")

    player.baccarat().play("Bet", playerBetAmount=2)

    assert left(player) == [7000, 3000]


def test_a_looser_limit_is_pending_and_the_old_one_holds(player):
    limit(player, "stake", 500)

    (asked,) = limit(player, "stake", None)

    assert (asked["amount"], asked["pending"]["amount"]) == (500, None)
    assert timedelta(hours=23) < datetime.fromisoformat(asked["pending"]["at"]) - timezone.now() <= timedelta(hours=24)
    assert refusal(player.bet(amount=501)) == LIMIT_REACHED


def test_a_limit_resets_at_the_partners_midnight(operator, player):
    set_partner(operator, time_zone="Asia/Kolkata")

    assert limit(player, "loss", 1)[0]["resets_at"].endswith("T00:00:00+05:30")


def test_autobet_stops_before_a_limit(player):
    limit(player, "stake", 2500)
    socket = player.baccarat()

    socket.play("Autobet", playerBetAmount=1)

    assert socket.play("NewBet")["stopReason"] == "betLimit"
    assert socket.act("Bet", playerBetAmount=1)["code"] == "PLAYER_LIMIT_REACHED"


@pytest.mark.parametrize("measure", ["loss", "stake"])
def test_a_buy_in_counts_until_it_is_cashed_out(player, measure):
    socket = player.watch(player.open_table())
    socket.play("JOIN", buyIn=2)
    limit(player, measure, 3000)

    assert socket.act("JOIN", buyIn="1.001")["code"] == "PLAYER_LIMIT_REACHED"
    socket.play("JOIN", buyIn=1)
    assert refusal(player.bet(amount=100)) == LIMIT_REACHED
    socket.play("LEAVE")
    assert left(player) == [3000]


def test_what_is_lost_at_a_table_stays_counted(operator, player):
    limit(player, "loss", 3000)
    table = player.open_table()
    mine, theirs = player.watch(table), operator.player().watch(table)
    for socket in mine, theirs:
        socket.play("JOIN", buyIn=2)
    mine.until(phase="betting")

    mine.play("LEAVE")

    assert [each["left"] for each in limit(player, "loss", 3000, "week")] == [2900, 2900]


def test_a_limit_below_the_chips_on_the_table_stands_the_player_up(operator, player):
    table = player.open_table()
    mine = player.watch(table)
    mine.play("JOIN", buyIn=5)
    limit(player, "loss", 1000)

    operator.player().watch(table).play("JOIN", buyIn=5)

    mine.until(you=None)
    assert player.balance == 1_000_000


def test_a_break_stops_open_sockets_but_not_leaving_or_withdrawing(operator, player):
    baccarat, table = player.baccarat(), player.watch(player.open_table())
    table.play("JOIN", buyIn=5)

    ok(player.post("/api/player/exclusion", days=1))

    assert baccarat.act("Bet", playerBetAmount=1)["code"] == table.act("JOIN", buyIn=1)["code"] == "PLAYER_BLOCKED"
    assert refusal(player.post("/api/game/hi_lo/gen")) == (403, "PLAYER_BLOCKED")
    table.play("LEAVE")
    assert ok(operator.withdraw(player.id, 1_000_000))["balance"] == 0


def test_a_break_can_grow_but_not_shrink(player):
    week = ok(player.post("/api/player/exclusion", days=7))

    assert ok(player.post("/api/player/exclusion", days=1)) == ok(player.get("/api/player/exclusion")) == week
    assert ok(player.post("/api/player/exclusion", permanent=True))["until"].startswith("9999")
    assert "for good" in player.post("/api/game/hi_lo/gen").json()["message"]


@pytest.mark.parametrize("body", [{}, {"days": 0}, {"days": 1, "permanent": True}, {"days": 10**9}])
def test_nobody_is_excluded_by_a_slip(player, body):
    assert refusal(player.post("/api/player/exclusion", **body)) == (400, "INVALID_PAYLOAD_SCHEMA", "days")
    assert ok(player.get("/api/player/exclusion")) == {"until": None}


def test_a_limit_is_not_taken_away_by_a_missing_amount(player):
    assert refusal(player.post("/api/player/limits", measure="loss", period="day"))[2] == "amount"


def test_the_reminder_counts_from_the_last_half_hour_of_rest(player):
    now = datetime.now(UTC)
    for minutes_ago in 100, 65, 40, 15:
        play_at(player, now - timedelta(minutes=minutes_ago), stake=1000)

    spell = ok(player.post("/api/player/reminder", every_minutes=15))

    assert spell.items() >= {"every_minutes": 15, "rounds": 3, "staked": 3000, "paid": 0, "net": -3000}.items()
    assert spell["seconds"] // 60 == 65


def test_a_partner_sets_a_least_time_for_a_round_across_games(operator, player):
    set_partner(operator, least_round_ms=30_000)
    batch, socket = player.gen(), player.baccarat()
    first = ok(player.bet(batch))

    hurried = player.bet()

    assert refusal(hurried) == (429, "RATE_LIMITED")
    assert 1 < int(hurried.headers["Retry-After"]) <= 30
    assert 1000 < socket.act("Bet", playerBetAmount=1)["retry_after_ms"] <= 30_000
    assert ok(player.bet(batch)) == first


def test_the_least_time_passes(operator, player):
    set_partner(operator, least_round_ms=30_000)
    play_at(player, timezone.now() - timedelta(seconds=30), stake=1000)

    assert wallet_of(player).safeguards
    ok(player.bet())


def test_the_least_time_also_spaces_hands(operator, player):
    table = player.open_table(pause_seconds=0)
    player.watch(table).play("JOIN", buyIn=5)
    set_partner(operator, least_round_ms=29_500)

    assert operator.player().watch(table).play("JOIN", buyIn=5)["secondsLeft"] > 20


def test_a_partner_switches_autobet_off(operator, player):
    set_partner(operator, autobet_allowed=False)

    assert player.baccarat().act("Autobet", playerBetAmount=1)["code"] == "GAME_DISABLED"
