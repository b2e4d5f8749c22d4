import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from fairness.models import SeedPair
from lobby.models import Login
from partners.adminkit import paging
from partners.models import Change, Player
from teenpatti.models import Hand, Table
from tests.support.backstage import lose_next, signed_in, wallet_of
from tests.support.clients import new_id, ok, refusal
from tests.support.office import deal_a_hand, do, url, words
from wallet.models import Entry, Round


def find(staff, quoted):
    return staff.get("/admin/search/", {"q": quoted}, follow=True)


@pytest.fixture
def row(player):
    return wallet_of(player).player


@pytest.mark.parametrize(
    "quote",
    [str, str.upper, " “{}” \u200b".format, "my round {}, please".format, lambda text: text.replace("-", "")],
    ids=["plain", "capitals", "pasted", "in a sentence", "no dashes"],
)
def test_a_round_is_found_however_its_id_is_quoted(player, staff, quote):
    lose_next(player)
    played = ok(player.bet())

    page = words(find(staff, quote(played["round_id"])))

    assert re.search("Cards Q. 2. Bets and odds Higher 1 FUN at 9.7 to 1 Stake 1 FUN Payout 0 FUN", page)
    assert "Bet -1 FUN left 999 FUN" in page
    assert "Server seed Not yet revealed" in page


def test_every_other_id_leads_somewhere(operator, staff):
    player, transfer = operator.player(name="Night Owl"), new_id()
    ok(operator.deposit(player.id, 1, transfer))
    batch = player.gen()
    played = ok(player.bet(batch))["round_id"]
    table, (mine, _) = deal_a_hand(player, operator.player())
    mine.play("LEAVE")
    hand, account = Hand.objects.get(table=table), f"Account {wallet_of(player).pk}"

    assert all(account in words(find(staff, quoted)) for quoted in (player.id, "night ow", account))
    assert all(played in words(find(staff, quoted)) for quoted in (batch["batch_id"], batch["server_seed_hash"]))
    assert all("Teen Patti: Night Owl" in words(find(staff, quoted)) for quoted in (hand.pk, hand.record_hash))
    assert f"Table {table}" in words(find(staff, f"https://casino.example/teenpatti/{table}/?sit"))
    assert all("Kind Deposit" in words(find(staff, quoted)) for quoted in (transfer, transfer.upper()))
    assert find(staff, "night ow").redirect_chain == []
    assert "Nothing of yours" in words(find(staff, "%\0" + "9" * 30))


def test_a_number_finds_all_that_it_could_mean_unless_it_is_labelled(operator, player, staff):
    number = (batch := player.gen())["batch_id"]
    played = ok(player.bet(batch))["round_id"]
    namesake = operator.player(name=f"Player {number}")

    either, labelled = words(find(staff, number)), words(find(staff, f"Batch #{number}"))

    assert (played in either, namesake.id in either) == (True, True)
    assert (played in labelled, namesake.id in labelled) == (True, False)
    assert played not in words(find(staff, f"account {number}"))


def test_newer_namesakes_do_not_crowd_out_the_player_who_has_that_id(operator, player, staff):
    Player.objects.filter(pk=wallet_of(player).pk).update(external_id="987654", name="Night Owl")
    ok(player.bet())
    for _ in range(25):
        ok(operator.session(new_id(), name="Player 987654"))

    assert "Night Owl" in words(find(staff, "987654"))
    assert "Night Owl" in words(staff.get(url(Round, "changelist"), {"q": "987654"}))


@pytest.mark.parametrize("model", [Round, Entry])
def test_the_books_are_searched_by_a_players_name_or_id_in_any_case(operator, staff, model):
    owl, lark = operator.player(name="Night Owl"), operator.player(name="Lark")
    ok(owl.bet())
    ok(lark.bet())

    for quoted in " night OWL ", owl.id.upper():
        found = staff.get(url(model, "changelist"), {"q": quoted}).context["cl"].result_list
        assert {row.player.name for row in found} == {"Night Owl"}
    assert "Nothing here" in words(staff.get(url(model, "changelist"), {"q": "nobody"}))


@pytest.mark.parametrize("model", [Round, Entry])
def test_a_list_goes_back_page_by_page_with_none_missed(operator, player, staff, monkeypatch, model):
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    for someone in player, operator.player(), player:
        ok(someone.bet())
        someone.baccarat().play("Bet", playerBetAmount=1)
    rows = model.objects.filter(partner=operator.id).order_by("-pk")

    def listed(query):
        shown = staff.get(url(model, "changelist") + query).context["cl"]
        return shown.result_list + (listed(shown.paginator.older) if shown.paginator.older else [])

    assert listed("") == listed(f"?day={timezone.now().date()}") == list(rows)
    assert listed(f"?q={player.id}&day=2020-01-01") == listed(f"?q={player.rounds()[0]['id']}&day=2020-01-01") == []
    assert listed(f"?q={player.id}") == list(rows.filter(player=wallet_of(player).pk))
    assert listed("?game=hilo" if model is Round else "?kind=bet") == list(
        rows.filter(game="hilo") if model is Round else rows.filter(kind="bet")
    )


