import hashlib
import json
import time
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from teenpatti import play
from teenpatti.models import Table
from teenpatti.rules.hand import Action
from tests.support.backstage import configure, run_out_the_clock, token_of, wallet_of
from tests.support.clients import ok
from wallet.books import open_books
from wallet.moves import play_all


def cards_in(socket):
    """Every card that this socket has ever been sent."""
    deck = [suit + face for suit in "DHSC" for face in "A23456789TJQK"]
    return {card for card in deck if any(f'"{card}"' in frame for frame in socket.frames)}


def test_what_players_type_cannot_pass_for_a_seat(operator):
    typed = '"player":1,"name":"आशा\\'
    player = operator.player(name=typed)
    socket, onlooker = player.watch(table := player.open_table()), operator.player().watch(table)

    first, repeat = (socket.act("JOIN", typed, buyIn=10, clientSeed=typed) for _ in range(2))

    assert first == repeat
    assert (first["data"]["nextClientSeed"], socket.me["name"]) == (typed, typed)
    seen = onlooker.until(lambda view: view["seats"])
    assert ([seat["name"] for seat in seen["seats"]], seen["you"], seen["nextClientSeed"]) == ([typed], None, None)


def test_a_hand_from_buy_in_to_cash_out(seat):
    first, second = seat(10, 10)
    assert first.player.balance == 990_000
    assert first.view.items() >= {"pot": "0.2", "stake": "0.1", "raise": {"min": "0.1", "max": "0.2"}}.items()
    assert first.view["nextActions"] == ["SEE", "RAISE", "FOLD", "SHOW"]
    assert (
        first.me.items() >= {"name": "Player 0", "bot": False, "chips": "9.9", "status": "blind", "cards": None}.items()
    )
    assert 0 < first.view["secondsLeft"] <= 25

    first.play("SEE")
    assert (len(first.me["cards"]), first.view["raise"]) == (3, {"min": "0.2", "max": "0.4"})
    first.play("RAISE", amount="0.4")
    ended = second.play("SHOW")

    (win,) = ended["winners"]
    assert (ended["phase"], win["amount"], len(ended["recordHash"])) == ("ended", "0.8", 64)
    assert [(seat["status"], len(seat["cards"])) for seat in ended["seats"]] == [("blind", 3), ("seen", 3)]
    assert first.until(phase="ended")["winners"] == [win]
    for socket, spent in (first, 500), (second, 300):
        won = 800 * (socket.view["you"] == win["seat"])
        assert socket.play("LEAVE")["you"] is None
        assert socket.player.balance == 1_000_000 - spent + won
        assert socket.player.rounds(game="teenpatti")[0].items() >= {"stake": spent, "payout": won}.items()


def test_a_card_reaches_only_those_who_may_see_it(operator, seat):
    first, second, third = seat(10, 10, 10)
    watcher = operator.player().watch(first.table)
    assert (watcher.state()["you"], watcher.view["nextActions"]) == (None, [])

    first.play("SEE")
    first.play("RAISE", amount="0.2")
    second.play("SEE")
    assert cards_in(second) == set(second.me["cards"])
    second.play("SIDESHOW")
    assert first.until(toAct=first.view["you"], asker=second.view["you"])["nextActions"] == ["ACCEPT", "DECLINE"]
    first.play("ACCEPT")
    third.play("FOLD")

    for socket in first, second, third, watcher:
        socket.until(phase="ended")
    assert cards_in(first) == cards_in(second) == {*first.me["cards"], *second.me["cards"]}
    assert cards_in(third) == cards_in(watcher) == set()
    assert third.player.rounds()[0]["cards"] == []


def test_refusals_come_in_the_stated_order(seat):
    first, second, _ = seat(10, 10, 10)
    turn = first.view["turn"]

    assert second.act("SHOW", turn=turn - 1)["code"] == "STALE_TURN"
    assert second.act("SHOW", turn=turn)["code"] == "NOT_YOUR_TURN"
    assert first.act("SHOW", turn=turn)["code"] == "INVALID_NEXT_ACTION"
    for amount in 0, -1, "0.099", "0.201", "0.1001", True, 10**40:
        reply = first.act("RAISE", turn=turn, amount=amount)
        assert (reply["code"], reply["field"]) == ("INVALID_BET_AMOUNT", "amount")
    assert first.state()["version"] == second.view["version"]


