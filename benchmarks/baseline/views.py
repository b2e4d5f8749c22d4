import secrets
from datetime import timedelta
from decimal import Decimal

from baseline.models import Batch, Config, Round, Wallet
from django.contrib.auth.models import User
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from rest_framework import serializers
from rest_framework.authtoken.models import Token
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

FACES = "A23456789TJQK"
DECK = [suit + face for face in FACES for suit in "DHSC"]
ODDS = ["9.7", "4.3", "2.5", "1.6", "1.1", "0.7", "0.5", "0.3", "0.1", "0.1", "0.1"]


class BetSerializer(serializers.Serializer):
    batch_id = serializers.IntegerField()
    game_type = serializers.ChoiceField(["HI", "LO"])
    bet_amount = serializers.IntegerField(min_value=1)


@api_view(["POST"])
def gen(request: Request) -> Response:
    batch = Batch.objects.create(user=request.user, first_card=secrets.choice(DECK[4:48]))
    return Response({"batch_id": batch.id, "first_card": batch.first_card})


@api_view(["POST"])
@transaction.atomic
def bet(request: Request) -> Response:
    form = BetSerializer(data=request.data)
    form.is_valid(raise_exception=True)
    stake, high = form.validated_data["bet_amount"], form.validated_data["game_type"] == "HI"
    config = Config.objects.get(pk=1)
    wallet = Wallet.objects.select_for_update().get(user=request.user)
    if not config.bet_min <= stake <= min(config.bet_max, wallet.balance):
        raise serializers.ValidationError("bad amount")
    batch = get_object_or_404(
        Batch,
        id=form.validated_data["batch_id"],
        user=request.user,
        status=1,
        ctime__gte=timezone.now() - timedelta(minutes=10),
    )
    batch.status = 2
    batch.save(update_fields=["status", "mtime"])
    wallet.move(-stake)

    second = secrets.choice([card for card in DECK if card != batch.first_card])
    up, down = FACES.index(batch.first_card[1]), FACES.index(second[1])
    odds = Decimal((config.odds[::-1] if high else config.odds)[up - 1])
    result, reward = (3, stake) if up == down else (2, 0)
    if up != down and (down > up) == high:
        result, reward = 1, stake + int(stake * odds)
    outcome = {
        **form.validated_data,
        "first_cards": batch.first_card,
        "second_card": second,
        "game_result": result,
        "reward_amount": reward,
    }
    Round.objects.create(user=request.user, outcome=outcome)
    wallet.move(reward)
    return Response(outcome)


@api_view(["GET"])
def player(request: Request) -> Response:
    return Response({"balance": request.user.wallet.balance})


@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def sessions(request: Request) -> Response:
    Config.objects.get_or_create(pk=1, defaults={"odds": ODDS})
    wallet = Wallet.objects.create(user=User.objects.create(username=request.data["player"]))
    return Response({"token": Token.objects.create(user=wallet.user).key}, 201)


@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def deposits(request: Request) -> Response:
    Wallet.objects.get(user__username=request.data["player"]).move(request.data["amount"])
    return Response({}, 201)


urlpatterns = [
    path("api/game/hi_lo/gen", gen),
    path("api/game/hi_lo/bet", bet),
    path("api/player", player),
    path("api/partner/sessions", sessions),
    path("api/partner/deposits", deposits),
]
