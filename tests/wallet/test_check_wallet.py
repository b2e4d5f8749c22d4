import io
import json
import ssl

import pytest
from django.core.management import CommandError, call_command

from partners.models import Partner
from tests.support.clients import at_once, new_id
from tests.support.services import certify_localhost, manage

pytestmark = pytest.mark.any_database


def check(own_wallet, player):
    """On a thread, as the command has an event loop of its own."""
    printed = io.StringIO()

    def run():
        try:
            call_command("check_wallet", own_wallet.api.id, player=player, stdout=printed)
        except CommandError as error:
            print(error, file=printed)

    at_once([run])
    return printed.getvalue()


def test_the_example_gets_everything_right_and_the_balance_is_as_it_was(own_wallet):
    player = own_wallet.player(balance=1)

    assert check(own_wallet, player.id).endswith("The wallet got everything right.\n")
    assert (own_wallet.balance_of(player), own_wallet.open_debits) == (1, 0)


def test_over_https_only_a_trusted_certificate_will_do(own_wallet, tmp_path):
    player, tls = own_wallet.player(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certify_localhost(tmp_path)
    tls.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    own_wallet.stop()
    own_wallet.start(tls)
    Partner.objects.filter(pk=own_wallet.api.id).update(wallet_url=f"https://localhost:{own_wallet.port}/wallet")

    assert "certificate verify failed" in check(own_wallet, player.id)
    trusting = {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem")}
    assert (
        "everything right" in manage("check_wallet", str(own_wallet.api.id), "--player", player.id, env=trusting).stdout
    )


def forget_ids(own_wallet):
    answer = own_wallet.wallet.answer
    own_wallet.wallet.answer = lambda kind, call: answer(kind, call | {"id": new_id()} if kind == "debit" else call)


def forget_rollbacks(own_wallet):
    one = own_wallet.wallet.one
    own_wallet.wallet.one = lambda sql, *values: None if "WHERE debit_id" in sql else one(sql, *values)


def allow_overdrafts(own_wallet):
    answer = own_wallet.wallet.answer
    own_wallet.wallet.answer = lambda kind, call: answer(kind, call | {"amount": min(call.get("amount", 0), 50)})


def ignore_signatures(own_wallet):
    own_wallet.site.signatures.verify = lambda body, headers: json.loads(body)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (forget_ids, "The same debit again. The balance moved by -1, and it should move by 0."),
        (forget_rollbacks, "That debit, arriving late. Answered 200, and it should get a 4xx."),
        (allow_overdrafts, "An overdraft. It was taken, and it should get 402."),
        (ignore_signatures, "A wrong signature. It was taken"),
    ],
)
def test_each_mistake_is_named(own_wallet, mistake, said):
    player = own_wallet.player()
    mistake(own_wallet)

    printed = check(own_wallet, player.id)

    assert f"WRONG  {said}" in printed
    assert "everything right" not in printed


def test_a_player_whom_the_wallet_does_not_know_is_told_so(own_wallet):
    assert "/balance failed. Answered 403" in check(own_wallet, "nobody")
