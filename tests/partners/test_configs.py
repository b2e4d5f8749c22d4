import pytest
from django.core.exceptions import ValidationError

from hilo.models import HiLoConfig
from hilo.rules import STANDARD_ODDS
from partners.models import Currency
from tests.support.backstage import config_of, configure
from tests.support.clients import ok


def test_real_money_starts_with_safe_odds_and_refuses_unsafe_ones(new_operator):
    operator = new_operator("EUR")
    assert config_of(operator, "hilo").odds[-1] == "0.06"

    with pytest.raises(ValidationError, match=r"LO on Q .* 100\.7843% .* highest safe odds are 0\.0909"):
        configure(operator, "hilo", odds=list(STANDARD_ODDS))
    with pytest.raises(ValidationError, match=r"Banker would return 101\.2281% .* 0\.9732"):
        configure(operator, "baccarat", dragon7_push=False)
    assert configure(operator, "hilo", odds=[*STANDARD_ODDS[:-1], "0.0909"]).version == 2


def test_no_way_of_saving_goes_round_the_check(operator):
    config = config_of(operator, "hilo")

    for attempt in (
        lambda: HiLoConfig.objects.filter(pk=config.pk).update(odds=["99"] * 11),
        lambda: HiLoConfig.objects.bulk_update([config], ["odds"]),
        lambda: HiLoConfig.objects.bulk_create([config]),
    ):
        with pytest.raises(TypeError, match="Use save"):
            attempt()


@pytest.mark.parametrize(
    "terms",
    [
        {"bet_min": 2_000_000},
        {"bet_min": 0},
        {"bet_max": 10**16},
        {"odds": ["1"]},
        {"odds": [0.1] * 11},
        {"odds": ["0"] * 11},
    ],
)
def test_nonsense_is_refused(operator, terms):
    with pytest.raises(ValidationError):
        configure(operator, "hilo", **terms)


def test_a_round_keeps_its_odds_and_the_old_version_stays_readable(operator, player):
    configure(operator, "hilo", odds=["2.50"] * 11)
    ok(player.bet())

    config = configure(operator, "hilo", odds=["3"] * 11)

    (played,) = player.rounds()
    assert played["odds"] == "2.5"
    assert config.versions().get(number=played["config_version"]).config().odds == ["2.5"] * 11


def test_a_currency_in_use_keeps_its_decimals(server):
    fun = Currency.objects.get(pk="FUN")
    fun.decimals = 2

    with pytest.raises(ValidationError, match="in use"):
        fun.save()
