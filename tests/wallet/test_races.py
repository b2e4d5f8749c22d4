"""Requests that arrive together, at a running server."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from core.batcher import commit
from hilo.play import ShowCard
from tests.support.backstage import next_coup, token_of, wallet_of
from tests.support.clients import Gambler, at_once, new_id, ok
from wallet import moves
from wallet.accounts import SESSIONS
from wallet.books import open_books
from wallet.models import Transfer


def codes(responses):
    return Counter(response.json().get("code", "played") for response in responses)


def test_32_bets_from_a_player_who_can_afford_one_play_one(operator):
    player = operator.player(balance=1000)
    tokens = [player, Gambler(player.url, ok(operator.session(player.id))["token"])]
    sockets = [tokens[n % 2].baccarat() for n in range(32)]
    next_coup(player, "banker")

    replies = at_once([lambda socket=socket: socket.act("Bet", playerBetAmount=1) for socket in sockets])

    assert Counter(reply.get("code", "played") for reply in replies) == {"played": 1, "INSUFFICIENT_FUNDS": 31}
    assert player.balance == 0


def test_one_balance_is_spent_once_across_games_tables_and_withdrawals(operator):
    player = operator.player(balance=1000)
    sockets, seats = [player.baccarat() for _ in range(8)], [player.watch(player.open_table()) for _ in range(8)]
    next_coup(player, "banker")

    replies = at_once(
        [lambda socket=socket: socket.act("Bet", playerBetAmount=1) for socket in sockets]
        + [lambda seat=seat: seat.act("JOIN", buyIn=1) for seat in seats]
        + [lambda: operator.withdraw(player.id, 1000).json()] * 8
    )

    assert Counter(reply.get("code", "played") for reply in replies) == {"played": 1, "INSUFFICIENT_FUNDS": 23}


def test_different_bets_on_one_batch_play_one(player):
    batch = player.gen()

    responses = at_once([lambda n=n: player.bet(batch, amount=100 + n) for n in range(16)])

    assert codes(responses) == {"played": 1, "BATCH_USED": 15}
    assert len(player.rounds()) == 1


def test_copies_of_one_request_are_played_once_and_all_get_its_reply(operator, player):
    batch, sockets = player.gen(), [player.baccarat() for _ in range(12)]

    bets = at_once([lambda: ok(player.bet(batch))] * 12)
    events = at_once([lambda socket=socket: socket.act("Bet", "same", tieBetAmount=1) for socket in sockets])
    deposits = at_once([lambda: ok(operator.deposit(player.id, 7, "same"))] * 12)

    for replies in bets, events, deposits:
        assert replies == replies[:1] * 12
    assert player.balance == 1_000_007 + sum(played["payout"] - played["stake"] for played in player.rounds())
    assert len(player.rounds()) == 2


def test_one_transfer_id_for_different_players_pays_one(operator):
    players = [operator.player(balance=0) for _ in range(8)]

    responses = at_once([lambda player=player: operator.deposit(player.id, 5, "same") for player in players])

    assert codes(responses) == {"played": 1, "ID_REUSED": 7}


def test_first_sessions_at_once_make_one_player(operator):
    assert codes(at_once([lambda: operator.session("newcomer")] * 8)) == {"played": 8}


def test_no_nonce_is_used_twice_while_seeds_change(player):
    sockets = [player.baccarat() for _ in range(8)]

    at_once(
        [lambda socket=socket: [socket.play("Bet") for _ in range(6)] for socket in sockets]
        + [lambda: ok(player.post("/api/fairness/seeds", client_seed=new_id()))] * 4
    )

    assert len({(played["server_seed_hash"], played["nonce"]) for played in player.rounds()}) == 48


def test_a_full_table_seats_no_more(operator, player):
    table = player.open_table(seats=3, pause_seconds=30)
    sockets = [operator.player().watch(table) for _ in range(10)]

    replies = at_once([lambda socket=socket: socket.act("JOIN", buyIn=10) for socket in sockets])

    assert Counter(reply.get("code", "played") for reply in replies) == {"played": 3, "TABLE_FULL": 7}
    assert sum(socket.player.balance for socket in sockets) == 9_970_000


def test_the_feed_does_not_skip_an_entry_that_commits_late(postgres, operator):
    slow, quick = operator.player(balance=0), operator.player(balance=0)
    player_id = wallet_of(slow).pk

    with open_books() as books:
        order = Transfer.objects.create(partner_id=operator.id, external_id="slow", player_id=player_id, amount=1)
        books.transfer(books.lock([player_id])[player_id], order)
        books.flush()
        books.flush = lambda: None
        ok(operator.deposit(quick.id, 1, "quick"))
        first = ok(operator.get("/api/partner/entries"))

    pages = first, ok(operator.get(first["next"]))
    assert [[entry["transfer_id"] for entry in page["results"]] for page in pages] == [["quick"], ["slow"]]


@pytest.mark.parametrize(("locked", "nonces"), [(True, [0, 1]), (False, [0, 0])])
def test_it_is_the_players_lock_that_keeps_two_processes_apart(postgres, player, monkeypatch, locked, nonces):
    both_have_read, digest = Barrier(2), token_of(player).get().digest
    if not locked:
        monkeypatch.setattr("wallet.ledger.LOCKED_SESSIONS", SESSIONS)

    class Dawdle(ShowCard):
        def play(self, books, account):
            with suppress(BrokenBarrierError):
                both_have_read.wait(1 if locked else 20)
            return super().play(books, account)

    def process(_):
        (shown,) = commit(moves.play_all, [(digest, Dawdle())])
        connection.close()
        return shown.batch.nonce

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(process, range(2))) == nonces
