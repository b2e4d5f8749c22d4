from decimal import Decimal
from fractions import Fraction

import pytest

from cards.dealing import Seeds
from cards.deck import DECK
from hilo.rules import FIRST_CARDS, REAL_MONEY_ODDS, STANDARD_ODDS, Guess, OddsTable, Result, deal, judge, reward

TABLE = OddsTable(tuple(map(Decimal, STANDARD_ODDS)))
RETURNS_IN_255THS = [229, 227, 225, 223, 225, 219, 225, 223, 213, 235, 257]


def test_known_answer():
    assert deal(Seeds("server", "client", 7)) == ("H2", "ST")


def test_the_first_card_is_never_a_king_or_an_ace_and_never_comes_again():
    deals = [deal(Seeds("server", "client", nonce)) for nonce in range(3000)]

    assert {first for first, _ in deals} == {card for card in DECK if card[1] not in "KA"}
    assert {second for _, second in deals} == set(DECK)
    assert all(first != second for first, second in deals)


@pytest.mark.parametrize(
    ("first", "second", "guess", "result"),
    [
        ("H2", "SA", Guess.LO, Result.WIN),
        ("H2", "SA", Guess.HI, Result.LOSE),
        ("HQ", "DK", Guess.HI, Result.WIN),
        ("HT", "D9", Guess.HI, Result.LOSE),
        ("H7", "C7", Guess.HI, Result.DRAW),
        ("H7", "D7", Guess.LO, Result.DRAW),
    ],
)
def test_ace_is_low_king_is_high_and_suits_do_not_count(first, second, guess, result):
    assert judge(first, second, guess) is result


def test_a_reward_includes_the_stake_and_rounds_down():
    assert [reward(109, Decimal("0.1"), result) for result in Result] == [119, 0, 109]


def test_the_stated_returns():
    assert [wager.returns * 255 for wager in TABLE.wagers()] == RETURNS_IN_255THS


@pytest.mark.parametrize("guess", Guess)
def test_playing_every_second_card_gives_the_stated_returns(guess):
    for first in FIRST_CARDS:
        paid = sum(reward(1000, TABLE.on(first, guess), judge(first, card, guess)) for card in DECK if card != first)
        column = "23456789TJQ".index(first[1])

        assert Fraction(paid, 51_000) * 255 == RETURNS_IN_255THS[column if guess is Guess.LO else 10 - column]


def test_real_money_odds_close_the_queen():
    queen = OddsTable(tuple(map(Decimal, REAL_MONEY_ODDS))).wagers()[-1]

    assert (queen.return_percent, queen.highest_safe_odds) == ("97.3333%", "0.0909")
