"""The partner API: sessions, money in and out, the ledger and blocks."""

from typing import ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from core.api import link, reply
from core.games import GAMES
from core.refusals import Code, Refusal
from core.serializers import Money, Strict, Text, Whole, Word
from core.threads import in_pool
from core.transactions import committing
from partners.api import PartnerView
from partners.models import Launch, Token
from partners.models.partners import MAX_EXTERNAL_ID, MAX_NAME
from wallet import feed, history
from wallet.accounts import ACCOUNTS, Account
from wallet.models import Round
from wallet.players import admit, set_block
from wallet.seamless.funding import up_to_date
from wallet.transfers import transfer


class AboutPlayer(Strict):
    player = Text(MAX_EXTERNAL_ID)


class SessionSerializer(AboutPlayer):
    currency = serializers.CharField(max_length=64)
    name = serializers.CharField(max_length=MAX_NAME, allow_blank=True, allow_null=True, default="")
    game = Word(GAMES, allow_null=True, default=None)
    return_url = serializers.CharField(
        max_length=1024, validators=[URLValidator(["http", "https"])], allow_blank=True, allow_null=True, default=""
    )


class SessionsView(PartnerView):
    def post(self, request: Request) -> HttpResponse:
        asked = SessionSerializer.read(self.body)
        with committing():
            player = admit(self.partner, asked["player"], asked["currency"].upper(), asked["name"])
            token = Token.of(player)
            game = asked["game"].key if asked["game"] else ""
            code = Launch(player=player, game=game, return_url=asked["return_url"] or "").issue()
            secret = token.issue()
        launch_url = link(reverse("launch"), {"partner": self.partner.pk, "code": code})
        return reply({"token": secret, "launch_url": launch_url, "expires_at": token.expires_at}, 201)


class TransferSerializer(AboutPlayer):
    id = Text(MAX_EXTERNAL_ID)
    amount = Money(Code.INVALID_AMOUNT, least=1)


class DepositsView(PartnerView):
    sign: ClassVar[int] = 1

    def post(self, request: Request) -> HttpResponse:
        asked = TransferSerializer.read(self.body)
        balance, is_new = transfer(self.player(asked["player"]), asked["id"], self.sign * asked["amount"])
        return reply(asked | {"balance": balance}, 201 if is_new else 200)


class WithdrawalsView(DepositsView):
    sign = -1


class BalanceView(PartnerView):
    async def get(self, request: Request) -> HttpResponse:
        account = await up_to_date(await in_pool(self._account))
        return reply({"player": account.external_id, "currency": account.currency, "balance": account.balance})

    def _account(self) -> Account:
        self.perform_authentication(self.request)
        player = self.player(AboutPlayer.read(self.query("player"))["player"])
        return ACCOUNTS.fetch([player.pk])[player.pk]


class FeedSerializer(Strict):
    after = Whole(default=0)


class EntriesView(PartnerView):
    def get(self, request: Request) -> HttpResponse:
        after = FeedSerializer.read(self.query("after"))["after"]
        entries = feed.entries_after(self.partner, after)
        following = link(request.path, {"after": entries[-1]["id"] if entries else after})
        return reply({"results": entries, "next": following})


class RoundView(PartnerView):
    def get(self, request: Request, round_id: str) -> HttpResponse:
        try:
            played = Round.objects.select_related("player", "seed_pair").get(partner=self.partner, id=round_id)
        except (Round.DoesNotExist, ValidationError):
            raise Refusal(Code.NOT_FOUND, "You have no round with this id.") from None
        whose = {"player": played.player.external_id, "currency": played.player.currency_id}
        return reply(history.describe([played])[0] | whose)


class BlockSerializer(AboutPlayer):
    until = serializers.DateTimeField(allow_null=True, default=None)


class BlocksView(PartnerView):
    def post(self, request: Request) -> HttpResponse:
        asked = BlockSerializer.read(self.body)
        if asked["until"] and asked["until"] <= timezone.now():  # A slip in a date must not lift a block.
            raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, "until must be in the future, or left out for no end.", "until")
        set_block(self.player(asked["player"]), blocked=True, until=asked["until"])
        return reply(asked, 201)
