"""Baccarat in the OpenAPI and AsyncAPI files. Its examples are dealt by the rules and written by the real renderers."""

from dataclasses import replace
from itertools import count

from baccarat.api import ConfigQuery, ConfigView
from baccarat.consumers import ACTIONS, BaccaratConsumer
from baccarat.models import DEFAULT_ODDS, BaccaratConfig
from baccarat.play import Update
from baccarat.rules.autobet import Plan, Run, Settled, Status, StopReason
from baccarat.rules.bets import Spot, Stakes
from baccarat.rules.coup import Outcome, deal
from baccarat.serializers import FIELDS, GAME_ID, SIDE_BETS, render_config, render_update
from cards.dealing import Dealer
from core.contract import FUN, ROUND_ID, SEEDS, STAKE_REFUSALS, Endpoint, Exchange, Message, Reply, Socket
from core.refusals import Code
from core.shapes import (
    AMOUNT,
    COUNT,
    DECIMAL,
    FLAG,
    NULL,
    ODDS,
    TEXT,
    UNITS,
    UUID,
    Shape,
    Sometimes,
    about,
    between,
    list_of,
    record,
    word,
    words,
)
from partners.models import Currency, Partner
from sockets import schema as envelope


def _by_spot(title: str, shape: Shape) -> Shape:
    return record(title, **{spot.value: shape for spot in Spot})


PAYTABLE = _by_spot("BaccaratOdds", ODDS)
CONFIG = record(
    "BaccaratConfig",
    id=COUNT,
    gameId=word(GAME_ID),
    active=FLAG,
    minBet=AMOUNT,
    maxBet=AMOUNT,
    customProps=record("BaccaratTerms", odds=PAYTABLE, maxSideBet=AMOUNT, dragon7Push=FLAG, autobet=FLAG),
)
CARD = record(
    "BaccaratCard",
    value=between(0, 9),
    suit=about(between(0, 3), "Hearts, diamonds, clubs, spades."),
    index=about(between(0, 12), "Ace to King."),
)
HAND = record("BaccaratHand", cards=list_of(CARD) | {"minItems": 2, "maxItems": 3}, handValue=between(0, 9))
SIDE_BET = record(
    "BaccaratSideBet",
    payout=about(AMOUNT, "Stake included. It is not part of `totalPayout`."),
    status=Sometimes(about(words(["sidebetWon", "sidebetLost"]), "Only if the bet was made.")),
)
STAKES = dict.fromkeys(FIELDS.values(), AMOUNT)
STANDING = {"nextActions": list_of(word("NewBet")), "roundEnded": FLAG, "balance": AMOUNT}
COUP = {
    **STANDING,
    **STAKES,
    **dict.fromkeys(SIDE_BETS.values(), SIDE_BET),
    "outcome": words(Outcome),
    "playerHand": HAND,
    "bankerHand": HAND,
    "totalBetAmount": AMOUNT,
    "payouts": _by_spot("BaccaratPayouts", Sometimes(AMOUNT)),
    "totalPayout": about(AMOUNT, "What Player, Banker and Tie return, stakes included."),
}
AUTOBET = record(
    "BaccaratAutobetRound",
    action=words(["Autobet", "NewBet"]),
    **COUP,
    **{f"original{spot.capitalize()}BetAmount": AMOUNT for spot in Spot},
    autobetMax=COUNT,
    onWin=about(DECIMAL, "A percentage."),
    onLoss=about(DECIMAL, "A percentage."),
    stopOnProfit=AMOUNT,
    stopOnLoss=AMOUNT,
    autobetCount=COUNT,
    autobetAmount=AMOUNT,
    autobetPayout=AMOUNT,
    lastBetStatus=words(Status),
    nextBet=Sometimes(record("BaccaratStakes", **STAKES)),
    stopReason=Sometimes(about(words(StopReason), "In the run's last round, in place of `nextBet`.")),
)


def _update(title: str, event_type: str, data: Shape, round_id: Shape = UUID) -> Shape:
    action = data["properties"]["action"]
    return envelope.reply_shape(title, event_type, gameId=word(GAME_ID), action=action, roundId=round_id, data=data)


_BALANCE, _STAKE = 1_000_000, 10_000
_CONFIG = BaccaratConfig(
    id=1, partner=Partner(), currency=Currency(code=FUN.code, decimals=FUN.decimals), odds=DEFAULT_ODDS, bet_min=0
)
_ON_BANKER = {Spot.BANKER: _STAKE}


def _settled(stakes: Stakes, outcome: Outcome) -> Settled:
    coups = (deal(Dealer(replace(SEEDS, nonce=nonce)).pick) for nonce in count())
    coup = next(coup for coup in coups if coup.outcome is outcome)
    return Settled(ROUND_ID, stakes, coup, _CONFIG.paytable.payouts(stakes, outcome))


def _bet(outcome: Outcome) -> object:
    played = _settled(_ON_BANKER | {Spot.TIE: 1000, Spot.DRAGON7: 1000, Spot.PANDA: 1000}, outcome)
    return render_update(Update(_BALANCE - played.staked + played.paid, played), "RoundUpdate", "e1", "Bet", FUN)


def _autobet(
    plan: Plan, outcome: Outcome, stop: StopReason | None = None, balance: int = _BALANCE, event: str = "RoundUpdate"
) -> object:
    run = Run.begin(plan, _settled(plan.stakes, outcome))
    update = Update(balance - run.staked + run.paid, run.last, run, stop or run.planned_stop)
    return render_update(update, event, "e1", "Autobet", FUN)


