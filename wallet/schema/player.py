from cards.dealing import commitment
from core.contract import FUN, NEXT_SEED_HASH, SEEDS, Endpoint, Reply
from core.refusals import Code
from core.shapes import COUNT, CURRENCY, HASH, TEXT, UNITS, URL, Sometimes, about, list_of, or_null, record
from wallet.api import player
from wallet.players import GUEST_BALANCE
from wallet.schema import rounds

TOKEN = about(TEXT, "The player's token, for the API and the sockets.")
SEEDS_IN_USE = record(
    "Seeds",
    server_seed_hash=HASH,
    next_server_seed_hash=HASH,
    client_seed=TEXT,
    nonce=about(COUNT, "That of the next deal."),
    previous=Sometimes(record("RevealedSeeds", server_seed=TEXT, client_seed=TEXT, nonce=COUNT)),
)
PAGE = record(
    "Rounds", results=list_of(rounds.any_round("PastRound")), next=about(or_null(URL), "Null on the last page.")
)

_FIRST_PAIR = {
    "server_seed_hash": commitment(SEEDS.server),
    "next_server_seed_hash": NEXT_SEED_HASH,
    "client_seed": SEEDS.client,
    "nonce": 12,
}
_SECOND_PAIR = {
    "server_seed_hash": NEXT_SEED_HASH,
    "next_server_seed_hash": commitment("third"),
    "client_seed": "luckier",
    "nonce": 0,
    "previous": {"server_seed": SEEDS.server, "client_seed": SEEDS.client, "nonce": 12},
}

ENDPOINTS = [
    Endpoint(
        view=player.GuestsView,
        method="POST",
        name="create_guest",
        tag="Player",
        summary="Become a guest, with 1,000 FUN of play money",
        body=player.GuestSerializer,
        example={"name": "Asha"},
        replies=[Reply(record("Guest", token=TOKEN), {"A guest": {"token": "the-players-token"}}, 201)],
        refusals=[Code.GAME_DISABLED, Code.RATE_LIMITED],
    ),
    Endpoint(
        view=player.AccountView,
        method="GET",
        name="get_player",
        tag="Player",
        summary="Your name, currency and balance",
        replies=[
            Reply(
                record("Player", name=TEXT, currency=CURRENCY, decimals=COUNT, balance=UNITS),
                {"A guest": {"name": "Asha", "currency": FUN.code, "decimals": FUN.decimals, "balance": GUEST_BALANCE}},
            )
        ],
    ),
    Endpoint(
        view=player.TopUpView,
        method="POST",
        name="top_up",
        tag="Player",
        summary="Go back to 1,000 FUN",
        description="For a house player with under 10 FUN and no seat at a table.",
        replies=[Reply(record("TopUp", balance=UNITS), {"Topped up": {"balance": GUEST_BALANCE}})],
        refusals=[Code.INVALID_AMOUNT, Code.GAME_DISABLED, Code.PLAYER_BLOCKED, Code.PLAYER_LIMIT_REACHED],
    ),
    Endpoint(
        view=player.RoundsView,
        method="GET",
        name="list_rounds",
        tag="Player",
        summary="Your rounds, newest first",
        query=player.HistorySerializer,
        replies=[Reply(PAGE, {game: {"results": [played], "next": None} for game, played in rounds.EXAMPLES.items()})],
    ),
    Endpoint(
        view=player.SeedsView,
        method="GET",
        name="get_seeds",
        tag="Fairness",
        summary="The seeds in use",
        replies=[Reply(SEEDS_IN_USE, {"A first pair": _FIRST_PAIR, "After a change": _SECOND_PAIR})],
    ),
    Endpoint(
        view=player.SeedsView,
        method="POST",
        name="change_seeds",
        tag="Fairness",
        summary="Reveal the seeds in use, and start the next pair",
        description="`replaces` names the server seed hash in use, which makes a repeat harmless.",
        body=player.SeedsSerializer,
        example={"client_seed": _SECOND_PAIR["client_seed"]},
        replies=[Reply(SEEDS_IN_USE, {"Changed": _SECOND_PAIR})],
        refusals=[Code.ID_REUSED],
    ),
]
