"""Seats are numbered in the order of play. The last has the button, so seat 0 acts first. The boot is 10."""

import pytest

from core.refusals import Code, Refusal
from teenpatti.rules import betting
from teenpatti.rules.hand import Action, Player, Terms
from teenpatti.rules.pots import pots
from teenpatti.rules.ranking import Variant

TRAIL, SEQUENCE, PAIR, HIGH, SAME_HIGH, LOW = "HA SA DA", "H9 S8 D7", "HQ SQ D4", "CA CK D9", "DA DK C9", "H5 S3 D2"


def dealt(*hands, chips=None, joker="C6", **terms):
    deck = [card for round_ in zip(*(hand.split() for hand in hands), strict=True) for card in round_]
    players = [Player(seat, seat + 1, chips[seat] if chips else 100_000) for seat in range(len(hands))]
    return betting.deal(Terms(10, **terms), players, [*deck, joker])


def play(hand, moves):
    """Moves such as "0 SEE, 0 RAISE 20"."""
    for move in moves.split(","):
        seat, action, *amount = move.split()
        if action == "LEAVE":
            hand = betting.leave(hand, int(seat))
        else:
            hand = betting.act(hand, int(seat), Action(action), *map(int, amount))
    return hand


def paid(hand):
    return {win.seat: win.amount for win in hand.result.winners}


def allowed(hand):
    return betting.raise_range(hand, hand.at(hand.to_act))


def test_everyone_posts_the_boot_and_play_starts_left_of_the_button():
    hand = dealt(TRAIL, PAIR, LOW)

    assert (hand.pot, hand.stake, hand.to_act) == (30, 10, 0)
    assert hand.at(1).cards == ("HQ", "SQ", "D4")


def test_blind_bets_the_stake_to_twice_it_and_seen_twice_to_four_times():
    hand = dealt(TRAIL, PAIR)

    assert allowed(hand) == (10, 20)
    assert allowed(play(hand, "0 SEE")) == (20, 40)
    for amount in 9, 21:
        with pytest.raises(betting.OutOfRange):
            play(hand, f"0 RAISE {amount}")


def test_the_stake_becomes_a_blind_bet_or_half_a_seen_one_rounded_up():
    assert play(dealt(TRAIL, PAIR), "0 RAISE 15").stake == 15
    assert play(dealt(TRAIL, PAIR), "0 SEE, 0 RAISE 25").stake == 13


def test_a_short_all_in_does_not_lower_the_stake():
    assert play(dealt(TRAIL, PAIR, LOW, chips=[500, 13, 500]), "0 RAISE 20, 1 RAISE 3").stake == 20


def test_seeing_is_free_out_of_turn_and_moves_nothing():
    before = dealt(TRAIL, PAIR)
    after = play(before, "1 SEE")

    assert (after.to_act, after.turn, after.pot, after.at(1).seen) == (0, before.turn, 20, True)


def test_the_fourth_blind_bet_sees_for_the_player():
    hand = play(dealt(TRAIL, PAIR), ", ".join(["0 RAISE 10, 1 RAISE 10"] * 3))

    assert not hand.at(0).seen
    assert play(hand, "0 RAISE 10").at(0).seen


DOUBLING = "0 RAISE 20, 1 RAISE 40, 0 RAISE 80, 1 RAISE 160, 0 RAISE 320, 1 RAISE 640"


def test_no_bet_passes_128_boots_and_the_stake_stops_at_half_of_that():
    hand = play(dealt(TRAIL, PAIR), DOUBLING + ", 0 RAISE 1280, 1 SEE")

    assert (hand.stake, allowed(hand)) == (640, (1280, 1280))


def test_everyone_shows_when_the_pot_reaches_1024_boots():
    hand = play(dealt(TRAIL, PAIR), DOUBLING + ", 0 RAISE 1280, 1 RAISE 1280" * 3)
    assert (hand.pot, hand.result) == (8960, None)

    hand = play(hand, "0 RAISE 1280")

    assert (paid(hand), hand.result.shown) == ({0: 10_240}, True)


