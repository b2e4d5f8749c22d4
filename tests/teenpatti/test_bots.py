from collections import Counter
from random import Random
from statistics import fmean, stdev
from uuid import UUID

import pytest

from teenpatti.rules import bots
from teenpatti.rules import table as tables
from teenpatti.rules.hand import Action, Terms
from teenpatti.rules.ranking import Variant
from teenpatti.rules.table import Phase, Table
from teenpatti.rules.view import view

BOOT = 10
HANDS = 1200


def at_random(seen, luck):
    action = luck.choice(seen.options)
    return action, luck.randint(*seen.raise_range) if action is Action.RAISE else 0


def always_calls(seen, luck):
    return (Action.RAISE, seen.raise_range[0]) if seen.raise_range else (Action.DECLINE, 0)


def play_hands(strategies, variant):
    """Yields each finished hand. Everyone starts each one with 200 boots, and the button goes round."""
    luck = Random(1)
    for number in range(HANDS):
        table = Table((None,) * len(strategies), Terms(BOOT, variant), "", button=number % len(strategies))
        for player in range(len(strategies)):
            table = tables.join(table, player, 200 * BOOT)
        table = tables.deal(table, UUID(int=0), f"seed {number}", "")
        while table.phase is Phase.BETTING:
            player = table.hand.to_act
            table = tables.act(table, player, *strategies[player](view(table, player), luck), table.turn)
        yield table.hand


@pytest.mark.parametrize(
    ("rivals", "variant"),
    [
        ([at_random], Variant.CLASSIC),
        ([always_calls], Variant.CLASSIC),
        ([at_random, always_calls], Variant.AK47),
        ([always_calls], Variant.MUFLIS),
    ],
)
def test_a_bot_wins_by_more_than_luck(rivals, variant):
    profits = [
        (hand.result.won_by(0) - hand.at(0).put_in) / BOOT for hand in play_hands([bots.decide, *rivals], variant)
    ]
    mean, error = fmean(profits), stdev(profits) / HANDS**0.5
    print(f"{mean:.2f} ± {error:.2f} boots a hand")

    assert mean > 3 * error


def test_a_bot_plays_blind_bluffs_and_folds_weak_hands_more_than_strong_ones():
    habits = Counter()

    def watched(seen, luck):
        action, amount = bots.decide(seen, luck)
        cards = seen.holdings[seen.you].cards if seen.you in seen.holdings else None
        ahead = cards and bots.share_beaten(cards, Variant.CLASSIC, None)
        holding = "blind" if cards is None else "weak" if ahead < 0.15 else "strong" if ahead > 0.9 else "fair"
        habits[holding, action] += 1
        return action, amount

    for _ in play_hands([watched] * 3, Variant.CLASSIC):
        pass

    assert habits["blind", Action.RAISE] > HANDS
    assert 0 < habits["weak", Action.RAISE] < habits["weak", Action.FOLD] / 4
    assert habits["strong", Action.FOLD] < habits["strong", Action.RAISE] / 20
