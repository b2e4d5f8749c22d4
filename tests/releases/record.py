"""Makes the dump of a release: `pytest tests/releases/record.py`. Run it once, when a release changes what is stored.

The dump's seeds, keys and password guard nothing, and are there for the test to use.
"""

import gzip
import json
import os
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

from django.contrib.auth.models import User
from django.utils import timezone

from partners.models import Staff, Token
from tests.support.backstage import configure, signed_in, wallet_of
from tests.support.clients import new_id, ok
from tests.support.office import deal_a_hand, do, exported, play_everything, report
from tests.support.services import ROOT, eventually
from wallet.models import Debit

PASSWORD = "the password of a dump"


def test_record(server, operator, own_wallet):
    path = (
        Path(__file__).parent / f"{tomllib.loads((ROOT / 'pyproject.toml').read_text())['project']['version']}.json.gz"
    )
    assert not path.exists(), "A release's dump is never made again."
    configure(operator, "teenpatti", rake_percent=5)
    staff, player, excluded, erased = signed_in(operator.id), *(operator.player(name="आशा") for _ in range(3))
    owner = Staff.objects.get(partner=operator.id).user
    owner.set_password(PASSWORD)
    for someone in erased, excluded:
        ok(someone.bet())
        ok(someone.post("/api/player/exclusion", permanent=True))
    do(staff, wallet_of(erased).player, "erase")
    do(staff, wallet_of(player).player, "correct", ticket=new_id(), sign=1, amount=1, reason="Goodwill")
    ok(player.post("/api/player/limits", measure="loss", period="month", amount=900_000))
    ok(operator.deposit(player.id, 5, "once"))
    other = operator.player()
    other.watch(play_everything(player, other)).play("LEAVE")
    ok(player.post("/api/fairness/seeds", client_seed="chosen"))
    bet = ok(player.bet(batch := player.gen()))
    autobet = player.baccarat().act("Autobet", "once", playerBetAmount=1)
    table, (mine, _) = deal_a_hand(player, operator.player(), turn_seconds=120)
    ok((seamless := own_wallet.player()).bet())
    own_wallet.fault = lambda kind, call: "500" if kind == "credit" else None
    ok(seamless.bet())
    eventually(Debit.objects.filter(tries__gt=0).exists)
    report(staff)
    facts = {
        "key": operator.token,
        "players": {"player": player.id, "excluded": excluded.id, "erased": erased.id},
        "balance": player.balance,
        "rounds": player.rounds(),
        "feed": ok(operator.get("/api/partner/entries"))["results"],
        "limit": ok(player.get("/api/player/limits"))["results"][0]["amount"],
        "batch": batch,
        "bet": bet,
        "autobet": autobet,
        "table": table,
        "seats": mine.state()["seats"],
        "owner": [owner.username, PASSWORD],
        "statement": exported(staff, "statement")[-1],
        "wallet": {"secret": own_wallet.secret, "owed": own_wallet.sent("credit")[-1]},
    }
    owner.save()
    User.objects.filter(is_superuser=True).update(password="!")
    Token.objects.update(expires_at=timezone.now())
    with closing(sqlite3.connect(Path(os.environ["CASINO_HOME"], "casino.sqlite3"))) as database:
        database.execute("BEGIN")
        dump = "\n".join(database.iterdump())
    path.write_bytes(gzip.compress(json.dumps({"sqlite": dump, "facts": facts}).encode(), mtime=0))
    own_wallet.fault = lambda kind, call: None
