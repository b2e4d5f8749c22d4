"""A run of bets that grow, go back and stop by a plan."""

from enum import StrEnum
from uuid import UUID

from msgspec import Struct

from baccarat.rules.bets import Stakes
from baccarat.rules.coup import Coup
from core.amounts import Amount

PERCENT_DECIMALS = 6
WHOLE = 100 * 10**PERCENT_DECIMALS


class Status(StrEnum):
    WIN = "win"
    LOSS = "loss"
    PUSH = "push"


class StopReason(StrEnum):
    AUTOBET_MAX = "autobetMax"
    STOP_ON_PROFIT = "stopOnProfit"
    STOP_ON_LOSS = "stopOnLoss"
    BET_LIMIT = "betLimit"
    INSUFFICIENT_FUNDS = "insufficientFunds"


class Settled(Struct, frozen=True):
    """A round that has been played."""

    id: UUID
    stakes: Stakes
    coup: Coup
    payouts: Stakes

    @property
    def staked(self) -> Amount:
        return sum(self.stakes.values())

    @property
    def paid(self) -> Amount:
        return sum(self.payouts.values())

    @property
    def status(self) -> Status:
        if self.paid == self.staked:
            return Status.PUSH
        return Status.WIN if self.paid > self.staked else Status.LOSS


class Plan(Struct, frozen=True):
    """A 0 switches that part of the plan off. Growth is in millionths of a percent."""

    stakes: Stakes
    rounds: int = 0
    on_win: int = 0
    on_loss: int = 0
    stop_on_profit: Amount = 0
    stop_on_loss: Amount = 0


class Run(Struct, frozen=True):
    plan: Plan
    last: Settled
    count: int
    staked: Amount
    paid: Amount

    @classmethod
    def begin(cls, plan: Plan, first: Settled) -> "Run":
        return cls(plan, first, 1, first.staked, first.paid)

    def after(self, played: Settled) -> "Run":
        return Run(self.plan, played, self.count + 1, self.staked + played.staked, self.paid + played.paid)

    @property
    def next_stakes(self) -> Stakes:
        if self.last.status is Status.PUSH:
            return self.last.stakes
        growth = self.plan.on_win if self.last.status is Status.WIN else self.plan.on_loss
        if not growth:
            return self.plan.stakes
        return {spot: stake + stake * growth // WHOLE for spot, stake in self.last.stakes.items()}

    @property
    def planned_stop(self) -> StopReason | None:
        plan, profit = self.plan, self.paid - self.staked
        if self.count == plan.rounds:
            return StopReason.AUTOBET_MAX
        if plan.stop_on_profit and profit >= plan.stop_on_profit:
            return StopReason.STOP_ON_PROFIT
        # The stop is never overshot, so the run ends before a bet whose loss would pass it.
        if plan.stop_on_loss and sum(self.next_stakes.values()) - profit > plan.stop_on_loss:
            return StopReason.STOP_ON_LOSS
        return None
