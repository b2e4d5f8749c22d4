from django.http import HttpResponse
from rest_framework.request import Request

from core.api import ApiView, reply
from core.refusals import Code, Refusal
from wallet.moves import Look
from wallet.playing import submit


class HealthView(ApiView):
    async def get(self, request: Request) -> HttpResponse:
        """Walks the path of a bet with no token. To be told that there is no such token, all of it must work."""
        try:
            await submit("", Look())
        except Refusal as refusal:
            if refusal.code is not Code.AUTHENTICATION_FAILED:
                raise
        return reply({"status": "ok"})
