"""The five spots on the table: what each pays, and what may be staked on it."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from baccarat.rules.coup import Outcome
from core.amounts import Amount, Denomination
from core.odds import check_can_win, winnings
from core.phrases import Phrase
from core.refusals import Code, Refusal


class Spot(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"
    DRAGON7 = "dragon7"
    PANDA = "panda"

    @property
    def label(self) -> str:
        return LABELS[self]


LABELS = dict(
    zip(Spot, [Phrase("Player"), Phrase("Banker"), Phrase("Tie"), Phrase("Dragon 7"), Phrase("Panda")], strict=True)
)


# Holds only the spots that have something on them.
Stakes: TypeAlias = dict[Spot, Amount]

MAIN_BETS = (Spot.PLAYER, Spot.BANKER)


class Fate(NamedTuple):
    winning: tuple[Spot, ...]
    returned: tuple[Spot, ...] = ()


FATES = {
    Outcome.PLAYER: Fate((Spot.PLAYER,)),
    Outcome.PANDA: Fate((Spot.PLAYER, Spot.PANDA)),
    Outcome.BANKER: Fate((Spot.BANKER,)),
    Outcome.DRAGON7: Fate((Spot.DRAGON7,), returned=(Spot.BANKER,)),
    Outcome.TIE: Fate((Spot.TIE,), returned=MAIN_BETS),
}
FATES_WITHOUT_THE_PUSH = FATES | {Outcome.DRAGON7: Fate((Spot.DRAGON7, Spot.BANKER))}


@dataclass(frozen=True, slots=True)
class Paytable:
    odds: dict[Spot, Decimal]
    dragon7_push: bool = True

    @property
    def fates(self) -> dict[Outcome, Fate]:
        return FATES if self.dragon7_push else FATES_WITHOUT_THE_PUSH

    def payouts(self, stakes: Stakes, outcome: Outcome) -> Stakes:
        """What goes back to the player from each spot, stake included."""
        winning, returned = self.fates[outcome]
        paid = {}
        for spot, stake in stakes.items():
            if spot in winning:
                paid[spot] = stake + winnings(stake, self.odds[spot])
            elif spot in returned:
                paid[spot] = stake
        return paid


@dataclass(frozen=True, slots=True)
class Limits:
    least: Amount
    most: Amount
    most_on_a_side: Amount  # on each of Tie, Dragon 7 and Panda


class Layout(NamedTuple):
    """Bets that the table allows, and what they pay on each outcome."""

    staked: Amount
    largest_payout: Amount
    payouts: dict[Outcome, Stakes]


def lay_out(stakes: Stakes, limits: Limits, paytable: Paytable, money: Denomination) -> Layout:
    staked = sum(stakes.values())
    if not limits.least <= staked <= limits.most:
        raise Refusal(
            Code.INVALID_BET_AMOUNT if staked < limits.least else Code.BET_LIMIT_REACHED,
            Phrase(
                "The bets add up to %(total)s; they must be from %(least)s to %(most)s.",
                total=money.show(staked),
                **money.between(limits.least, limits.most),
            ),
        )
    for spot, stake in stakes.items():
        field = spot + "BetAmount"
        if spot not in MAIN_BETS and stake > limits.most_on_a_side:
            message = Phrase(
                "The most on %(spot)s is %(most)s.", spot=spot.label, most=money.show(limits.most_on_a_side)
            )
            raise Refusal(Code.BET_LIMIT_REACHED, message, field)
        check_can_win(stake, paytable.odds[spot], money, field)
    payouts = {outcome: paytable.payouts(stakes, outcome) for outcome in Outcome}
    return Layout(staked, max(sum(paid.values()) for paid in payouts.values()), payouts)
