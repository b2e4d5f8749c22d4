"""Opponents for play money. A bot's chips are the house's: it has no wallet."""

import functools
from bisect import bisect_left
from itertools import combinations, islice
from random import Random

from cards.deck import DECK, Card
from core.amounts import Amount
from teenpatti.rules.hand import Action, Hand
from teenpatti.rules.ranking import Variant, strength
from teenpatti.rules.table import Seat, Table
from teenpatti.rules.view import Scene, SeatView, Status, View

COMPANY = 3  # Bots make the table up to this many players, and no more.
FAVOURITE_SEATS = (2, 4, 3, 1, 5, 0)  # spread round the table, as the first person to come sees it
STACK_BOOTS = 200
BLUFFS = 0.1
STAYS_BLIND = 0.55


def take_seats(table: Table) -> Table:
    people = len(table.people)
    places = max(0, min(COMPANY, len(table.seats)) - people) if table.has_bots and people else 0
    bots = [number for number, seat in table.taken.items() if seat.is_bot]
    for number in bots[places:]:
        table = table.seating(number, None)
    for _ in range(places - len(bots)):
        number = next(n for n in FAVOURITE_SEATS if n < len(table.seats) and table.seats[n] is None)
        table = table.seating(number, Seat(player=-1 - number, chips=STACK_BOOTS * table.terms.boot))
    return table


def thinking_seconds(hand: Hand) -> float:
    """Long enough for a person to follow, and brisk once only bots are left."""
    return 0.3 if all(player.is_bot for player in hand.still_in) else 0.9


def decide(view: View, luck: Random) -> tuple[Action, Amount]:
    """The move of the seat whose view this is, and whose turn."""
    scene = view.scene
    rivals = [s for s in scene.seats if s.seat != view.you and s.status not in (Status.WAITING, Status.FOLDED)]
    if view.you not in view.holdings:
        # Blind costs half as much, which is worth it while the stake is low.
        if view.raise_range and scene.stake <= 2 * scene.terms.boot and luck.random() < STAYS_BLIND:
            return Action.RAISE, view.raise_range[0]
        return Action.SEE, 0

    ahead = share_beaten(view.holdings[view.you].cards, scene.terms.variant, scene.joker)
    chance = 1.0
    for rival in rivals:
        chance *= _chance_against(rival, ahead, scene)
    if view.raise_range is None:
        return Action.ACCEPT if ahead > 0.6 else Action.DECLINE, 0

    chaal, most = view.raise_range
    strong_bet = min(most, 2 * chaal)
    if chance > 0.7:
        return Action.RAISE, strong_bet if chance > 0.8 and luck.random() < 0.7 else chaal
    can_settle = Action.SHOW in view.options or all(rival.status is Status.ALL_IN for rival in rivals)
    # Where one chaal does not buy a showdown, expect to pay it again.
    price = chaal if can_settle else 2 * chaal
    if chance * (scene.pot + price) > price:
        for action in Action.SHOW, Action.SIDESHOW:
            if action in view.options:
                return action, 0
        return Action.RAISE, chaal
    if len(rivals) <= 2 and chaal <= 4 * scene.terms.boot and luck.random() < BLUFFS:
        return Action.RAISE, strong_bet
    return Action.FOLD, 0


def share_beaten(cards: tuple[Card, ...], variant: Variant, joker: Card | None) -> float:
    ladder = _ladder(variant, joker)
    return bisect_left(ladder, strength(cards, variant, joker)) / len(ladder)


def _chance_against(rival: SeatView, ahead: float, scene: Scene) -> float:
    """Each bet that a rival makes after looking rules out some of their weaker hands."""
    theirs = [step.action for step in scene.steps if step.seat == rival.seat]
    looked_at = theirs.index(Action.SEE) if Action.SEE in theirs else 5  # the boot, then four blind bets
    ruled_out = 0.9 * (1 - 0.8 ** theirs[looked_at:].count(Action.RAISE))
    # The floor stands for their bluffs.
    return max((ahead - ruled_out) / (1 - ruled_out), 0.15 * ahead)


@functools.cache
def _ladder(variant: Variant, joker: Card | None) -> list[tuple[int, ...]]:
    """An even sample of all hands, weakest first."""
    return sorted(strength(cards, variant, joker) for cards in islice(combinations(DECK, 3), 0, None, 23))
