from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from hilo.models import CardBatch, Status
from hilo.tasks import expire_stale_batches
from tests.support.backstage import configure, next_hilo, wallet_of
from tests.support.clients import ok, refusal

BET = "/api/game/hi_lo/bet"


def age(batch, **how_much):
    CardBatch.objects.filter(pk=batch["batch_id"]).update(ctime=timezone.now() - timedelta(**how_much))


def test_the_original_examples(player):
    next_hilo(player, "3", "K")

    batch = ok(player.post("/api/game/hi_lo/gen", raw=b""))
    reply = ok(player.post(BET, batch_id=batch["batch_id"], game_type=1, bet_amount=10000))

    assert batch.keys() >= {"batch_id", "first_card", "expires_at", "nonce", "server_seed_hash"}
    assert batch["odds"] == {"HI": "0.1", "LO": "4.3"}
    assert (reply["first_cards"], reply["second_cards"][1]) == (batch["first_card"], "K")
    assert reply["second_card"] == reply["second_cards"]
    assert reply.items() >= {"game_type": 1, "game_result": 1, "bet_amount": 10000, "reward_amount": 11000}.items()
    assert reply["balance"] == player.balance == 1_001_000
    assert reply["round_id"] == player.rounds()[0]["id"]


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("hi_lo_config", "partner_id bet_min bet_max odds"),
        ("hi_lo_card_batch", "first_card user_id"),
        (
            "hi_lo_game_record",
            "user_id partner_id hi_lo_batch_id first_card second_card game_type bet_amount result_type reward_amount",
        ),
    ],
)
def test_the_original_tables(server, table, columns):
    with connection.cursor() as cursor:
        found = {column.name for column in connection.introspection.get_table_description(cursor, table)}

    assert found >= {"id", "ctime", "mtime", "status", *columns.split()}


@pytest.mark.parametrize(("second", "result", "reward"), [("A", 1, 5300), ("4", 2, 0), ("3", 3, 1000)])
def test_a_win_a_loss_and_a_draw(player, second, result, reward):
    next_hilo(player, "3", second)

    reply = ok(player.bet(game_type=" lo "))

    assert (reply["game_type"], reply["game_result"], reply["reward_amount"]) == ("LO", result, reward)
    assert player.balance == 999_000 + reward


def test_the_config(player):
    config = ok(player.get("/api/game/hi_lo/config"))

    assert (config["bet_min"], config["bet_max"]) == (100, 1_000_000)
    assert config["odds"]["LO"] == ["9.7", "4.3", "2.5", "1.6", "1.1", "0.7", "0.5", "0.3", "0.1", "0.1", "0.1"]
    assert config["odds"]["HI"] == config["odds"]["LO"][::-1]


def test_a_bet_sent_again_gets_the_first_reply_whatever_has_happened_since(operator, player):
    batch = player.gen()
    first = ok(player.bet(batch, "hi", 1000))
    ok(player.bet())
    balance = player.balance
    assert refusal(player.bet(batch, "LO", 1000)) == (409, "BATCH_USED", "batch_id")
    assert refusal(player.bet(batch, "HI", 1001)) == (409, "BATCH_USED", "batch_id")
    age(batch, days=40)
    configure(operator, "hilo", status=2)
    ok(player.post("/api/fairness/seeds", client_seed="new"))
    ok(operator.post("/api/partner/blocks", player=player.id))

    assert ok(player.bet(batch, 1, "1e3")) == first
    assert player.balance == balance


def test_a_bad_stake_is_refused_by_name_and_leaves_the_batch_open(player):
    batch = player.gen()

    for stake in "0", "-1", "1e-37", "1e999", "NaN", "true", "9" * 40, "100.5", '"1_000"', "99", "1000001", "[100]":
        body = f'{{"batch_id": {batch["batch_id"]}, "game_type": "HI", "bet_amount": {stake}}}'
        assert refusal(player.post(BET, raw=body)) == (400, "INVALID_BET_AMOUNT", "bet_amount"), stake

    assert (player.balance, player.rounds()) == (1_000_000, [])
    assert ok(player.bet(batch, amount=100))["bet_amount"] == 100


