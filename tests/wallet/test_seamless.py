import asyncio
import contextlib
import re
import socket
import threading
import uuid
from collections import Counter
from datetime import timedelta

import httpx
import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook

from partners.models import Partner
from teenpatti.models import Table
from tests.support.backstage import lose_next, next_coup, signed_in, token_of, undone, wallet_of
from tests.support.clients import at_once, new_id, ok, refusal
from tests.support.office import do, exported, report, url, words
from tests.support.services import Casino, eventually
from wallet.audit import first_fault
from wallet.books import Books
from wallet.models import Debit
from wallet.seamless.ledger import DebitWanted
from wallet.seamless.lines import Line
from wallet.seamless.outbox import hurry

UNAVAILABLE = (503, "WALLET_UNAVAILABLE")


@pytest.fixture
def player(own_wallet):
    return own_wallet.player()


def settled(own_wallet):
    """Waits until nothing is owed, without waiting out the pauses between tries."""

    def nothing_is_due():
        hurry(due := Debit.objects.filter(partner=own_wallet.api.id, due_at__isnull=False))
        return not due.exists()

    return eventually(nothing_is_due) and own_wallet.open_debits == 0


def test_a_bet_is_a_debit_and_a_credit_and_the_balance_here_rests_at_zero(own_wallet, player):
    next_coup(player, "player")

    reply = player.baccarat().act("Bet", playerBetAmount=10)

    (debit,), (credit,) = own_wallet.sent("debit"), own_wallet.sent("credit")
    about = {"player": player.id, "currency": "USD", "round_id": reply["roundId"], "game": "baccarat"}
    assert debit == about | {"id": debit["id"], "amount": 1000}
    assert credit == about | {"id": credit["id"], "debit_id": debit["id"], "amount": 2000}
    assert (reply["data"]["balance"], player.balance, own_wallet.balance_of(player)) == ("1010", 101_000, 101_000)
    feed = ok(own_wallet.api.get("/api/partner/entries"))["results"]
    assert [(entry["kind"], entry["balance"], entry["transfer_id"]) for entry in feed] == [
        ("deposit", 1000, debit["id"]),
        ("bet", 0, None),
        ("reward", 2000, None),
        ("withdrawal", 0, credit["id"]),
    ]
    staff = signed_in(own_wallet.api.id)
    assert report(staff).context["whole"].revenue == -1000
    assert exported(staff, "statement")[-1]["closing_balances"] == "0"


def test_a_loss_is_closed_by_a_credit_of_nothing(own_wallet, player):
    lose_next(player)

    assert ok(player.bet())["balance"] == 99_000
    assert [credit["amount"] for credit in own_wallet.sent("credit")] == [0]


def test_the_balance_is_the_partners_and_cannot_be_changed_from_here(own_wallet, player):
    api = own_wallet.api

    assert ok(api.get("/api/partner/balance", player=player.id))["balance"] == 100_000
    assert player.baccarat().ask(eventType="GetBalance")["data"]["balance"] == 1000
    assert refusal(api.deposit(player.id, 1)) == refusal(api.withdraw(player.id, 1)) == (403, "GAME_DISABLED")
    own_wallet.fail("balance", "500")
    assert refusal(player.get("/api/player")) == UNAVAILABLE


def test_a_bet_is_checked_before_its_debit(own_wallet, player):
    ok(player.post("/api/player/limits", measure="loss", period="day", amount=500))

    assert refusal(player.bet(amount=1))[1] == "INVALID_BET_AMOUNT"
    assert refusal(player.bet(amount=501))[1] == "PLAYER_LIMIT_REACHED"
    assert own_wallet.sent("debit") == []


def test_402_and_403_are_final(own_wallet, player):
    assert refusal(player.bet(amount=100_001)) == (402, "INSUFFICIENT_FUNDS")
    own_wallet.wallet.one("UPDATE players SET blocked = 1")
    assert refusal(player.bet()) == (403, "PLAYER_BLOCKED")

    assert settled(own_wallet)
    assert [kind for kind, _ in own_wallet.calls] == ["debit", "debit"]


