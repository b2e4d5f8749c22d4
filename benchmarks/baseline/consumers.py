import secrets
from decimal import Decimal
from typing import Any
from urllib.parse import parse_qs

from baseline.models import Config, Round, Wallet
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.db import transaction
from rest_framework.authtoken.models import Token

UNIT = 1000
SPOTS = ["player", "banker", "tie", "dragon7", "panda"]
BANKER_DRAWS_ON = {
    3: {0, 1, 2, 3, 4, 5, 6, 7, 9},
    4: {2, 3, 4, 5, 6, 7},
    5: {4, 5, 6, 7},
    6: {6, 7},
    7: set(),
}
Hand = list[dict[str, int]]


def draw() -> dict[str, int]:
    suit, index = divmod(secrets.randbelow(52), 13)
    return {"value": index + 1 if index < 9 else 0, "suit": suit, "index": index}


def total(hand: Hand) -> int:
    return sum(card["value"] for card in hand) % 10


def deal() -> tuple[Hand, Hand]:
    player, banker = [draw(), draw()], [draw(), draw()]
    if max(total(player), total(banker)) < 8:
        if total(player) <= 5:
            player.append(draw())
            if player[2]["value"] in BANKER_DRAWS_ON.get(total(banker), range(10)):
                banker.append(draw())
        elif total(banker) <= 5:
            banker.append(draw())
    return player, banker


def text(units: int) -> str:
    return str(Decimal(units) / UNIT)


@database_sync_to_async
@transaction.atomic
def play(user_id: int, data: dict[str, Any]) -> dict[str, Any]:
    bets = {spot: int(Decimal(str(data.get(f"{spot}BetAmount", 0))) * UNIT) for spot in SPOTS}
    config = Config.objects.get(pk=1)
    wallet = Wallet.objects.select_for_update().get(user_id=user_id)
    if not config.bet_min <= sum(bets.values()) <= min(config.bet_max, wallet.balance):
        return {"eventType": "Error", "code": "INVALID_BET_AMOUNT"}
    wallet.move(-sum(bets.values()))

    player, banker = deal()
    lead = total(player) - total(banker)
    dragon = lead < 0 and len(banker) == 3 and total(banker) == 7
    panda = lead > 0 and len(player) == 3 and total(player) == 8
    main = bets["player"] * (2 if lead > 0 else lead == 0) + bets["tie"] * 9 * (lead == 0)
    main += bets["banker"] * (1 if dragon or lead == 0 else 2 * (lead < 0))
    on_dragon, on_panda = bets["dragon7"] * 41 * dragon, bets["panda"] * 26 * panda
    outcome = {f"{spot}BetAmount": text(amount) for spot, amount in bets.items()} | {
        "playerHand": {"cards": player, "handValue": total(player)},
        "bankerHand": {"cards": banker, "handValue": total(banker)},
        "totalPayout": text(main),
        "dragon7Sidebet": {"payout": text(on_dragon)},
        "pandaSidebet": {"payout": text(on_panda)},
    }
    played = Round.objects.create(user_id=user_id, outcome=outcome)
    wallet.move(main + on_dragon + on_panda)
    return {"eventType": "RoundUpdate", "roundId": played.id, "data": outcome}


class BaccaratConsumer(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: dict[str, Any], **kwargs: Any) -> None:
        if content["eventType"] == "Authenticate":
            key = parse_qs(self.scope["query_string"].decode())["game_session_id"][0]
            self.user_id = (await database_sync_to_async(Token.objects.get)(key=key)).user_id
            reply = {"eventType": "Authenticate", "authenticated": True}
        else:
            reply = await play(self.user_id, content["data"])
        await self.send_json(reply | {"eventId": content["eventId"]})
