"""What crosses a table's socket."""

from core.contract import FUN, STAKE_REFUSALS, Exchange, Message, Socket
from core.refusals import Code
from core.shapes import AMOUNT, UUID, about, or_null, record, word
from sockets import schema as envelope
from teenpatti.consumers import ACTIONS, TeenPattiConsumer
from teenpatti.rules.table import Table
from teenpatti.schema import story
from teenpatti.schema.view import view_fields

VIEW = view_fields("TeenPatti", AMOUNT)
HAND_ID = about(or_null(UUID), "The hand's id.")
OUTCOMES = {
    "Waiting for company": story.WAITING,
    "Dealt, and blind": story.DEALT,
    "Your turn, seen": story.ASHAS_TURN,
    "A sideshow is asked": story.SIDESHOW_ASKED,
    "A sideshow was accepted": story.SIDESHOW_ACCEPTED,
    "The others folded": story.WON_BY_FOLDS,
    "A show": story.SHOWN,
}
UNASKED = {"A hand is dealt": story.DEALT, "Staff closed the table, and the hand is called off": story.CALLED_OFF}


def _example(table: Table, heading: dict[str, str], **added: str) -> object:
    return {**heading, "roundId": table.deal and table.deal.id, "data": story.ashas_view(table, FUN.text) | added}


def _reply(title: str, event_type: str, summary: str, outcomes: dict[str, Table]) -> Message:
    data = record("TeenPattiOwnView", **VIEW, balance=AMOUNT)
    heading = {"eventType": event_type, "eventId": "e1"}
    examples = {outcome: _example(table, heading, balance="990") for outcome, table in outcomes.items()}
    return Message(envelope.reply_shape(title, event_type, roundId=HAND_ID, data=data), summary, examples)


UPDATE = _reply("TeenPattiUpdate", "RoundUpdate", "Your view after your action, and your balance", OUTCOMES)
STATE = _reply("TeenPattiState", "RoundState", "Your view, and your balance", {"Your turn": story.ASHAS_TURN})
NEWS = Message(
    record("TeenPattiNews", eventType=word("RoundUpdate"), roundId=HAND_ID, data=record("TeenPattiView", **VIEW)),
    "Your view after someone else's action, or the clock's",
    {outcome: _example(table, {"eventType": "RoundUpdate"}) for outcome, table in UNASKED.items()},
)


def _action(action: str, summary: str, **example: object) -> Exchange:
    return Exchange(envelope.round_action("TeenPatti", action, ACTIONS[action][0], summary, example), [UPDATE])


SOCKETS = [
    Socket(
        consumer=TeenPattiConsumer,
        name="teenpatti",
        description="One table. A socket without a seat watches. After connecting, ask `RoundState`.",
        exchanges=[
            *envelope.EXCHANGES,
            _action("JOIN", "Sit down, or add chips", buyIn="10", clientSeed="lucky"),
            _action("LEAVE", "Fold, and take the chips back to the wallet"),
            _action("SEED", "Add a client seed to the next deal", clientSeed="lucky"),
            _action("SEE", "Look at your cards"),
            _action("RAISE", "Bet the chaal or more", turn=3, amount="0.2"),
            _action("FOLD", "Give up the hand", turn=3),
            _action("SHOW", "With two left, compare hands", turn=3),
            _action("SIDESHOW", "Ask the player on your right to compare hands", turn=3),
            _action("ACCEPT", "Accept a sideshow", turn=4),
            _action("DECLINE", "Decline a sideshow", turn=4),
            Exchange(envelope.ROUND_STATE, [STATE]),
        ],
        news=[NEWS],
        refusals=[
            *envelope.REFUSALS,
            *STAKE_REFUSALS,
            Code.NOT_FOUND,
            Code.INVALID_AMOUNT,
            Code.INVALID_BET_AMOUNT,
            Code.STALE_TURN,
            Code.NOT_YOUR_TURN,
            Code.TABLE_FULL,
        ],
    )
]
