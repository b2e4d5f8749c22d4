from cards.dealing import commitment
from core.contract import SEEDS, Endpoint, Reply
from core.games import GAMES
from core.shapes import CARD, HASH, about, list_of, record
from fairness.api import VerifySerializer, VerifyView

_DEALS = {key: {"server_seed_hash": commitment(SEEDS.server), "cards": game.deal(SEEDS)} for key, game in GAMES.items()}

ENDPOINTS = [
    Endpoint(
        view=VerifyView,
        method="POST",
        name="verify",
        tag="Fairness",
        summary="Deal again from revealed seeds",
        body=VerifySerializer,
        example={
            "game": next(iter(GAMES)),
            "server_seed": SEEDS.server,
            "client_seed": SEEDS.client,
            "nonce": SEEDS.nonce,
        },
        replies=[Reply(record("Deal", server_seed_hash=HASH, cards=about(list_of(CARD), "In dealing order.")), _DEALS)],
    )
]
