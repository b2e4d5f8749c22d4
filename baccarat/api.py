from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from baccarat.models import BaccaratConfig
from baccarat.serializers import GAME_ID, render_config
from core.api import ApiView, reply
from core.refusals import Code, Refusal
from core.serializers import Strict
from wallet.api.base import admit_token


class ConfigQuery(Strict):
    game_id = serializers.CharField()
    game_session_id = serializers.CharField()


PARAMETERS = tuple(ConfigQuery().fields)


class ConfigView(ApiView):
    def get(self, request: Request) -> HttpResponse:
        query = self.query(*PARAMETERS)
        for name in PARAMETERS:
            if name not in query:
                raise Refusal(Code.MISSING_QUERY_PARAM, f"The query parameter {name} is required.", name)
        account = admit_token(query["game_session_id"])
        if query["game_id"] != GAME_ID:
            raise Refusal(Code.INVALID_GAME_ID, f"game_id must be {GAME_ID}.", "game_id")
        return reply(render_config(account.config(BaccaratConfig)))