def test_a_second_answer_to_one_call_does_not_pass_for_the_answer_to_the_next(own_wallet, player):
    penniless = own_wallet.player(balance=0)
    mine, theirs = player.gen(), penniless.gen()
    own_wallet.fail("credit", "twice")
    ok(player.bet(mine))
    assert own_wallet.answered_twice.wait(20)

    assert refusal(penniless.bet(theirs)) == (402, "INSUFFICIENT_FUNDS")


@pytest.mark.parametrize("fault", ["500", "applied, 500", "applied, rubbish", "applied, drop", "redirect"])
def test_any_other_answer_is_rolled_back_and_a_retry_is_a_new_debit(own_wallet, player, fault):
    lose_next(player)
    batch = player.gen()
    own_wallet.fail("debit", fault)

    assert refusal(player.bet(batch)) == UNAVAILABLE

    assert eventually(lambda: own_wallet.sent("rollback")) and settled(own_wallet)
    assert (own_wallet.balance_of(player), player.rounds()) == (100_000, [])
    assert ok(player.bet(batch))["balance"] == 99_000
    assert len({debit["id"] for debit in own_wallet.sent("debit")}) == 2


def test_a_hanging_wallet_holds_up_nobody_else(own_wallet, new_own_wallet, operator):
    """The others' bets are all answered while forty debits are still out."""
    stuck = [own_wallet.player() for _ in range(40)]
    batches, others = [player.gen() for player in stuck], [operator.player(), new_own_wallet().player()]
    own_wallet.fault, own_wallet.late_seconds = lambda kind, call: "late" if kind == "debit" else None, 60
    replies = []
    bets = [lambda pair=pair: replies.append(pair[0].bet(pair[1])) for pair in zip(stuck, batches, strict=True)]
    betting = threading.Thread(target=at_once, args=[bets])
    betting.start()
    eventually(lambda: len(own_wallet.sent("debit")) >= 32)

    for other in others:
        ok(other.bet())
        assert other.rounds()

    assert replies == []
    betting.join()
    assert set(map(refusal, replies)) == {UNAVAILABLE}
    assert settled(own_wallet)
    own_wallet.released.set()  # The debits arrive after their rollbacks.
    assert {own_wallet.balance_of(player) for player in stuck} == {100_000}


def test_a_credit_is_sent_again_under_one_id_even_after_the_token_has_lapsed(own_wallet, player):
    own_wallet.fail("credit", "500", "rubbish", "applied, 500")
    next_coup(player, "player")

    assert player.baccarat().play("Bet", playerBetAmount=10)["balance"] == "1010"
    token_of(player).delete()

    assert settled(own_wallet)
    assert list(Counter(credit["id"] for credit in own_wallet.sent("credit")).values()) == [4]
    assert (own_wallet.balance_of(player), own_wallet.sent("rollback")) == (101_000, [])


def test_one_bet_sent_many_times_at_once_is_paid_for_once(own_wallet, player):
    batch = player.gen()

    first, *others = map(ok, at_once([lambda: player.bet(batch)] * 8))

    assert others == [first] * 7
    assert settled(own_wallet)
    assert (own_wallet.balance_of(player), len(own_wallet.sent("credit"))) == (first["balance"], 1)


def test_a_player_who_is_blocked_while_the_debit_is_out_gets_it_back(own_wallet, player):
    own_wallet.fail("debit", lambda: own_wallet.api.post("/api/partner/blocks", player=player.id))

    assert refusal(player.bet()) == (403, "PLAYER_BLOCKED")
    assert settled(own_wallet)
    assert own_wallet.balance_of(player) == 100_000


