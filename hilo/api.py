from django.http import HttpResponse
from rest_framework.request import Request

from core.api import reply
from hilo.models import HiLoConfig
from hilo.play import Bet, ShowCard
from hilo.serializers import BetSerializer, render_config, render_record, render_shown
from wallet.api.base import PlayerView


class GenView(PlayerView):
    async def post(self, request: Request) -> HttpResponse:
        return reply(render_shown(await self.submit(ShowCard())))


class BetView(PlayerView):
    async def post(self, request: Request) -> HttpResponse:
        asked = await self.read(BetSerializer)
        guess, by_number = asked["game_type"]
        return reply(render_record(await self.submit(Bet(asked["batch_id"], guess, asked["bet_amount"], by_number))))


class ConfigView(PlayerView):
    def get(self, request: Request) -> HttpResponse:
        return reply(render_config(self.account.config(HiLoConfig)))
