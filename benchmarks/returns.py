"""Deals ten million rounds of each house game, and holds what every bet paid against its exact return."""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal

from baccarat.rules import chances, coup
from baccarat.rules.bets import Paytable, Spot
from cards.dealing import Dealer, Seeds
from core.odds import MILLIONTHS, Prospects
from hilo import rules as hilo

STAKE = 10_000  # at which no odds are rounded
MOST_ERRORS = 4
PAYTABLE = Paytable(dict(zip(Spot, map(Decimal, (1, 1, 8, 40, 25)), strict=True)))
ODDS = hilo.OddsTable.of(hilo.REAL_MONEY_ODDS)

Row = tuple[str, int, int, Prospects]  # a bet, its rounds, what they paid, and what each stood to


def seeds(server_seed: str, rounds: int) -> Iterator[Seeds]:
    return (Seeds(server_seed, "returns", nonce) for nonce in range(rounds))


def deal_hilo(server_seed: str, rounds: int) -> list[Row]:
    dealt, rows = Counter(map(hilo.deal, seeds(server_seed, rounds))), []
    for up in hilo.FACES_UP:
        pairs = {cards: count for cards, count in dealt.items() if cards[0][1] == up}
        for guess in hilo.Guess:
            odds = ODDS.on("D" + up, guess)
            paid = sum(count * hilo.reward(STAKE, odds, hilo.judge(*cards, guess)) for cards, count in pairs.items())
            rows.append(
                (f"{guess.name} on {up}", sum(pairs.values()), paid, hilo.prospects("D" + up, guess, STAKE, odds))
            )
    return rows


def deal_baccarat(server_seed: str, rounds: int) -> list[Row]:
    dealt, rows = Counter(coup.deal(Dealer(each).pick).outcome for each in seeds(server_seed, rounds)), []
    for spot in Spot:
        paid = sum(count * PAYTABLE.payouts({spot: STAKE}, outcome).get(spot, 0) for outcome, count in dealt.items())
        rows.append((spot.label, rounds, paid, chances.prospects(PAYTABLE, {spot: STAKE})))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000_000)
    parser.add_argument("--server-seed", default="server")
    options, worst = parser.parse_args(), 0.0
    with ProcessPoolExecutor(2) as pool:
        for game in [pool.submit(deal, options.server_seed, options.rounds) for deal in (deal_hilo, deal_baccarat)]:
            for name, rounds, paid, prospects in game.result():
                mean, exact = paid / rounds, prospects.expected / MILLIONTHS
                errors = (mean - exact) / math.sqrt(prospects.variance / MILLIONTHS / rounds)
                worst = max(worst, abs(errors))
                print(f"{name:10}{rounds:12,}  paid {mean / STAKE:8.3%}  exact {exact / STAKE:8.3%}  {errors:+5.2f}")
    print(f"The furthest is {worst:.2f} standard errors from its exact return.")
    sys.exit(worst > MOST_ERRORS)


if __name__ == "__main__":
    main()