@pytest.mark.parametrize("game_type", ["UP", 3, True, None, [], {}, ""])
def test_a_bad_guess_is_refused_by_name(player, game_type):
    assert refusal(player.bet(game_type=game_type)) == (400, "INVALID_PAYLOAD_SCHEMA", "game_type")


def test_another_players_batch_is_not_found_used_or_not(operator, player):
    batch, stranger = player.gen(), operator.player()

    assert refusal(stranger.bet(batch)) == (404, "NOT_FOUND", "batch_id")
    ok(player.bet(batch))
    assert refusal(stranger.bet(batch)) == (404, "NOT_FOUND", "batch_id")
    assert refusal(stranger.bet({"batch_id": 2**63 - 1})) == (404, "NOT_FOUND", "batch_id")


def test_a_stake_above_the_balance(operator):
    assert refusal(operator.player(balance=999).bet(amount=1000)) == (402, "INSUFFICIENT_FUNDS")


def test_odds_are_exact_and_a_win_of_nothing_is_refused(operator, player):
    configure(operator, "hilo", bet_min=1, odds=["0.29"] * 11)
    next_hilo(player, "3", "K")
    batch = player.gen()

    too_small = player.bet(batch, amount=3)

    assert refusal(too_small) == (400, "INVALID_BET_AMOUNT", "bet_amount")
    assert "0.004 FUN" in too_small.json()["message"]
    assert ok(player.bet(batch, amount=100))["reward_amount"] == 129


def test_a_bet_whose_win_would_not_fit_is_refused_even_if_it_would_lose(operator):
    player = operator.player(balance=10**15 - 50)
    next_hilo(player, "3", "2")

    assert refusal(player.bet(amount=1000)) == (400, "INVALID_BET_AMOUNT", "bet_amount")


def test_a_batch_lasts_ten_minutes(player):
    fresh, stale = player.gen(), player.gen()
    age(fresh, minutes=9)
    age(stale, minutes=10, seconds=1)

    assert refusal(player.bet(stale)) == (410, "BATCH_EXPIRED", "batch_id")
    ok(player.bet(fresh))


def test_changing_seeds_kills_an_open_batch(player):
    batch = player.gen()
    ok(player.post("/api/fairness/seeds", client_seed="now I can work it out"))

    assert refusal(player.bet(batch)) == (410, "BATCH_EXPIRED", "batch_id")


def test_new_odds_kill_an_open_batch_and_new_limits_bind_it(operator, player):
    batch = player.gen()

    configure(operator, "hilo", bet_max=500)
    assert refusal(player.bet(batch, amount=501)) == (400, "INVALID_BET_AMOUNT", "bet_amount")
    configure(operator, "hilo", odds=["2"] * 11)
    assert refusal(player.bet(batch, amount=500)) == (410, "BATCH_EXPIRED", "batch_id")


def test_a_game_that_is_off_deals_nothing(operator, player):
    batch = player.gen()
    configure(operator, "hilo", status=2)

    assert refusal(player.post("/api/game/hi_lo/gen")) == (403, "GAME_DISABLED")
    assert refusal(player.bet(batch)) == (403, "GAME_DISABLED")
    assert wallet_of(player).nonce == 1


def test_stale_batches_are_marked_and_then_forgotten_unless_they_were_played(player):
    fresh, stale, old, played = batches = [player.gen() for _ in range(4)]
    ok(player.bet(played))
    age(stale, minutes=11)
    age(old, days=31)
    age(played, days=31)

    expire_stale_batches()

    left = CardBatch.objects.filter(pk__in=[batch["batch_id"] for batch in batches]).values_list("pk", "status")
    assert dict(left) == {
        fresh["batch_id"]: Status.ACTIVE,
        stale["batch_id"]: Status.EXPIRED,
        played["batch_id"]: Status.USED,
    }
