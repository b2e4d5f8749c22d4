"""One casino is backed up in mid-play, plays on, is killed, and is restored. The tests look at what came back."""

import json
import os
import re
import shutil
import sqlite3
import stat
import subprocess
from types import SimpleNamespace

import httpx
import pytest
from django.core.management import CommandError, call_command

from cards.dealing import commitment
from casino.backups import draft_copy
from tests.support.clients import Caller, Gambler, Operator, ok, refusal
from tests.support.office import deal_a_hand
from tests.support.services import Casino, eventually, free_port, program
from tests.support.wallets import OwnWallet

DAMAGE = b"what a failing disk left" * 1000


class Embedded:
    def __init__(self, folder):
        self.file, self.home = folder / "backup", folder / "home"
        self.casino, self.restore = Casino({"CASINO_HOME": str(self.home)}), ["restore", self.file]

    def back_up(self):
        self.casino.manage("backup", self.file).check_returncode()

    def suffer(self):
        assert stat.S_IMODE(self.file.stat().st_mode) == 0o600
        assert set(self.file.parent.iterdir()) == {self.file, self.home}
        for log in self.home.glob("*.sqlite3-*"):
            log.unlink()
        shutil.copy(self.file, self.home / "casino.sqlite3")
        assert "is a backup" in self.casino.manage("serve", "--port", "0").stderr
        (self.home / "casino.sqlite3").write_bytes(DAMAGE)


class OnPostgres:
    def __init__(self, folder, url):
        self.file, self.url, self.restore = folder / "backup", url, ["after_restore"]
        self.casino = Casino({"CASINO_HOME": str(folder / "home"), "DATABASE_URL": url, "REDIS_URL": ""})

    def back_up(self):
        self._run("pg_dump", "--format=custom", "--file", self.file, self.url)

    def suffer(self):
        self._run("pg_restore", "--clean", "--single-transaction", "--dbname", self.url, self.file)

    def _run(self, name, *arguments):
        subprocess.run([program("initdb").parent / name, *arguments], check=True)


@pytest.fixture(scope="module")
def story(request, server, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("backups"), free_port()
    on_postgres = os.environ["DATABASE_URL"]
    site = OnPostgres(folder, request.getfixturevalue("postgres").new_database()) if on_postgres else Embedded(folder)
    with site.casino as casino:
        wallet_url = f"http://127.0.0.1:{port}/wallet"
        made = json.loads(casino.manage("create_partner", "Own", "--currency=USD", "--wallet-url", wallet_url).stdout)
        api = Operator(casino.url, made["api_key"], made["partner_id"], "USD")
        with OwnWallet(api, port, made["wallet_secret"]) as wallet:
            guest, other = (Gambler(casino.url, ok(Caller(casino.url).post("/api/guests"))["token"]) for _ in "ab")
            ok(guest.bet())
            balance, batch, unused = guest.balance, guest.gen(), guest.open_table()
            table, _ = deal_a_hand(guest, other, turn_seconds=120, bots=False)
            seeds = ok(guest.get("/api/fairness/seeds"))
            promised = {each: guest.watch(each).state()["nextSeedHash"] for each in (table, unused)}
            stayer, leaver, bettor = (wallet.player() for _ in "abc")
            tables = ok(stayer.get("/api/game/teen_patti/tables"))["results"]
            seats = [stayer.watch(tables[0]["id"]), leaver.watch(tables[1]["id"])]
            for seat in seats:
                seat.play("JOIN", buyIn=200)
            wallet.fail("debit", site.back_up)  # while the bet's debit waits for its answer
            bettor.bet()
            eventually(site.file.exists)
            ok(guest.bet(batch))
            seats[1].play("LEAVE")
            eventually(lambda: wallet.open_debits == 1)
            debits = [call["id"] for call in wallet.sent("debit")]
            beside_the_server = casino.manage(*site.restore)
            casino.kill()
            wallet.calls.clear()

            site.suffer()
            restored = casino.manage(*site.restore)
            assert restored.returncode == 0, restored.stderr
            casino.start()
            yield SimpleNamespace(**locals())
            assert casino.manage("audit").returncode == 0


def test_a_restore_refuses_beside_a_server_and_says_what_to_redo(story):
    assert "in use" in story.beside_the_server.stderr
    assert "Own must read its feed again from after=0" in story.restored.stdout


@pytest.mark.any_database
def test_a_restore_keeps_even_a_damaged_database_and_all_stays_private(story):
    assert [path.read_bytes() for path in story.site.home.glob("*.replaced-*")] == [DAMAGE]
    assert {stat.S_IMODE(path.stat().st_mode) for path in story.site.home.iterdir()} == {0o600}


def test_no_card_that_was_seen_is_dealt_again(story):
    guest, hashes = story.guest, ("server_seed_hash", "next_server_seed_hash")
    fresh = ok(guest.get("/api/fairness/seeds"))

    assert not {story.seeds[name] for name in hashes} & {fresh[name] for name in hashes}
    assert commitment(fresh["previous"]["server_seed"]) == story.seeds["server_seed_hash"]
    assert refusal(guest.bet(story.batch))[:2] == (410, "BATCH_EXPIRED")
    assert all(guest.watch(table).state()["nextSeedHash"] != was for table, was in story.promised.items())
    assert Caller(guest.url).get(story.stayer.launch_url).status_code == 410


def test_the_hand_is_called_off_and_its_table_deals_again(story):
    assert (story.guest.balance, story.other.balance) == (story.balance, 1_000_000)

    sockets = [story.guest.watch(story.table), story.other.watch(story.table)]
    for socket in sockets:
        socket.play("JOIN", buyIn=10)
    sockets[0].until(phase="betting")
    sockets[0].play("LEAVE")


def test_a_debit_that_was_open_waits_for_a_person(story):
    wallet, (still_open, *closed) = story.wallet, story.debits
    with httpx.Client(base_url=story.casino.url, trust_env=False, timeout=30) as staff:

        def submit(path, **form):
            form["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)"', staff.get(path).text)[1]
            assert staff.post(path, data=form).status_code == 302

        submit("/admin/login/", username="admin", password=story.casino.admin_password)
        assert staff.get("/admin/wallet/debit/").text.count("Held since a restore") == 3
        for debit in closed:
            submit(f"/admin/wallet/debit/{debit}/dismiss/")
        assert wallet.calls == []
        submit(f"/admin/wallet/debit/{still_open}/release/")

    eventually(lambda: wallet.open_debits == 0)
    assert [(kind, call["debit_id"]) for kind, call in wallet.calls] == [("credit", still_open)]
    assert wallet.balance_of(story.stayer) == wallet.balance_of(story.leaver) == 100_000


@pytest.mark.any_database
def test_a_cut_backup_is_refused_and_no_file_is_overwritten(story, tmp_path):
    (cut := tmp_path / "cut").write_bytes(story.site.file.read_bytes()[:20_000])

    with pytest.raises((CommandError, sqlite3.DatabaseError)), draft_copy(cut, tmp_path):
        pass
    with pytest.raises(CommandError, match="overwrites nothing"):
        call_command("backup", cut)
    assert list(tmp_path.iterdir()) == [cut]