def test_autobet_stops_when_the_partners_balance_runs_out(own_wallet):
    player = own_wallet.player(balance=1500)
    next_coup(player, "banker")

    assert player.baccarat().play("Autobet", playerBetAmount=10)["stopReason"] == "insufficientFunds"


def test_each_buy_in_is_a_debit_and_the_cash_out_closes_them_all(own_wallet, player):
    other = own_wallet.player()
    table = ok(player.post("/api/game/teen_patti/quick_join", boot=100))["id"]
    mine, theirs = player.watch(table), other.watch(table)
    mine.play("JOIN", buyIn=10)
    assert mine.play("JOIN", buyIn=5)["balance"] == "985"
    theirs.play("JOIN", buyIn=10)
    assert own_wallet.open_debits == 3

    assert mine.play("LEAVE")["balance"] == "1000"
    do(signed_in(), Table.objects.get(pk=table), "close")

    assert settled(own_wallet)
    assert sorted(credit["amount"] for credit in own_wallet.sent("credit")) == [0, 1000, 1500]


def test_two_cash_outs_in_one_transaction_each_close_their_own_debit(own_wallet, player):
    """As when a player leaves with nothing, sits down again and leaves, all in one batch."""
    mine, table = wallet_of(player).pk, uuid.uuid4()

    with undone():
        books = Books()
        account = books.lock([mine])[mine]
        for chips in 0, 5000:
            with pytest.raises(DebitWanted) as wanted:
                books.buy_in(account, 1000, "teenpatti", table, largest_win=0, field="buyIn")
            wanted.value.debit.save()
            with books.funded_by(wanted.value.debit, 0):
                books.buy_in(account, 1000, "teenpatti", table, largest_win=0, field="buyIn")
            books.cash_out(account, chips, "teenpatti", table)

    assert [debit.closing_amount for debit in books.owed] == [0, 5000]
    assert len({debit.pk for debit in books.owed}) == 2


def test_a_name_server_that_hangs_delays_only_its_own_partner(own_wallet, player, monkeypatch):
    look_up, released = socket.getaddrinfo, threading.Event()

    def slowly(host, *args, **options):
        if host == "wallet.test":
            released.wait(30)
            raise socket.gaierror
        return look_up(host, *args, **options)

    async def ask_both():
        stuck, other = Line(), Line()
        waiting = [asyncio.create_task(stuck.post("http://wallet.test/", {}, b"")) for _ in range(40)]
        await asyncio.sleep(0)
        status, _ = await other.post(f"http://localhost:{own_wallet.port}/wallet/balance", {}, b"{}")
        done = [task for task in waiting if task.done()]
        released.set()
        await asyncio.gather(*waiting, return_exceptions=True)
        await asyncio.gather(stuck.close(), other.close())
        return status, done

    monkeypatch.setattr(socket, "getaddrinfo", slowly)

    assert at_once([lambda: asyncio.run(ask_both())]) == [(401, [])]


STEPS = {
    "before the debit arrives": ("debit", False),
    "before the debit's answer": ("debit", True),
    "before the credit arrives": ("credit", False),
    "before the credit's answer": ("credit", True),
    "before the rollback's answer": ("rollback", True),
}


@pytest.mark.parametrize("step", STEPS)
def test_a_server_that_is_killed_between_two_steps_is_finished_by_another(own_wallet, player, step):
    kind, applied = STEPS[step]
    lose_next(player)
    batch = player.gen()
    with Casino() as doomed:

        def fault(its_kind, call):
            if its_kind != kind:
                return "applied, 500" if kind == "rollback" else None
            own_wallet.fault = lambda kind, call: None
            return doomed.kill if applied else doomed.kill() or "drop"

        own_wallet.fault = fault
        with contextlib.suppress(httpx.TransportError):
            player.via(doomed.url).bet(batch)
        eventually(lambda: doomed.process.poll())

    assert settled(own_wallet)
    assert (own_wallet.balance_of(player), len(player.rounds())) == ((99_000, 1) if kind == "credit" else (100_000, 0))
    assert ok(player.bet(batch))["balance"] == own_wallet.balance_of(player) == 99_000


