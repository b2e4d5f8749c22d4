"""The player API: who I am, what I have played, and my seeds."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from cards.dealing import commitment
from core.api import ApiView, link, reply
from core.games import GAMES, MAX_CLIENT_SEED
from core.serializers import Strict, Text, Word
from partners.models.partners import MAX_NAME
from wallet import history
from wallet.api.base import PlayerView
from wallet.models import Wallet
from wallet.players import admit_guest, top_up
from wallet.seeds import change_seeds, with_seeds


class GuestSerializer(Strict):
    name = serializers.CharField(max_length=MAX_NAME, allow_blank=True, allow_null=True, default="")


class GuestsView(ApiView):
    def post(self, request: Request) -> HttpResponse:
        return reply({"token": admit_guest(GuestSerializer.read(self.body)["name"])}, 201)


class AccountView(PlayerView):
    async def get(self, request: Request) -> HttpResponse:
        account = await self.look()
        return reply({name: getattr(account, name) for name in ("name", "currency", "decimals", "balance")})


class TopUpView(PlayerView):
    def post(self, request: Request) -> HttpResponse:
        return reply({"balance": top_up(self.account.player_id)})


class HistorySerializer(Strict):
    game = Word(GAMES, default=None)
    cursor = serializers.UUIDField(default=None)


class RoundsView(PlayerView):
    def get(self, request: Request) -> HttpResponse:
        query = self.query("game", "cursor")
        asked = HistorySerializer.read(query)
        games = [asked["game"].key] if asked["game"] else GAMES
        rounds, cursor = history.page_of_rounds(self.account.player_id, games, asked["cursor"])
        following = link(request.path, query | {"cursor": str(cursor)}) if cursor else None
        return reply({"results": history.describe(rounds), "next": following})


class SeedsSerializer(Strict):
    client_seed = Text(MAX_CLIENT_SEED)
    replaces = serializers.CharField(max_length=64, allow_null=True, default=None)


class SeedsView(PlayerView):
    def get(self, request: Request) -> HttpResponse:
        return reply(_seeds_in_use(with_seeds(self.account.player_id)))

    def post(self, request: Request) -> HttpResponse:
        asked = SeedsSerializer.read(self.body)
        replaces = asked["replaces"] and asked["replaces"].lower()
        return reply(_seeds_in_use(change_seeds(self.account.player_id, asked["client_seed"], replaces)))


def _seeds_in_use(wallet: Wallet) -> dict[str, Any]:
    pair = wallet.seed_pair
    seeds: dict[str, Any] = {
        "server_seed_hash": pair.server_seed_hash,
        "next_server_seed_hash": commitment(pair.next_server_seed),
        "client_seed": pair.client_seed,
        "nonce": wallet.nonce,
    }
    if last := pair.previous:
        seeds["previous"] = {
            "server_seed": last.revealed_seed,
            "client_seed": last.client_seed,
            "nonce": last.final_nonce,
        }
    return seeds
