import hashlib
import json
import uuid

import pytest
from django.db import connection
from django.db.models.expressions import RawSQL

from fairness.models import SeedPair
from teenpatti import audit
from teenpatti.hands import ending
from teenpatti.models import Hand, Table
from teenpatti.rules.record import hash_of
from tests.support.backstage import run_out_the_clock, undone
from tests.support.clients import ok, refusal
from wallet.audit import first_fault
from wallet.models import Round


@pytest.fixture
def two_hands(seat):
    """The sockets, and the id and announced hash of each hand. The first hand ends in a show."""
    first, second, third = sockets = seat(10, 10, 10)
    first.play("SEE")
    first.play("FOLD")
    second.play("RAISE", amount="0.2")
    hands = [(third.play("SHOW")["recordHash"], third.hand_id)]
    run_out_the_clock(first.table)
    second.until(lambda view: second.hand_id != hands[0][1], phase="betting")
    second.play("LEAVE")
    hands.append((third.play("FOLD")["recordHash"], third.hand_id))
    return sockets, hands


def fetch(socket, hand_id, suffix=""):
    return ok(socket.player.get(f"/api/game/teen_patti/hands/{hand_id}{suffix}"))


def test_a_record_has_the_announced_hash_and_holds_the_one_before(two_hands):
    (_, second, _), hands = two_hands

    records = [fetch(second, hand_id)["record"] for _, hand_id in hands]

    texts = [json.dumps(record, sort_keys=True, separators=(",", ":")) for record in records]
    assert [hashlib.sha256(text.encode()).hexdigest() for text in texts] == [announced for announced, _ in hands]
    assert [record["previous_hash"] for record in records] == [None, hands[0][0]]
    assert [(step["action"], step["amount"]) for step in records[0]["actions"]] == [
        *[("BOOT", 100)] * 3,
        *[("SEE", 0), ("FOLD", 0), ("RAISE", 200), ("SHOW", 200)],
    ]


def test_folded_cards_and_the_seed_stay_hidden(operator, two_hands):
    (first, second, _), ((_, hand_id), _) = two_hands
    folded = fetch(first, hand_id)["players"][0]["cards"]
    round_id = second.player.rounds()[1]["id"]

    shown = [fetch(second, hand_id), fetch(second, hand_id, "/replay"), second.player.rounds()[1]]
    shown.append(ok(operator.get(f"/api/partner/rounds/{round_id}")))

    assert len(folded) == 3
    assert not any(f'"{secret}"' in json.dumps(shown) for secret in [*folded, "server_seed"])
    assert refusal(operator.player().get(f"/api/game/teen_patti/hands/{hand_id}")) == (404, "NOT_FOUND")
    assert refusal(first.player.get("/api/game/teen_patti/hands/nonsense")) == (404, "NOT_FOUND")


def test_a_hand_can_be_replayed_action_by_action(two_hands):
    (first, _, _), ((_, hand_id), _) = two_hands

    views = fetch(first, hand_id, "/replay")["views"]

    assert [(view["pot"], view["toAct"]) for view in views] == [(300, 1), (300, 1), (300, 2), (500, 0), (700, None)]
    assert [sum(seat["cards"] is not None for seat in view["seats"]) for view in views] == [0, 1, 1, 1, 3]
    assert sum(seat["chips"] for seat in views[-1]["seats"]) == 30_000


@pytest.fixture
def table(two_hands):
    """The table of those hands. What the test breaks in it is undone."""
    with undone():
        yield Table.objects.select_for_update().get(pk=two_hands[0][0].table)


def fault_at(table):
    with pytest.raises(audit.Fault) as fault:
        audit.check_table(table, audit.bought_at_each_table()[table.pk])
    return str(fault.value)


@pytest.mark.any_database
def test_changing_any_byte_of_a_record_makes_audit_name_that_hand(table):
    for hand in table.hands.all():
        stored = Hand.objects.filter(pk=hand.pk)
        for place, character in enumerate(hand.record):
            stored.update(record=hand.record[:place] + chr(ord(character) ^ 1) + hand.record[place + 1 :])
            assert fault_at(table).startswith(f"Hand {hand.pk}")
        assert first_fault().startswith(f"Hand {hand.pk}")
        stored.update(record=hand.record)


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(
    ("honest", "forged"), [('"rake":0', '"rake":1'), ('"chips":', '"chips":1'), ('"FOLD"', '"SHOW"')]
)
def test_a_forger_who_mends_the_hash_is_caught_too(table, number, honest, forged):
    hand = table.hands.get(number=number)
    record = hand.record.replace(honest, forged, 1)
    Hand.objects.filter(pk=hand.pk).update(record=record, record_hash=hash_of(record))

    assert str(hand.pk) in fault_at(table)


def test_a_byte_that_is_not_text_is_caught(two_hands):
    hand = Hand.objects.filter(pk=two_hands[1][0][1])
    record = hand.get().record
    hand.update(record=RawSQL("CAST(x'e1' AS TEXT)" if connection.vendor == "sqlite" else "'á'", []))
    try:
        assert first_fault().startswith(f"Hand {two_hands[1][0][1]}")
    finally:
        hand.update(record=record)


def test_an_ending_that_is_rebuilt_is_the_one_that_was_sent(two_hands):
    (_, _, third), hands = two_hands

    rebuilt = ending(Hand.objects.get(pk=hands[1][1]))

    assert (rebuilt.version, rebuilt.turn) == (third.view["version"], third.view["turn"])


def test_a_missing_hand_is_caught(table):
    Hand.objects.filter(table=table, number=1).delete()

    assert "it is not hand 1 of its table" in fault_at(table)


def test_a_round_of_no_hand_is_caught(table):
    forged = Round.objects.filter(seed_pair=table.hands.first().seed_pair).first()
    forged.pk, forged.seed_pair = uuid.uuid4(), SeedPair.first()
    Round.objects.bulk_create([forged])

    assert first_fault() == f"{forged}: its hand is missing."


def test_chips_that_do_not_add_up_are_caught(table):
    table.saved_state = table.saved_state.replace('"chips":', '"chips":1', 1)
    table.save()

    assert first_fault().startswith(f"Table {table.pk}: player")
