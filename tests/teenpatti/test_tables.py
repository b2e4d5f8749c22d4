from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from teenpatti.models import Table
from teenpatti.tasks import forget_unused_tables
from tests.support.backstage import configure, run_out_the_clock
from tests.support.clients import ok, refusal

TABLES = "/api/game/teen_patti/tables"
QUICK_JOIN = "/api/game/teen_patti/quick_join"


def listed(player):
    return ok(player.get(TABLES))["results"]


def test_public_tables_come_from_the_config_and_obey_its_limits(operator, player):
    assert len(listed(player)) == 12
    player.open_table()
    configure(operator, "teenpatti", boots=[200, 5000], variants=["muflis"], bet_max=4999)

    (table,) = listed(player)

    shape = {"variant": "muflis", "boot": 200, "seats": 6, "seated": 0, "min_buy_in": 2000, "max_buy_in": 400_000}
    assert table.items() >= shape.items()


def test_a_new_table_opens_when_those_of_its_kind_are_full(operator, player):
    configure(operator, "teenpatti", boots=[100], variants=["classic"], pause_seconds=30)
    (table,) = listed(player)

    for _ in range(6):
        assert ok(player.post(QUICK_JOIN))["id"] == table["id"]
        operator.player().watch(table["id"]).play("JOIN", buyIn=10)

    assert [found["seated"] for found in listed(player)] == [6, 0]
    assert ok(player.post(QUICK_JOIN))["id"] != table["id"]


def test_quick_join_prefers_your_own_seat_and_then_company_that_you_can_afford(operator, player):
    configure(operator, "teenpatti", pause_seconds=30)
    dear = ok(player.post(QUICK_JOIN, boot=10_000, variant="AK47"))["id"]
    player.watch(dear).play("JOIN", buyIn=1000)

    assert ok(player.post(QUICK_JOIN))["id"] == ok(operator.player().post(QUICK_JOIN))["id"] == dear
    assert [table["id"] for table in ok(player.get(TABLES))["yours"]] == [dear]
    assert ok(operator.player(balance=5000).post(QUICK_JOIN)).items() >= {"boot": 100, "variant": "classic"}.items()
    assert refusal(operator.player(balance=999).post(QUICK_JOIN)) == (402, "INSUFFICIENT_FUNDS")


def test_someone_alone_is_dealt_in_with_bots_who_go_when_they_do(operator, player):
    configure(operator, "teenpatti", pause_seconds=0)
    socket = player.watch(ok(player.post(QUICK_JOIN))["id"])

    socket.play("JOIN", buyIn=10)

    assert [(seat["name"], seat["bot"]) for seat in socket.until(phase="betting")["seats"][1:]] == [
        ("Bot 3", True),
        ("Bot 5", True),
    ]
    socket.play("LEAVE")
    socket.until(phase="waiting", seats=[])


def test_a_bot_gives_up_its_seat_to_a_person(operator, player):
    table = player.open_table(seats=2, bots=True, pause_seconds=30)
    host = player.watch(table)
    host.play("JOIN", buyIn=10)
    run_out_the_clock(table)
    host.until(phase="betting")

    joined = operator.player().watch(table).play("JOIN", buyIn=10)

    assert [seat["bot"] for seat in joined["seats"]] == [False, False]


def test_a_table_is_only_for_its_own_partner(new_operator, player):
    table, stranger = player.open_table(), new_operator().player()

    for someone, table_id in (stranger, table), (player, "nonsense"):
        assert someone.watch(table_id, authenticate=False).ask(eventType="Authenticate")["code"] == "NOT_FOUND"


def test_a_private_table_lasts_until_it_has_been_idle_for_seven_days(player):
    kept, idle = player.open_table(), player.open_table()
    for table, days in (kept, 6.9), (idle, 7.1):
        Table.objects.filter(pk=table).update(active_at=timezone.now() - timedelta(days=days))

    assert player.watch(idle, authenticate=False).ask(eventType="Authenticate")["code"] == "NOT_FOUND"
    forget_unused_tables()
    assert player.watch(kept).state()["phase"] == "waiting"
    assert not Table.objects.filter(pk=idle).exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("seats", 1),
        ("seats", 7),
        ("variant", "poker"),
        ("turn_seconds", 0),
        ("turn_seconds", 121),
        ("pause_seconds", 31),
    ],
)
def test_a_table_of_a_wrong_shape_is_refused(player, field, value):
    assert refusal(player.post(TABLES, boot=100, **{field: value})) == (400, "INVALID_PAYLOAD_SCHEMA", field)


def test_for_real_money_the_partner_decides(new_operator):
    operator = new_operator("INR")
    player = operator.player()

    assert refusal(player.post(TABLES, boot=100)) == (403, "GAME_DISABLED")
    configure(operator, "teenpatti", private_tables=True)
    assert player.post(TABLES, boot=100).status_code == 201
    assert refusal(player.post(TABLES, boot=99)) == (400, "INVALID_BET_AMOUNT", "boot")
    assert refusal(player.post(TABLES, boot=100, no_limit=True)) == (403, "GAME_DISABLED")
    assert refusal(player.post(TABLES, boot=100, bots=True)) == (403, "GAME_DISABLED", "bots")
    for clock in "turn_seconds", "pause_seconds", "reveal_after_seconds":
        assert refusal(player.post(TABLES, boot=100, **{clock: 1})) == (400, "INVALID_PAYLOAD_SCHEMA", clock)
    with pytest.raises(ValidationError, match="play money only"):
        configure(operator, "teenpatti", bots=True)
