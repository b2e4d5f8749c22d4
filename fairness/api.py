from django.http import HttpResponse
from rest_framework.request import Request

from cards.dealing import Seeds, commitment
from core.api import ApiView, reply
from core.games import GAMES
from core.refusals import Code, Refusal
from core.serializers import Strict, Text, Whole, Word


class VerifySerializer(Strict):
    game = Word(GAMES)
    server_seed = Text(128)
    client_seed = Text(1024, allow_blank=True)
    nonce = Whole()


class VerifyView(ApiView):
    async def post(self, request: Request) -> HttpResponse:
        asked = VerifySerializer.read(self.body)
        game, seeds = asked["game"], Seeds(asked["server_seed"], asked["client_seed"], asked["nonce"])
        if len(seeds.client) not in (lengths := game.client_seed_lengths):
            message = f"client_seed must be {lengths[0]} to {lengths[-1]} characters."
            raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, message, "client_seed")
        return reply({"server_seed_hash": commitment(seeds.server), "cards": game.deal(seeds)})