def test_no_limit_has_no_top_but_the_chips():
    hand = dealt(TRAIL, PAIR, no_limit=True)
    assert allowed(hand) == (10, 99_990)

    hand = play(hand, "0 RAISE 30000")

    assert (hand.stake, hand.result) == (30_000, None)


def test_the_last_player_in_wins_unseen():
    hand = play(dealt(TRAIL, PAIR, LOW), "0 FOLD, 1 FOLD")

    assert (paid(hand), hand.result.shown) == ({2: 30}, False)


def test_a_show_needs_exactly_two_and_costs_the_chaal():
    hand = dealt(PAIR, LOW, TRAIL)
    with pytest.raises(Refusal) as refused:
        play(hand, "0 SHOW")

    assert refused.value.code is Code.INVALID_NEXT_ACTION
    assert paid(play(hand, "0 FOLD, 1 SEE, 1 SHOW")) == {2: 50}


def test_the_asker_loses_a_tied_show():
    assert paid(play(dealt(HIGH, SAME_HIGH), "0 SHOW")) == {1: 30}


def test_the_third_card_decides_between_equal_pairs():
    assert paid(play(dealt("HQ SQ D5", "DQ CQ D4"), "0 SHOW")) == {0: 30}


def test_a_show_needs_more_chips_than_the_chaal():
    assert Action.SHOW not in betting.options(dealt(TRAIL, PAIR, chips=[20, 500]), 0)
    assert Action.SHOW in betting.options(dealt(TRAIL, PAIR, chips=[21, 500]), 0)


@pytest.mark.parametrize(
    ("variant", "other", "winner"),
    [
        (Variant.MUFLIS, LOW, 1),
        (Variant.AK47, "HK C7 S2", 1),
        (Variant.JOKER, "H6 C3 S3", 1),
        (Variant.CLASSIC, "H6 C3 S3", 0),
    ],
)
def test_a_variant_decides_the_show(variant, other, winner):
    assert paid(play(dealt("HJ ST D9", other, variant=variant), "0 SHOW")) == {winner: 30}


def asking_sideshow(asker, asked, *others):
    return play(dealt(asked, asker, *others), "0 SEE, 0 RAISE 20, 1 SEE, 1 SIDESHOW")


def test_a_sideshow_is_put_to_the_seen_player_on_the_right():
    hand = asking_sideshow(PAIR, HIGH, LOW)

    assert (hand.to_act, hand.pot, betting.options(hand, 0)) == (0, 70, [Action.ACCEPT, Action.DECLINE])
    assert Action.SIDESHOW not in betting.options(play(dealt(HIGH, PAIR, LOW), "0 RAISE 10, 1 SEE"), 1)
    assert Action.SIDESHOW not in betting.options(play(dealt(HIGH, PAIR, LOW), "0 SEE, 0 RAISE 20"), 1)


def test_an_all_in_cannot_be_asked_for_a_sideshow():
    hand = play(dealt(HIGH, PAIR, LOW, chips=[30, 500, 500]), "0 SEE, 0 RAISE 20, 1 SEE")

    assert betting.options(hand, 1) == [Action.RAISE, Action.FOLD]


@pytest.mark.parametrize(("asker", "asked", "loser"), [(PAIR, HIGH, 0), (HIGH, PAIR, 1), (HIGH, SAME_HIGH, 1)])
def test_the_worse_hand_of_a_sideshow_folds_and_play_resumes_left_of_the_asker(asker, asked, loser):
    hand = play(asking_sideshow(asker, asked, LOW), "0 ACCEPT")

    assert ([player.seat for player in hand.players if player.folded], hand.to_act) == ([loser], 2)


@pytest.mark.parametrize(
    ("move", "others", "to_act"),
    [("0 DECLINE", [LOW], 2), ("0 LEAVE", [LOW], 2), ("1 LEAVE", [LOW], 2), ("2 LEAVE", [LOW], 0)],
)
def test_a_sideshow_that_is_declined_or_lapses_is_not_refunded(move, others, to_act):
    hand = play(asking_sideshow(PAIR, HIGH, *others), move)

    assert (hand.asker, hand.to_act, hand.pot) == (None, to_act, 70)