def test_a_replay_hides_folded_cards_until_the_seed_is_revealed(operator, player, staff):
    table, (mine, _) = deal_a_hand(player, operator.player(name="Night Owl"))
    assert "playing-card" not in staff.get(url(Table, "change", table)).text
    mine.play("LEAVE")
    address = url(Round, "change", player.rounds()[0]["id"])

    hidden = staff.get(address)
    SeedPair.objects.filter(pk=Hand.objects.get(table=table).seed_pair_id).update(revealed_at=timezone.now())

    assert "Night Owl Hidden Blind 0.1 FUN 9.9 FUN 0.2 FUN" in words(hidden)
    assert (hidden.text.count("playing-card"), staff.get(address).text.count("playing-card")) == (0, 12)


def test_staff_block_unblock_and_sign_out(player, row, staff):
    assert "must be in the future" in words(do(staff, row, "block", until="2020-01-01T00:00"))
    assert "Blocked with no end" in words(do(staff, row, "block"))
    assert refusal(player.post("/api/game/hi_lo/gen")) == (403, "PLAYER_BLOCKED")
    do(staff, row, "unblock")
    player.gen()
    do(staff, row, "sign_out")
    assert refusal(player.get("/api/player")) == (401, "AUTHENTICATION_FAILED")
    assert "Block None → With no end" in words(staff.get(url(row, "history", row.pk), follow=True))


def test_nobody_can_lift_a_players_own_break(operator, player, row, staff):
    ok(player.post("/api/player/exclusion", days=1))

    ok(operator.post("/api/partner/blocks", player=player.id))
    do(staff, row, "unblock")

    assert refusal(player.post("/api/game/hi_lo/gen")) == (403, "PLAYER_BLOCKED")


def test_a_correction_is_one_entry_with_a_reason_however_often_it_is_sent(operator, player, row, staff):
    form = {"ticket": new_id(), "sign": -1, "amount": " 1.5 fun", "reason": "Paid twice"}

    assert "required" in words(do(staff, row, "correct", **form | {"reason": " "}))
    assert "the balance is 1,000 FUN" in words(do(staff, row, "correct", **form | {"amount": "1,001"}))
    for _ in range(2):
        do(staff, row, "correct", **form)

    assert player.balance == 998_500
    assert ok(operator.get("/api/partner/entries"))["results"][-1]["kind"] == "correction"
    assert "Paid twice" in words(staff.get(url(Entry, "change", row.entries.get(kind="correction").pk)))
    assert Change.objects.filter(partner=operator.id, object_repr=str(row)).count() == 1


def test_closing_a_table_calls_off_the_hand_and_returns_all_chips(operator, staff):
    players = [operator.player() for _ in range(2)]
    table, sockets = deal_a_hand(*players)
    next(socket for socket in sockets if socket.view["toAct"] == socket.view["you"]).play("RAISE", amount="0.2")

    do(staff, Table.objects.get(pk=table), "close")

    assert [player.balance for player in players] == [1_000_000] * 2
    assert sockets[0].until(phase="ended", closed=True)["actions"][-1]["action"] == "CLOSE"
    assert sockets[0].act("JOIN", buyIn=10)["message"] == "This table has been closed."


def test_what_a_leaver_gave_up_is_shared_when_the_table_closes(operator, staff):
    players = [operator.player() for _ in range(3)]
    table, sockets = deal_a_hand(*players)
    sockets[0].play("LEAVE")

    do(staff, Table.objects.get(pk=table), "close")

    assert [player.balance for player in players] == [999_900, 1_000_050, 1_000_050]


def test_a_closed_public_table_is_replaced(player, staff):
    def tables():
        return {table["id"] for table in ok(player.get("/api/game/teen_patti/tables"))["results"]}

    before = tables()
    do(staff, Table.objects.get(pk=min(before)), "close")

    assert (len(tables()), before - tables()) == (len(before), {min(before)})


def holding(*texts):
    """Every model with one of these in a column."""
    return {
        model.__name__
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.get_internal_type() in ("CharField", "TextField", "JSONField")
        for text in texts
        if model._base_manager.filter(**{f"{field.name}__icontains": text}).exists()
    }


def test_erasure_leaves_no_name_or_id_anywhere_and_an_exclusion_still_holds(operator, staff):
    name, transfer = new_id(), new_id()
    player = operator.player(name=name, return_url=f"https://casino.example/{name}")
    row = wallet_of(player).player
    Login.objects.create(player=row, name=name)
    ok(operator.deposit(player.id, 7, transfer))
    do(staff, row, "correct", ticket=new_id(), sign=1, amount=1, reason=f"{name} rang")
    _, (mine, _) = deal_a_hand(player, operator.player())
    assert "has chips at a table" in words(do(staff, row, "erase"))
    mine.play("LEAVE")
    ok(player.post("/api/player/exclusion", days=30))
    assert holding(name, transfer, player.id) == {"Player", "Login", "Launch", "Transfer"}

    do(staff, row, "erase")

    assert holding(name, transfer, player.id) == set()
    assert refusal(player.get("/api/player")) == (401, "AUTHENTICATION_FAILED")
    assert refusal(operator.session(player.id)) == (403, "PLAYER_BLOCKED")
    assert holding(player.id) == set()

    type(row).objects.filter(pk=row.pk).update(excluded_until=timezone.now() - timedelta(1))
    ok(operator.session(player.id))
    assert refusal(operator.deposit(player.id, 7, transfer)) == (409, "ID_REUSED", "id")


def test_real_money_must_be_withdrawn_before_erasure(new_operator):
    operator = new_operator("USD")
    row = wallet_of(operator.player(balance=5)).player

    assert "still has 0.05 USD" in words(do(signed_in(operator.id), row, "erase"))
