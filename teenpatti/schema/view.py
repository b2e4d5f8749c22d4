"""The shape of a view, whose amounts are decimals on the socket and smallest units in a replay."""

from core.shapes import (
    CARD,
    COUNT,
    DECIMAL,
    FLAG,
    HASH,
    INTEGER,
    TEXT,
    Shape,
    about,
    between,
    list_of,
    or_null,
    record,
    words,
)
from teenpatti.rules.hand import Action
from teenpatti.rules.ranking import Variant
from teenpatti.rules.table import MAX_SEATS, Phase
from teenpatti.rules.view import Status
from teenpatti.serializers import CATEGORIES

SEAT = between(0, MAX_SEATS - 1)
SEAT_COUNT = between(2, MAX_SEATS)
PLAYER = about(INTEGER, "An internal id, below 0 for a bot.")
CARDS = or_null(list_of(CARD) | {"minItems": 3, "maxItems": 3})


def view_fields(prefix: str, amount: Shape) -> dict[str, Shape]:
    """The titles of its parts begin with `prefix`."""
    seat = record(
        f"{prefix}Seat",
        seat=SEAT,
        player=PLAYER,
        name=TEXT,
        bot=FLAG,
        chips=amount,
        addedChips=about(amount, "Chips that play from the next hand."),
        putIn=amount,
        status=words(Status),
        leaving=FLAG,
        cards=about(CARDS, "Only for their owner after `SEE`, the two sides of a sideshow, and all after a show."),
        hand=or_null(words(CATEGORIES.values())),
    )
    terms = record(
        f"{prefix}Terms",
        variant=words(Variant),
        boot=amount,
        seats=SEAT_COUNT,
        noLimit=FLAG,
        minBuyIn=amount,
        maxBuyIn=amount,
        rakePercent=DECIMAL,
        rakeCap=or_null(amount),
        turnSeconds=COUNT,
        revealAfterSeconds=COUNT,
    )
    step = record(f"{prefix}Step", n=COUNT, seat=SEAT, action=words(Action), amount=amount, timedOut=FLAG)
    return {
        "version": about(COUNT, "Grows with each change. Drop a view that is older than the one you have."),
        "endedVersion": about(COUNT, "The version in which the last hand ended."),
        "turn": about(COUNT, "Grows whenever the move passes. An action in turn sends it back."),
        "phase": words(Phase),
        "closed": about(FLAG, "Staff have closed the table for good, so nobody can sit down."),
        "you": about(or_null(SEAT), "Null for someone who is watching."),
        "toAct": or_null(SEAT),
        "asker": about(or_null(SEAT), "The seat that waits for an answer to its sideshow."),
        "button": or_null(SEAT),
        "secondsLeft": about(or_null({"type": "number", "minimum": 0}), "Of the turn, or until the next hand."),
        "nextActions": about(list_of(words(Action)), "All that you may do but `JOIN`, `LEAVE` and `SEED`."),
        "raise": or_null(record(f"{prefix}Range", min=amount, max=amount)),
        "chaal": or_null(amount),
        "joker": or_null(CARD),
        "pot": amount,
        "pots": list_of(record(f"{prefix}Pot", amount=amount, seats=list_of(SEAT))),
        "stake": amount,
        "seats": list_of(seat),
        "actions": about(list_of(step), "The hand's last few."),
        "winners": list_of(record(f"{prefix}Win", seat=SEAT, amount=amount)),
        "returnedTo": about(list_of(SEAT), "Those of the winners who won nothing, but got their own chips back."),
        "rake": amount,
        "recordHash": or_null(HASH),
        "seedHash": or_null(HASH),
        "nextSeedHash": about(TEXT, "The commitment for the next hand. Empty in a replay."),
        "nextClientSeed": or_null(TEXT),
        "table": terms,
    }
