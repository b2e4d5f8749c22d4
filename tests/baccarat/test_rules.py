from decimal import Decimal
from itertools import product

import pytest

from baccarat.models import DEFAULT_ODDS, read_paytable
from baccarat.rules.bets import Spot
from baccarat.rules.chances import chances, wagers
from baccarat.rules.coup import Outcome, deal
from cards.dealing import Dealer, Seeds

PAYTABLE = read_paytable(DEFAULT_ODDS, dragon7_push=True)

# A row for each total of Banker's; a column for each value of Player's third card, then one for Player standing.
THIRD_CARD_TABLE = """
    DDDDDDDDDD D
    DDDDDDDDDD D
    DDDDDDDDDD D
    DDDDDDDDSD D
    SSDDDDDDSS D
    SSSSDDDDSS D
    SSSSSSDDSS S
    SSSSSSSSSS S
""".strip().splitlines()


def coup_of(*values):
    return deal(iter("H" + "KA23456789"[value] for value in values).__next__)


def test_known_answer():
    assert deal(Dealer(Seeds("server", "client", 7)).pick).cards == ("S2", "ST", "C7", "S3", "C3", "DA")


def test_every_cell_of_the_third_card_table():
    for player, banker, third in product(range(10), repeat=3):
        coup = coup_of(player, 0, banker, 0, third, 5)
        natural = player >= 8 or banker >= 8
        player_draws = not natural and player <= 5
        banker_draws = not natural and THIRD_CARD_TABLE[banker].strip()[third if player_draws else -1] == "D"

        assert (len(coup.player), len(coup.banker)) == (2 + player_draws, 2 + banker_draws), (player, banker, third)


@pytest.mark.parametrize("face", "TJQK")
def test_banker_on_three_draws_against_a_ten(face):
    assert deal(iter(["H2", "H2", "HA", "H2", "S" + face, "C5"]).__next__).banker == ("HA", "H2", "C5")


@pytest.mark.parametrize(
    ("values", "outcome"),
    [
        ((4, 4, 3, 4), Outcome.PLAYER),
        ((2, 2, 3, 4, 4), Outcome.PANDA),
        ((3, 3, 3, 4), Outcome.BANKER),
        ((3, 3, 1, 1, 5), Outcome.DRAGON7),
        ((3, 4, 1, 1, 5), Outcome.TIE),
        ((2, 2, 1, 1, 4, 7), Outcome.BANKER),
    ],
)
def test_a_side_bet_needs_three_cards_and_a_win(values, outcome):
    assert coup_of(*values).outcome is outcome


@pytest.mark.parametrize(
    ("outcome", "paid"),
    [
        (Outcome.PLAYER, {"player": 20}),
        (Outcome.PANDA, {"player": 20, "panda": 260}),
        (Outcome.BANKER, {"banker": 20}),
        (Outcome.DRAGON7, {"banker": 10, "dragon7": 410}),
        (Outcome.TIE, {"player": 10, "banker": 10, "tie": 90}),
    ],
)
def test_what_ten_on_every_spot_pays(outcome, paid):
    assert PAYTABLE.payouts(dict.fromkeys(Spot, 10), outcome) == paid


def edges(paytable):
    return [str(100 - Decimal(wager.return_percent[:-1])) for wager in wagers(paytable)]


def test_the_house_edges():
    assert sum(chances().values()) == 1
    assert edges(PAYTABLE) == ["1.2281", "1.0248", "14.1170", "7.6287", "10.1287"]


def test_without_the_push_banker_needs_a_commission():
    assert edges(read_paytable(DEFAULT_ODDS | {"banker": "0.95"}, dragon7_push=False))[1] == "1.0640"
    assert edges(read_paytable(DEFAULT_ODDS, dragon7_push=False))[1] == "-1.2281"