def test_a_double_click_on_chaal_is_one_bet(seat):
    first, _ = seat(10, 10)
    click = {"turn": first.view["turn"], "amount": "0.1"}

    played = first.act("RAISE", "click", **click)

    assert first.act("RAISE", **click)["code"] == "STALE_TURN"
    assert first.player.watch(first.table).act("RAISE", "click", **click) == played
    assert first.state()["pot"] == "0.3"


def test_a_change_goes_to_the_others_with_no_event_id_and_not_back_to_the_mover(seat):
    first, second = seat(10, 10)
    heard = len(first.unasked)

    version = first.play("RAISE", amount="0.1")["version"]

    assert (second.receive()["eventType"], second.unasked[-1]["data"]["version"]) == ("RoundUpdate", version)
    second.play("FOLD")
    first.until(phase="ended")
    assert len(first.unasked) == heard + 1


def test_leaving_or_dropping_out_of_turn_leaves_the_turn_where_it_was(seat):
    first, second, third, _ = seat(10, 10, 10, 10)
    before = first.view

    second.play("LEAVE")
    third.connection.close()

    after = first.state()
    assert (after["toAct"], after["turn"], after["pot"]) == (before["toAct"], before["turn"], "0.4")
    assert second.player.balance == 999_900


def test_a_missed_turn_folds_and_two_stand_the_player_up(seat):
    sleeper, other = seat(10, 10, turn_seconds=2, pause_seconds=0)

    folded = other.until(phase="ended")
    assert (folded["winners"], folded["actions"][-1]["timedOut"]) == ([{"seat": 0, "amount": "0.2"}], True)
    turn = other.until(phase="betting")["turn"]
    other.play("RAISE", turn=turn, amount="0.1")

    sleeper.until(you=None)
    assert sleeper.player.balance == 999_800


def test_an_all_in_who_leaves_is_still_paid(seat):
    short, second, third = seat(1, 10, 10, no_limit=True)
    short.play("RAISE", amount="0.9")

    assert short.play("LEAVE")["seats"][1].items() >= {"status": "allIn", "leaving": True}.items()
    second.play("RAISE", amount=2)
    assert third.play("RAISE", amount=2)["pots"] == [
        {"amount": "3", "seats": [1, 2, 0]},
        {"amount": "2.2", "seats": [2, 0]},
    ]
    second.play("FOLD")
    won = [win["amount"] for win in short.until(phase="ended")["winners"] if win["seat"] == 1]
    run_out_the_clock(short.table)

    short.until(you=None)
    assert (won, short.player.balance) in [(["3"], 1_002_000), (["1.5"], 1_000_500), ([], 999_000)]


def test_a_newcomer_and_added_chips_wait_for_the_next_hand(operator, seat):
    first, _ = seat(10, 10)
    late = operator.player().watch(first.table)

    late.play("JOIN", buyIn=5)
    first.play("JOIN", buyIn=3)

    assert (late.me["status"], first.me["chips"], first.me["addedChips"]) == ("waiting", "9.9", "3")
    first.play("FOLD")
    assert first.me["chips"] == "12.9"
    run_out_the_clock(first.table)
    late.until(lambda view: late.me["status"] == "blind")


def test_what_join_refuses(operator, seat):
    first, _ = seat(10, 10, seats=2)
    elsewhere = operator.player(balance=2000)
    socket = elsewhere.watch(elsewhere.open_table())

    assert operator.player().watch(first.table).act("JOIN", buyIn=10)["code"] == "TABLE_FULL"
    assert first.act("JOIN", buyIn=191)["code"] == "INVALID_AMOUNT"
    assert [socket.act("JOIN", buyIn=amount)["code"] for amount in ("0.999", "200.001", 0)] == ["INVALID_AMOUNT"] * 3
    assert socket.act("JOIN", buyIn="2.001")["code"] == "INSUFFICIENT_FUNDS"
    assert (socket.state()["seats"], elsewhere.balance) == ([], 2000)