def test_the_back_office_lists_what_is_owed_and_retries_it(own_wallet, player):
    own_wallet.fault, staff = lambda kind, call: "500" if kind == "credit" else None, signed_in(own_wallet.api.id)
    ok(player.bet())
    owed = Debit.objects.filter(partner=own_wallet.api.id)
    eventually(lambda: owed.filter(tries__gt=0).update(due_at=timezone.now() + timedelta(days=1)))
    assert "Owed 1 Answered 500" in words(staff.get(url(Debit, "changelist")))
    assert "still owed a call" in words(do(staff, wallet_of(player).player, "erase"))
    assert re.search("A credit of .* for a debit of", words(staff.get(url(Debit, "retry", owed.get().pk))))
    own_wallet.fault = lambda kind, call: None

    do(staff, owed.get(), "retry")

    eventually(lambda: "Answered 500" not in words(staff.get(url(Debit, "changelist"))))
    assert own_wallet.open_debits == 0
    found = staff.get(url(Debit, "changelist"), {"q": own_wallet.sent("credit")[0]["id"]})
    assert "Closed 1 Answered 500" in words(found)


def test_a_retry_passes_over_a_call_that_is_locked(postgres, own_wallet, player):
    """Waiting for it while holding the others could deadlock with the server that has it."""
    own_wallet.fault, owed = lambda kind, call: "500" if kind == "credit" else None, Debit.owed_to(own_wallet.api.id)
    ok(player.bet())
    ok(player.bet())
    eventually(lambda: owed.filter(tries__gt=0).count() == 2)
    for debit in owed:
        owed.filter(pk=debit.pk).update(due_at=timezone.now() + timedelta(days=1))

    with transaction.atomic():
        owed.select_for_update().first()
        assert at_once([lambda: hurry(owed)]) == [1]

    own_wallet.fault = lambda kind, call: None
    assert settled(own_wallet)


def test_the_audit_names_a_debit_that_disagrees_with_the_ledger(own_wallet, player):
    ok(player.bet())
    assert settled(own_wallet)
    debit = Debit.objects.get(partner=own_wallet.api.id)

    with undone():
        Debit.objects.filter(pk=debit.pk).update(closing_amount=debit.closing_amount + 1)
        assert first_fault() == f"{debit}: its transfers are not what its wallet was told."


@pytest.mark.parametrize(
    "address",
    ["http://casino.example/w", "ftp://127.0.0.1/", "https://a:b@casino.example", "https://casino.example/?a"],
)
def test_a_wallet_url_is_plain_https_or_loopback(server, address):
    with pytest.raises(ValidationError, match="wallet URL"):
        Partner(name=new_id(), wallet_url=address).full_clean()


def test_only_a_superuser_sets_the_url_and_not_once_there_are_players(operator):
    form = {"name": new_id(), "accent": "#ffcc00", "time_zone": "UTC", "currencies": "FUN"}
    form |= {"wallet_url": "https://casino.example/wallet"}
    operator.player()

    assert signed_in(operator.id).post(url(Partner, "change", operator.id), form).status_code == 302
    assert "cannot change once there are players" in signed_in().post(url(Partner, "change", operator.id), form).text
    assert Partner.objects.get(pk=operator.id).wallet_url == ""


def test_a_new_secret_is_shown_once_and_signs_the_next_call(own_wallet, player):
    partner = Partner.objects.get(pk=own_wallet.api.id)

    shown = re.search(r'class="secret">(\S+)<', do(signed_in(partner.pk), partner, "renew_wallet_secret").text)[1]

    assert refusal(player.get("/api/player")) == UNAVAILABLE
    own_wallet.site.signatures = Webhook(shown)
    assert player.balance == 100_000
