"""The exact return of each bet, from every way that a coup can be dealt."""

import functools
from collections import Counter
from fractions import Fraction
from itertools import product

from baccarat.rules.bets import Paytable, Spot, Stakes
from baccarat.rules.coup import VALUES, Outcome, banker_draws, judge, player_draws
from cards.deck import DECK
from core.odds import Prospects, Wager


@functools.cache
def ways_to_deal() -> dict[Outcome, int]:
    one_card = Counter(VALUES.values())
    two_cards = Counter((first + second) % 10 for first, second in product(VALUES.values(), repeat=2))

    def thirds(draws: bool) -> list[tuple[int | None, int]]:
        """Each third card with its ways. A hand that stands does so whichever card is next."""
        return list(one_card.items()) if draws else [(None, len(DECK))]

    def finish(total: int, third: int | None) -> tuple[int, int]:
        return (total, 2) if third is None else ((total + third) % 10, 3)

    ways: Counter[Outcome] = Counter()
    for player, banker in product(range(10), repeat=2):
        for players_third, player_ways in thirds(player_draws(player, banker)):
            for bankers_third, banker_ways in thirds(banker_draws(player, banker, players_third)):
                outcome = judge(*finish(player, players_third), *finish(banker, bankers_third))
                ways[outcome] += two_cards[player] * two_cards[banker] * player_ways * banker_ways
    return ways


def chances() -> dict[Outcome, Fraction]:
    return {outcome: Fraction(count, len(DECK) ** 6) for outcome, count in ways_to_deal().items()}


def prospects(paytable: Paytable, stakes: Stakes) -> Prospects:
    return Prospects.of(
        [(ways, sum(paytable.payouts(stakes, outcome).values())) for outcome, ways in ways_to_deal().items()]
    )


def wagers(paytable: Paytable) -> list[Wager]:
    fates = [(*paytable.fates[outcome], chance) for outcome, chance in chances().items()]
    return [
        Wager(
            spot.label,
            paytable.odds[spot],
            win=sum((chance for winning, _, chance in fates if spot in winning), Fraction()),
            push=sum((chance for _, returned, chance in fates if spot in returned), Fraction()),
        )
        for spot in Spot
    ]
