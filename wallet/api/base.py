"""The base of the views that take a player's token."""

from collections.abc import Awaitable
from typing import Any, TypeVar, cast

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from core.api import ApiView, bearer
from core.refusals import Refusal
from core.serializers import Strict
from partners.models.credentials import digest_of
from wallet.accounts import PLAYER_RATE, Account, identify
from wallet.moves import Look, Move
from wallet.playing import look, submit

Result = TypeVar("Result")


def admit_token(token: str) -> Account:
    account = identify(token)
    PLAYER_RATE.admit(account.player_id)
    return account


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Account, None]:
        return admit_token(bearer(request)), None


class PlayerView(ApiView):
    """An ordinary handler finds the player in `account`. An async one leaves the token to the batch."""

    authentication_classes = (TokenAuthentication,)

    @property
    def account(self) -> Account:
        return cast(Account, self.request.user)

    def submit(self, move: Move[Result]) -> Awaitable[Result]:
        return submit(digest_of(bearer(self.request)), move)

    def look(self) -> Awaitable[Account]:
        """With its balance as it is now, wherever that is kept."""
        return look(digest_of(bearer(self.request)))

    async def read(self, serializer: type[Strict]) -> dict[str, Any]:
        try:
            return serializer.read(self.body)
        except Refusal:
            await self.submit(Look())  # A bad token is told first, and a bad body counts against the rate.
            raise
