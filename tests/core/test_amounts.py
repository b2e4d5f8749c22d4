from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.amounts import MAX_AMOUNT, Denomination, as_typed, read_units, write_units
from core.odds import winnings


@pytest.mark.parametrize(
    "written", [100, Decimal("100.0"), Decimal("1e2"), "100", " 100 ", "+100.", "1E2", "100.0000000"]
)
def test_every_way_to_write_a_hundred_is_the_same_amount(written):
    assert read_units(written, 2) == 10_000


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("0.004", "at most 2 decimals"),
        (Decimal("1e-37"), "at most 2 decimals"),
        (Decimal("1e-999999999"), "at most 2 decimals"),
        (Decimal("1.00000000000000000000000000000000001"), "at most 2 decimals"),
        (Decimal("1e999999999"), "at most 10000000000000"),
        (10**39, "at most 10000000000000"),
        (-1, "negative"),
        (Decimal("NaN"), "finite"),
        (Decimal("Infinity"), "finite"),
        ("10,5", "comma"),
        *((junk, "a number") for junk in (True, None, 1.5, [], "", "NaN", "1_0", "0x10", "1 0", "9" * 70_000)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_does_not_fit_is_refused_with_its_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        read_units(written, 2)


@pytest.mark.parametrize(
    ("units", "text"), [(16_788, "16.788"), (0, "0"), (10_000, "10"), (1, "0.001"), (-1500, "-1.5")]
)
def test_amounts_are_written_without_trailing_zeros(units, text):
    assert write_units(units, 3) == text


@given(st.integers(0, MAX_AMOUNT), st.integers(0, 8))
def test_an_amount_survives_being_written_and_read(units, decimals):
    assert read_units(write_units(units, decimals), decimals) == units


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1,000", "1000"),
        ("1,00,000.5", "100000.5"),
        ("1\xa0000", "1000"),
        ("10,5", "10.5"),
        ("0,500", "0.500"),
        ("1.000,50", "1000.50"),
        ("1,2,3", "1,2,3"),
    ],
)
def test_a_comma_groups_thousands_where_it_can_and_is_otherwise_a_decimal_comma(typed, read):
    assert as_typed(typed) == read


def test_a_satoshi_is_shown_without_an_exponent():
    assert Denomination("BTC", 8).show(1) == "0.00000001 BTC"


def test_winnings_are_exact_where_floats_are_not():
    assert winnings(100, Decimal("0.29")) == 29
