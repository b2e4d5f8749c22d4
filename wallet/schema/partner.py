from datetime import timedelta

from core.contract import FUN, NOW, ROUND_ID, Endpoint, Reply
from core.games import GAMES
from core.refusals import Code
from core.shapes import COUNT, CURRENCY, INTEGER, TEXT, TIME, UNITS, URL, UUID, about, list_of, or_null, record, words
from wallet.api import partner
from wallet.models import Kind
from wallet.schema import rounds
from wallet.schema.player import TOKEN

PLAYER = about(TEXT, "Your own id for the player.")
SESSION = record(
    "Session", token=TOKEN, launch_url=about(URL, "Signs a browser in once, within five minutes."), expires_at=TIME
)
TRANSFER = record("Transfer", id=TEXT, player=PLAYER, amount=UNITS, balance=UNITS)
ENTRY = record(
    "Entry",
    id=COUNT,
    time=TIME,
    player=PLAYER,
    currency=CURRENCY,
    kind=words(Kind.values),
    amount=about(INTEGER, "In the currency's smallest unit, and negative where money left the balance."),
    balance=about(UNITS, "What the entry left."),
    game=or_null(words(GAMES)),
    round_id=or_null(UUID),
    transfer_id=or_null(TEXT),
    table_id=or_null(UUID),
)

_WHO = {"player": "asha", "currency": FUN.code}
_SESSION = {
    "token": "the-players-token",
    "launch_url": "https://casino.example/launch?partner=2&code=a-code",
    "expires_at": NOW + timedelta(minutes=30),
}
_ENTRY = {"time": NOW, **_WHO, "game": None, "round_id": None, "transfer_id": None, "table_id": None}
_IN_A_ROUND = {"game": next(iter(GAMES)), "round_id": ROUND_ID}
_ENTRIES = [
    {"id": 1, **_ENTRY, "kind": Kind.DEPOSIT, "amount": 50_000, "balance": 50_000, "transfer_id": "deposit-1"},
    {"id": 2, **_ENTRY, "kind": Kind.BET, "amount": -10_000, "balance": 40_000, **_IN_A_ROUND},
    {"id": 3, **_ENTRY, "kind": Kind.REWARD, "amount": 11_000, "balance": 51_000, **_IN_A_ROUND},
]
_NEXT = "https://casino.example/api/partner/entries?after=3"


def _transfer(view: type[partner.DepositsView], name: str, summary: str, balance: int, *refusals: Code) -> Endpoint:
    asked = {"id": f"{name}-1", "player": "asha", "amount": 50_000}
    done = asked | {"balance": balance}
    return Endpoint(
        view=view,
        method="POST",
        name=name,
        tag="Partner",
        summary=summary,
        description="`id` is your idempotency key. Deposits and withdrawals share one set of them.",
        body=partner.TransferSerializer,
        example=asked,
        replies=[
            Reply(TRANSFER, {"Moved": done}, 201),
            Reply(TRANSFER, {"A repeat": done}, means="A repeat: this is the first reply, and nothing moved."),
        ],
        refusals=[Code.NOT_FOUND, Code.ID_REUSED, Code.GAME_DISABLED, *refusals],
    )


ENDPOINTS = [
    Endpoint(
        view=partner.SessionsView,
        method="POST",
        name="create_session",
        tag="Partner",
        summary="Let a player in",
        description="Makes the player at first sight. Send their browser to `launch_url`, or give `token` to a front "
        "end of your own. `name` is what others at a table see.",
        body=partner.SessionSerializer,
        example=_WHO | {"name": "Asha"},
        replies=[Reply(SESSION, {"A session": _SESSION}, 201)],
        refusals=[Code.INVALID_CURRENCY, Code.PLAYER_BLOCKED],
    ),
    _transfer(partner.DepositsView, "deposit", "Pay money in", 50_000),
    _transfer(partner.WithdrawalsView, "withdraw", "Take money out", 0, Code.INSUFFICIENT_FUNDS),
    Endpoint(
        view=partner.BalanceView,
        method="GET",
        name="get_balance",
        tag="Partner",
        summary="A player's balance, without chips that are on a table",
        query=partner.AboutPlayer,
        example={"player": "asha"},
        replies=[
            Reply(
                record("Balance", player=PLAYER, currency=CURRENCY, balance=UNITS),
                {"50 FUN": _WHO | {"balance": 50_000}},
            )
        ],
        refusals=[Code.NOT_FOUND],
    ),
    Endpoint(
        view=partner.EntriesView,
        method="GET",
        name="list_entries",
        tag="Partner",
        summary="Follow the ledger",
        description="Following `next` never skips an entry. After an empty page, ask the same URL later.",
        query=partner.FeedSerializer,
        replies=[
            Reply(
                record("Entries", results=list_of(ENTRY), next=URL),
                {
                    "A deposit and a win": {"results": _ENTRIES, "next": _NEXT},
                    "Up to date": {"results": [], "next": _NEXT},
                },
            )
        ],
    ),
    Endpoint(
        view=partner.RoundView,
        method="GET",
        name="get_round",
        tag="Partner",
        summary="A round as its player sees it, for disputes",
        replies=[
            Reply(
                rounds.any_round("PartnerRound", player=PLAYER, currency=CURRENCY),
                {game: played | _WHO for game, played in rounds.EXAMPLES.items()},
            )
        ],
    ),
    Endpoint(
        view=partner.BlocksView,
        method="POST",
        name="block",
        tag="Partner",
        summary="Stop a player's play at once, on open sockets too",
        description="`until` must be in the future, or left out for no end. A new block replaces the last.",
        body=partner.BlockSerializer,
        example={"player": "asha"},
        replies=[
            Reply(
                record("Block", player=PLAYER, until=or_null(TIME)),
                {"With no end": {"player": "asha", "until": None}, "For a time": {"player": "asha", "until": NOW}},
                201,
            )
        ],
        refusals=[Code.NOT_FOUND],
    ),
]