def test_a_player_who_comes_back_has_the_same_seat_cards_and_clock(seat):
    first, _ = seat(10, 10)
    before = first.play("SEE")
    first.connection.close()

    after = first.player.watch(first.table).state()

    assert after | {"secondsLeft": 0} == before | {"secondsLeft": 0}
    assert after["secondsLeft"] <= before["secondsLeft"]


def test_a_hand_ends_under_the_config_that_it_began_with(operator, seat):
    configure(operator, "teenpatti", rake_percent=10)
    first, second = seat(10, 10)
    configure(operator, "teenpatti", rake_percent=50, status=2)

    ended = first.play("FOLD")

    assert (ended["rake"], ended["winners"][0]["amount"]) == ("0.02", "0.18")
    run_out_the_clock(first.table)
    second.until(phase="waiting", seats=[])
    assert (first.player.balance, second.player.balance) == (999_900, 1_000_080)
    assert first.act("JOIN", buyIn=10)["code"] == "GAME_DISABLED"


def test_a_blocked_player_cannot_bet_is_not_dealt_in_and_gets_their_chips(operator, seat):
    first, _ = seat(10, 10)
    ok(operator.post("/api/partner/blocks", player=first.player.id))

    assert first.act("RAISE", amount="0.1")["code"] == "PLAYER_BLOCKED"
    first.play("FOLD")
    run_out_the_clock(first.table)

    first.until(you=None)
    assert first.player.balance == 999_900


def test_the_deck_follows_from_a_seed_committed_a_hand_ahead_and_the_players_own(anyone, seat):
    first, second = seat(10, 10, reveal_after_seconds=0, variant="joker")
    promised = first.view["nextSeedHash"]
    first.play("SEED", clientSeed="one")
    second.play("SEED", clientSeed="zero")
    first.play("FOLD")
    run_out_the_clock(first.table)
    second.until(seedHash=promised)

    shown = second.play("SHOW")

    hand = ok(second.player.get(f"/api/game/teen_patti/hands/{second.hand_id}"))
    assert hashlib.sha256(hand["server_seed"].encode()).hexdigest() == promised
    seeds = {"server_seed": hand["server_seed"], "client_seed": "zero|one", "nonce": 2}
    deck = ok(anyone.post("/api/fairness/verify", game="teenpatti", **seeds))["cards"]
    assert ([seat["cards"] for seat in shown["seats"]], shown["joker"]) == ([deck[0:6:2], deck[1:6:2]], deck[6])


def test_a_socket_that_missed_the_news_is_caught_up_and_still_sees_the_hand_end(seat):
    first, second = seat(10, 10)
    digest, table = token_of(first.player).get().digest, UUID(first.table)

    with transaction.atomic():  # This process runs no server, so it sends no news.
        play_all([(digest, play.Act(table, Action.FOLD, first.view["turn"])), (digest, play.Leave(table))])

    ending, latest = second.receive()["data"], second.receive()["data"]
    assert (ending["phase"], len(ending["seats"]), ending["winners"]) == ("ended", 2, [{"seat": 0, "amount": "0.2"}])
    assert (latest["version"], len(latest["seats"])) == (ending["version"] + 1, 1)


def test_a_wait_for_a_lock_comes_out_of_nobodys_turn(postgres, seat):
    first, _ = seat(10, 10)

    with open_books() as books:
        books.lock([wallet_of(first.player).pk])
        click = {"eventType": "RoundAction", "action": "RAISE", "data": {"turn": first.view["turn"], "amount": "0.1"}}
        first.connection.send(json.dumps(click | {"eventId": "waits"}))
        time.sleep(0.5)
        released_at = timezone.now()

    first.until(pot="0.3")
    assert Table.objects.get(pk=first.table).wake_at >= released_at + timedelta(seconds=25)


def test_the_view_tells_a_bet_that_came_back_from_a_win(seat):
    short, deep = seat(1, 10, no_limit=True)
    short.play("RAISE", amount="0.9")

    ended = deep.play("RAISE", amount=5)

    paid = {win["seat"]: win["amount"] for win in ended["winners"]}
    assert (paid[deep.view["you"]], ended["returnedTo"]) in [("4.1", [0]), ("6.1", []), ("5.1", [])]
