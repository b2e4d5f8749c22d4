import hashlib
from collections import Counter
from itertools import combinations, pairwise

import pytest

from cards.deck import DECK, FACES
from teenpatti.rules.ranking import Category, Variant, best_rank, rank, strength

HANDS = list(combinations(DECK, 3))
RANKS = {frozenset(hand): rank(hand) for hand in HANDS}


def test_how_many_hands_there_are_of_each_kind():
    assert Counter(ranked.category for ranked in RANKS.values()) == {
        Category.TRAIL: 52,
        Category.PURE_SEQUENCE: 48,
        Category.SEQUENCE: 720,
        Category.COLOUR: 1096,
        Category.PAIR: 3744,
        Category.HIGH_CARD: 16_440,
    }


def test_all_22100_hands_agree_with_a_published_table():
    """The hash is of the strengths in the table of esrrhs/teenpatti_algorithm."""
    strengths = [strength(hand, Variant.CLASSIC) for hand in HANDS]
    places = {value: place for place, value in enumerate(sorted(set(strengths)))}
    text = ",".join(str(places[value]) for value in strengths)

    assert len(places) == 741
    assert (
        hashlib.sha256(text.encode()).hexdigest() == "d41702b64021b862533560f7302461274cd0723a53624f3580b73002fcd6ddcd"
    )


LADDER = ["HA SA DA", "H2 S2 D2", "HA HK HQ", "HA H2 H3", "H4 H3 H2", "HA SK HQ", "HA S2 H3", "HK SQ HJ", "H4 S3 H2"]
LADDER += ["HK HA H2", "H5 H3 H2", "HA SA DK", "HA SA D2", "HK SK DA", "H2 S2 D3", "HA SK DJ", "HK SA D2", "H5 S3 D2"]


def test_the_ladder_of_hands_and_muflis_which_turns_it_over():
    for better, worse in pairwise(hand.split() for hand in LADDER):
        assert strength(better, Variant.CLASSIC) > strength(worse, Variant.CLASSIC)
        assert strength(better, Variant.MUFLIS) < strength(worse, Variant.MUFLIS)


@pytest.fixture(scope="module")
def best_holding():
    """By brute force: for each set of up to three cards, the best of all hands that hold them."""
    best = {}
    for hand, ranked in RANKS.items():
        for held in (frozenset(part) for size in range(4) for part in combinations(hand, size)):
            best[held] = max(best.get(held, ranked), ranked)
    return best


@pytest.mark.parametrize("wild", ["AK47", *FACES])
def test_wild_cards_agree_with_brute_force_on_every_hand(wild, best_holding):
    variant, joker = (Variant.AK47, None) if wild == "AK47" else (Variant.JOKER, "C" + wild)

    for hand in HANDS:
        assert best_rank(hand, variant, joker) == best_holding[frozenset(c for c in hand if c[1] not in wild)], hand
