"""Baccarat as it is written on the wire."""

import functools
from typing import Any, TypeAlias

from baccarat.models import BaccaratConfig
from baccarat.play import Update
from baccarat.rules.autobet import PERCENT_DECIMALS, WHOLE, Plan, Run, Settled, StopReason
from baccarat.rules.bets import Spot, Stakes
from baccarat.rules.coup import VALUES
from cards.deck import DECK, ace_low, suit
from core.amounts import Amount, Denomination, write_units
from core.refusals import Code
from core.serializers import Money, Whole
from sockets.envelope import EventData

GAME_ID = "og-baccarat"

FIELDS = {spot: f"{spot}BetAmount" for spot in Spot}
SIDE_BETS = {Spot.DRAGON7: "dragon7Sidebet", Spot.PANDA: "pandaSidebet"}
CARDS = {card: {"value": VALUES[card], "suit": "HDCS".index(suit(card)), "index": ace_low(card) - 1} for card in DECK}

BySpot: TypeAlias = tuple[tuple[Spot, Amount], ...]


class Growth(Whole):
    decimals = PERCENT_DECIMALS

    def __init__(self) -> None:
        super().__init__(most=10_000 * WHOLE, default=0)


class BetData(EventData):
    playerBetAmount = Money(Code.INVALID_BET_AMOUNT, default=0)
    bankerBetAmount = Money(Code.INVALID_BET_AMOUNT, default=0)
    tieBetAmount = Money(Code.INVALID_BET_AMOUNT, default=0)
    dragon7BetAmount = Money(Code.INVALID_BET_AMOUNT, default=0)
    pandaBetAmount = Money(Code.INVALID_BET_AMOUNT, default=0)


class AutobetData(BetData):
    autobetMax = Whole(most=10**9, refusal=Code.INVALID_AUTOBET_MAX, default=0)
    onWin = Growth()
    onLoss = Growth()
    stopOnProfit = Money(Code.INVALID_STOP_ON_PROFIT, default=0)
    stopOnLoss = Money(Code.INVALID_STOP_ON_LOSS, default=0)


def read_stakes(data: dict[str, Any]) -> Stakes:
    return {spot: data[field] for spot, field in FIELDS.items() if data[field]}


def read_plan(data: dict[str, Any]) -> Plan:
    return Plan(
        read_stakes(data), data["autobetMax"], data["onWin"], data["onLoss"], data["stopOnProfit"], data["stopOnLoss"]
    )


def render_update(update: Update, event_type: str, event_id: str, action: str, money: Denomination) -> dict[str, Any]:
    data = {"action": action, "nextActions": [], "roundEnded": True, "balance": money.text(update.balance)}
    if update.played:
        data |= _round(update.played, money)
    if update.run:
        data |= _run(update.run, update.stop_reason, money)
    return {
        "eventType": event_type,
        "eventId": event_id,
        "gameId": GAME_ID,
        "action": action,
        "roundId": update.played.id if update.played else None,
        "data": data,
    }


def render_config(config: BaccaratConfig) -> dict[str, Any]:
    money, limits = config.currency.money, config.limits
    return {
        "id": config.pk,
        "gameId": GAME_ID,
        "active": config.active,
        "minBet": money.text(limits.least),
        "maxBet": money.text(limits.most),
        "customProps": {
            "odds": config.odds,
            "maxSideBet": money.text(limits.most_on_a_side),
            "dragon7Push": config.dragon7_push,
            "autobet": config.offers_autobet,
        },
    }


def _round(played: Settled, money: Denomination) -> dict[str, Any]:
    coup = played.coup
    return {
        **_money_of_round(tuple(played.stakes.items()), tuple(played.payouts.items()), money),
        "outcome": coup.outcome,
        "playerHand": {"cards": [CARDS[card] for card in coup.player], "handValue": coup.player_total},
        "bankerHand": {"cards": [CARDS[card] for card in coup.banker], "handValue": coup.banker_total},
    }


@functools.lru_cache(maxsize=4096)
def _money_of_round(bets: BySpot, wins: BySpot, money: Denomination) -> dict[str, Any]:
    """The same bets meet the same fates again and again."""
    stakes, payouts = dict(bets), dict(wins)
    data: dict[str, Any] = _amounts(stakes, money)
    for spot, field in SIDE_BETS.items():
        data[field] = {"payout": money.text(payouts.get(spot, 0))}
        if spot in stakes:
            data[field]["status"] = "sidebetWon" if spot in payouts else "sidebetLost"
    return data | {
        "totalBetAmount": money.text(sum(stakes.values())),
        "payouts": {spot: money.text(payout) for spot, payout in wins},
        "totalPayout": money.text(sum(payout for spot, payout in wins if spot not in SIDE_BETS)),
    }


def _run(run: Run, stop_reason: StopReason | None, money: Denomination) -> dict[str, Any]:
    plan = run.plan
    data: dict[str, Any] = {
        **{f"original{spot.capitalize()}BetAmount": money.text(plan.stakes.get(spot, 0)) for spot in Spot},
        "autobetMax": plan.rounds,
        "onWin": write_units(plan.on_win, PERCENT_DECIMALS),
        "onLoss": write_units(plan.on_loss, PERCENT_DECIMALS),
        "stopOnProfit": money.text(plan.stop_on_profit),
        "stopOnLoss": money.text(plan.stop_on_loss),
        "autobetCount": run.count,
        "autobetAmount": money.text(run.staked),
        "autobetPayout": money.text(run.paid),
        "lastBetStatus": run.last.status,
    }
    if stop_reason:
        return data | {"stopReason": stop_reason}
    return data | {"nextActions": ["NewBet"], "roundEnded": False, "nextBet": _amounts(run.next_stakes, money)}


def _amounts(stakes: Stakes, money: Denomination) -> dict[str, str]:
    return {field: money.text(stakes[spot]) if spot in stakes else "0" for spot, field in FIELDS.items()}