def _action(action: str, summary: str, **example: object) -> Message:
    return envelope.round_action("Baccarat", action, ACTIONS[action][0], summary, example, GAME_ID)


_TEN_ROUNDS = Plan(_ON_BANKER, rounds=10)
PLAYED = Message(
    _update("BaccaratBetUpdate", "RoundUpdate", record("BaccaratRound", action=word("Bet"), **COUP)),
    "A round",
    {f"Outcome: {outcome}": _bet(outcome) for outcome in Outcome},
)
AUTOBET_PLAYED = Message(
    _update("BaccaratAutobetUpdate", "RoundUpdate", AUTOBET),
    "A round of an autobet",
    {
        "A win, and the run goes on": _autobet(_TEN_ROUNDS, Outcome.BANKER),
        "A push": _autobet(_TEN_ROUNDS, Outcome.TIE),
        "The last round": _autobet(Plan(_ON_BANKER, rounds=1), Outcome.BANKER),
        "Stopped on profit": _autobet(Plan(_ON_BANKER, stop_on_profit=_STAKE), Outcome.BANKER),
        "Stopped on loss": _autobet(Plan(_ON_BANKER, stop_on_loss=_STAKE), Outcome.PLAYER),
        "The next bet would break a limit": _autobet(
            Plan({Spot.BANKER: _CONFIG.bet_max}, on_win=10**8), Outcome.BANKER, StopReason.BET_LIMIT
        ),
        "Out of money": _autobet(_TEN_ROUNDS, Outcome.PLAYER, StopReason.INSUFFICIENT_FUNDS, balance=_STAKE),
    },
)
AUTOBET_ENDED = Message(
    _update("BaccaratEndUpdate", "RoundUpdate", record("BaccaratEnd", action=word("EndAutobet"), **STANDING), NULL),
    "No autobet is running any more",
    {"Ended": render_update(Update(_BALANCE), "RoundUpdate", "e1", "EndAutobet", FUN)},
)
RUNNING = Message(
    _update("BaccaratState", "RoundState", AUTOBET),
    "The last round of the running autobet",
    {"Running": _autobet(_TEN_ROUNDS, Outcome.PLAYER, event="RoundState")},
)
_WARNING = {"eventType": "Warning", "eventId": "e1", "code": "GAME_ROUND_NOT_FOUND"}
NOT_RUNNING = Message(
    envelope.reply_shape("BaccaratWarning", "Warning", code=word(_WARNING["code"]), message=TEXT),
    "No autobet is running",
    {"Not running": _WARNING | {"message": "No autobet is running."}},
)
CONFIG_CHANGED = Message(
    record("BaccaratConfigUpdate", eventType=word("UpdateConfig"), gameId=word(GAME_ID), data=CONFIG),
    "The partner has changed the limits or the odds",
    {"Changed": {"eventType": "UpdateConfig", "gameId": GAME_ID, "data": render_config(_CONFIG)}},
)

ROUND_FIELDS = {
    "bets": _by_spot("BaccaratBets", Sometimes(UNITS)),
    "odds": PAYTABLE,
    "dragon7_push": FLAG,
    "outcome": words(Outcome),
}
_WIN = _settled(_ON_BANKER, Outcome.BANKER)
ROUND_EXAMPLE = {
    "cards": _WIN.coup.cards,
    "stake": _WIN.staked,
    "payout": _WIN.paid,
    "bets": _WIN.stakes,
    "odds": _CONFIG.odds,
    "dragon7_push": _CONFIG.dragon7_push,
    "outcome": _WIN.coup.outcome,
}

ENDPOINTS = [
    Endpoint(
        view=ConfigView,
        method="GET",
        name="get_baccarat_config",
        tag="Baccarat",
        summary="The limits and odds",
        description="`game_session_id` is the player's token. Bets go over the socket: see the AsyncAPI file.",
        query=ConfigQuery,
        example={"game_id": GAME_ID},
        replies=[Reply(CONFIG, {"The defaults for play money": render_config(_CONFIG)})],
        refusals=[Code.INVALID_GAME_ID, Code.MISSING_QUERY_PARAM, Code.RATE_LIMITED],
    )
]
SOCKETS = [
    Socket(
        consumer=BaccaratConsumer,
        name="baccarat",
        description="Punto banco, a round at a time. The server keeps an autobet, but deals only when asked.",
        exchanges=[
            *envelope.EXCHANGES,
            Exchange(_action("Bet", "Play a round", bankerBetAmount="10", dragon7BetAmount="1"), [PLAYED]),
            Exchange(
                _action("Autobet", "Start an autobet and play its first round", bankerBetAmount="10", autobetMax=10),
                [AUTOBET_PLAYED],
            ),
            Exchange(_action("NewBet", "Play the autobet's next round"), [AUTOBET_PLAYED]),
            Exchange(_action("EndAutobet", "End the autobet"), [AUTOBET_ENDED]),
            Exchange(envelope.ROUND_STATE, [RUNNING, NOT_RUNNING]),
        ],
        news=[CONFIG_CHANGED],
        refusals=[
            *envelope.REFUSALS,
            *STAKE_REFUSALS,
            Code.INVALID_GAME_ID,
            Code.INVALID_BET_AMOUNT,
            Code.BET_LIMIT_REACHED,
            Code.INVALID_AUTOBET_MAX,
            Code.INVALID_STOP_ON_PROFIT,
            Code.INVALID_STOP_ON_LOSS,
        ],
    )
]