def test_a_sideshow_outlasts_a_bystander_while_three_remain():
    hand = play(asking_sideshow(PAIR, HIGH, LOW, SEQUENCE), "3 LEAVE")

    assert (hand.asker, hand.to_act) == (1, 0)


def test_leaving_out_of_turn_leaves_the_turn_where_it_was():
    before = dealt(TRAIL, PAIR, LOW)
    after = play(before, "1 LEAVE")

    assert (after.to_act, after.turn) == (0, before.turn)
    assert play(after, "0 RAISE 10").to_act == 2


def test_two_all_ins_of_different_sizes_each_win_only_what_they_covered():
    hand = play(dealt(TRAIL, PAIR, LOW, chips=[15, 28, 500]), "0 RAISE 5, 1 RAISE 18, 2 RAISE 36")

    assert [(pot.amount, pot.seats) for pot in pots(hand)] == [(45, (0, 1, 2)), (26, (1, 2)), (18, (2,))]
    assert paid(hand) == {0: 45, 1: 26, 2: 18}


def test_a_player_who_is_not_all_in_can_win_every_pot():
    hand = play(dealt(LOW, TRAIL, chips=[110, 500], no_limit=True), "0 SEE, 0 RAISE 100, 1 RAISE 50")

    assert paid(hand) == {1: 170}


def test_the_last_bettor_gets_one_turn_to_answer_a_larger_all_in():
    hand = play(dealt(TRAIL, PAIR, chips=[30, 500]), "0 RAISE 20")

    assert betting.options(hand, 1) == [Action.SEE, Action.RAISE, Action.FOLD]
    assert paid(play(hand, "1 FOLD")) == {0: 40}


def test_there_is_no_last_turn_against_a_smaller_all_in():
    assert paid(play(dealt(LOW, TRAIL, chips=[500, 15]), "0 RAISE 20, 1 RAISE 5")) == {0: 15, 1: 30}


def test_a_boot_that_takes_the_last_chip_ends_a_hand_of_two_at_once():
    assert paid(dealt(LOW, TRAIL, chips=[500, 10])) == {1: 20}


def test_a_pot_that_nobody_can_win_joins_the_one_below_it():
    hand = dealt(LOW, TRAIL, PAIR, HIGH, chips=[500, 15, 50, 500], no_limit=True)
    hand = play(hand, "0 RAISE 20, 1 RAISE 5, 2 RAISE 20, 3 RAISE 20, 0 RAISE 100, 0 LEAVE, 2 RAISE 20, 3 FOLD")

    assert [(pot.amount, pot.seats) for pot in pots(hand)] == [(60, (1, 2)), (165, (2,))]


def test_a_pot_of_101_split_two_ways_gives_the_odd_unit_left_of_the_button():
    hand = dealt(HIGH, LOW, SAME_HIGH, chips=[40, 500, 40], no_limit=True)

    hand = play(hand, "0 RAISE 10, 1 RAISE 11, 2 RAISE 11, 0 RAISE 20, 1 FOLD, 2 RAISE 19")

    assert paid(hand) == {0: 51, 2: 50}


def test_rake_is_a_percentage_up_to_a_cap():
    moves = "0 RAISE 20, 1 RAISE 20, 0 RAISE 20, 1 SHOW"

    assert paid(play(dealt(TRAIL, PAIR, rake_basis_points=550), moves)) == {0: 95}
    assert paid(play(dealt(TRAIL, PAIR, rake_basis_points=550, rake_cap=2), moves)) == {0: 98}


def test_rake_spares_chips_that_only_one_player_put_in():
    hand = play(dealt(TRAIL, PAIR, rake_basis_points=1000, no_limit=True), "0 RAISE 1000, 1 FOLD")

    assert (hand.result.rake, paid(hand)) == (2, {0: 1018})


def test_each_side_pot_bears_its_own_rake():
    hand = dealt(TRAIL, PAIR, LOW, chips=[100, 300, 5000], rake_basis_points=1000, no_limit=True)

    assert paid(play(hand, "0 RAISE 90, 1 RAISE 290, 2 RAISE 1000")) == {0: 270, 1: 360, 2: 710}
