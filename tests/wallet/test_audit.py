import pytest
from django.db import IntegrityError, transaction
from django.db.models import F

from fairness.models import SeedPair
from hilo.models import GameRecord
from partners.models import ConfigVersion
from tests.support.backstage import next_coup, next_hilo, undone, wallet_of
from tests.support.clients import at_once, ok
from wallet.audit import first_fault
from wallet.models import Entry, Round, Transfer, Wallet


@pytest.fixture
def wallet(player):
    """That of a player who has won once at each house game. What the test breaks is undone."""
    next_hilo(player, "3", "K")
    ok(player.bet())
    next_coup(player, "player")
    player.baccarat().play("Bet", playerBetAmount=1)
    with undone():
        yield wallet_of(player)


def test_a_balance_that_is_not_the_sum_of_its_entries(wallet):
    assert first_fault() is None
    Wallet.objects.filter(pk=wallet.pk).update(balance=F("balance") + 1)

    assert first_fault().startswith(f"Player {wallet.pk}:")


@pytest.mark.parametrize("column", ["amount", "balance"])
def test_a_changed_entry(wallet, column):
    entry = Entry.objects.filter(player=wallet.pk, kind="reward").first()
    Entry.objects.filter(pk=entry.pk).update(**{column: F(column) + 1})

    assert first_fault().startswith(f"Entry {entry.pk}:")


def test_a_reward_that_was_paid_twice(wallet):
    again = Entry.objects.filter(player=wallet.pk).latest("pk")
    again.pk, again.balance, again._state.adding = None, again.balance + again.amount, True
    again.save()
    Wallet.objects.filter(pk=wallet.pk).update(balance=again.balance)

    assert first_fault() == f"Round {again.round_id}: its entries are not its stake and its payout."


@pytest.mark.parametrize("game", ["hilo", "baccarat"])
@pytest.mark.parametrize(
    "change",
    [
        {"cards": "HA HA"},
        {"payout": 5},
        {"stake": 5},
        {"detail": {}},
        {"game": "dice"},
        {"config_version": 77},
        {"partner": 1},
    ],
)
def test_a_changed_round(wallet, game, change):
    played = Round.objects.get(player=wallet.pk, game=game)
    Round.objects.filter(pk=played.pk).update(**change)

    assert first_fault().startswith(f"Round {played.pk}:")


def test_odds_that_the_config_never_had(wallet):
    version = ConfigVersion.objects.filter(partner=wallet.player.partner_id, game="hilo")
    version.update(terms=version.get().terms | {"odds": ["7"] * 11})

    assert first_fault().endswith("its odds are not those of its config.")


def test_a_nonce_that_has_been_wound_back(wallet):
    Wallet.objects.filter(pk=wallet.pk).update(nonce=F("nonce") - 1)

    assert first_fault().endswith("its nonce would be used again.")


def test_a_seed_that_is_not_the_committed_one(wallet):
    SeedPair.objects.filter(pk=wallet.seed_pair_id).update(server_seed="another")

    assert first_fault().startswith(f"Seed pair {wallet.seed_pair_id}:")


def test_a_changed_transfer(wallet):
    Transfer.objects.filter(player=wallet.pk).update(amount=1)

    assert first_fault().startswith("Transfer ")


def test_a_missing_transfer(wallet):
    Transfer.objects.filter(player=wallet.pk)._raw_delete("default")

    assert first_fault().endswith("its transfer is missing.")


@pytest.mark.parametrize(
    "change", [{"reward_amount": 1}, {"second_card": "C2"}, {"game_type": "LO"}, {"result_type": 2}, {"balance": 1}]
)
def test_a_changed_hi_lo_record(wallet, change):
    GameRecord.objects.filter(player=wallet.pk).update(**change)

    assert first_fault().startswith("Hi-Lo record ")


def test_the_database_itself_refuses_a_negative_balance_and_a_reused_nonce(wallet):
    for rows, change in (Wallet.objects, {"balance": -1}), (Round.objects, {"nonce": 0}):
        with pytest.raises(IntegrityError), transaction.atomic():
            rows.filter(player=wallet.pk).update(**change)


def test_the_ledger_is_append_only(wallet):
    entry = Entry.objects.filter(player=wallet.pk).first()

    for attempt in entry.save, entry.delete, Round.objects.first().delete:
        with pytest.raises(TypeError):
            attempt()


def test_audit_passes_beside_a_busy_server(server, operator):
    sockets, audits = [operator.player().baccarat() for _ in range(4)], []

    def bet(socket):
        for _ in range(20_000):
            if not audits:
                socket.play("Bet", playerBetAmount="0.01")

    at_once([lambda: audits.append(server.manage("audit")), *(lambda s=socket: bet(s) for socket in sockets)])

    assert (audits[0].returncode, audits[0].stderr) == (0, "")


def test_the_command_exits_with_1_and_names_the_row(server, player):
    wallet = Wallet.objects.filter(pk=wallet_of(player).pk)
    wallet.update(balance=7)
    try:
        audit = server.manage("audit")
    finally:
        wallet.update(balance=1_000_000)

    assert audit.returncode == 1
    assert f"Player {wallet.get().pk}: the balance is 7" in audit.stderr
