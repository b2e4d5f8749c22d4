from collections.abc import Callable, Iterator
from typing import Any

from baccarat import play
from baccarat.models import BaccaratConfig
from baccarat.serializers import GAME_ID, AutobetData, BetData, read_plan, read_stakes, render_config, render_update
from core.news import Topic
from core.refusals import Code
from core.threads import in_pool
from sockets.consumer import GameConsumer, Message
from sockets.envelope import Event, EventData
from sockets.repeats import Once, fingerprint

ACTIONS: dict[str, tuple[type[EventData], Callable[[dict[str, Any]], play.BaccaratMove]]] = {
    "Bet": (BetData, lambda data: play.Bet(read_stakes(data))),
    "Autobet": (AutobetData, lambda data: play.StartAutobet(read_plan(data))),
    "NewBet": (EventData, lambda data: play.NewBet()),
    "EndAutobet": (EventData, lambda data: play.EndAutobet()),
}


def _changed_configs(known: dict[str, int]) -> Iterator[tuple[str, int, BaccaratConfig]]:
    for config in BaccaratConfig.objects.filter(pk__in=known).select_related("partner", "currency"):
        if config.version > known[str(config.pk)]:
            yield str(config.pk), config.version, config


CONFIGS = Topic("baccarat config", _changed_configs)


class BaccaratConsumer(GameConsumer):
    async def enter(self) -> None:
        config = await in_pool(self.account.config, BaccaratConfig)
        self._config_version = config.version
        self.follow(CONFIGS, str(config.pk), config.version, self._tell_config)

    async def round_action(self, event: Event) -> Message:
        event.choice("gameId", [GAME_ID], Code.INVALID_GAME_ID)
        action, money = event.choice("action", ACTIONS, Code.INVALID_ACTION), self.account.money
        serializer, move = ACTIONS[action]
        data = event.data(serializer, money.decimals)
        return await self.submit(
            Once(
                event.id,
                fingerprint([action, data]),
                move(data),
                lambda update: render_update(update, "RoundUpdate", event.id, action, money),
            )
        )

    async def round_state(self, event: Event) -> Message:
        update = await self.submit(play.LookAtAutobet())
        if update.run:
            return render_update(update, "RoundState", event.id, "Autobet", self.account.money)
        warning = {"code": "GAME_ROUND_NOT_FOUND", "message": "No autobet is running."}
        return {"eventType": "Warning", "eventId": event.id, **warning}

    async def _tell_config(self, config: BaccaratConfig) -> None:
        if config.version > self._config_version:
            self._config_version = config.version
            await self.say({"eventType": "UpdateConfig", "gameId": GAME_ID, "data": render_config(config)})
