"""The base of the views that a partner's own servers call."""

from typing import cast

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from core.api import ApiView, bearer
from core.refusals import Code, Refusal
from partners.models import Partner, Player
from partners.models.credentials import digest_of


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Partner, None]:
        partner = Partner.objects.filter(keys__digest=digest_of(bearer(request)), keys__revoked_at=None).first()
        if partner is None:
            raise Refusal(Code.AUTHENTICATION_FAILED, "This API key is unknown or revoked.")
        return partner, None


class PartnerView(ApiView):
    authentication_classes = (KeyAuthentication,)

    @property
    def partner(self) -> Partner:
        return cast(Partner, self.request.user)

    def player(self, external_id: str) -> Player:
        try:
            return self.partner.players.get(external_id=external_id)
        except Player.DoesNotExist:
            message = "You have no player with this id. A player is made by their first session."
            raise Refusal(Code.NOT_FOUND, message, "player") from None
