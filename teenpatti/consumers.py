import functools
from collections.abc import Callable
from typing import Any
from uuid import UUID

import msgspec
from django.utils import timezone

from core.refusals import Code, Refusal, outcome_unknown
from core.threads import in_pool
from core.transactions import OUTAGES
from sockets.consumer import GameConsumer, Message
from sockets.envelope import Event, EventData
from sockets.repeats import Once, fingerprint
from teenpatti import hands, play, tables
from teenpatti.news import TABLES, Change
from teenpatti.rules.hand import Action
from teenpatti.serializers import AnyTime, JoinData, RaiseData, SeedData, TurnData, add_names, names_of, render_view

Reader = tuple[type[EventData], Callable[[UUID, dict[str, Any]], play.TableMove]]


def _in_turn(action: Action, serializer: type[EventData] = TurnData) -> Reader:
    return serializer, lambda table, data: play.Act(table, action, **data)


ACTIONS: dict[str, Reader] = {
    "JOIN": (JoinData, lambda table, data: play.Join(table, data["buyIn"], data["clientSeed"])),
    "LEAVE": (AnyTime, lambda table, data: play.Leave(table)),
    "SEED": (SeedData, lambda table, data: play.Seed(table, data["clientSeed"])),
    "SEE": (AnyTime, lambda table, data: play.Act(table, Action.SEE)),
    "RAISE": _in_turn(Action.RAISE, RaiseData),
    "FOLD": _in_turn(Action.FOLD),
    "SHOW": _in_turn(Action.SHOW),
    "SIDESHOW": _in_turn(Action.SIDESHOW),
    "ACCEPT": _in_turn(Action.ACCEPT),
    "DECLINE": _in_turn(Action.DECLINE),
}


class TeenPattiConsumer(GameConsumer):
    async def enter(self) -> None:
        table = await in_pool(tables.with_id, self.scope["url_route"]["kwargs"]["table_id"])
        if not tables.is_reachable(table, self.account, timezone.now()):
            raise tables.no_such_table()
        self._table_id, self._version, self._money = table.id, table.version, self.account.money
        self._names: dict[int, str] = {}
        self.follow(TABLES, str(table.id), table.version, self._tell)

    async def round_action(self, event: Event) -> Message:
        action = event.choice("action", ACTIONS, Code.INVALID_ACTION)
        serializer, move = ACTIONS[action]
        data = event.data(serializer, self.account.decimals)
        render = functools.partial(self._reply, "RoundUpdate", event)
        stored = await self.submit(
            Once(event.id, fingerprint([self._table_id, action, data]), move(self._table_id, data), render)
        )
        try:
            return await self._about_to_show(msgspec.json.decode(stored))
        except (*OUTAGES, Refusal):  # The move is played, so this must not pass for a refusal.
            raise outcome_unknown() from None

    async def round_state(self, event: Event) -> Message:
        return await self._about_to_show(
            self._reply("RoundState", event, await self.submit(play.Watch(self._table_id)))
        )

    async def _tell(self, change: Change) -> None:
        if change.state.version > self._version:
            await self.say(await self._about_to_show(change.message_for(self.account.player_id, self._money)))

    def _reply(self, event_type: str, event: Event, seen: play.Seen) -> dict[str, Any]:
        data = render_view(seen.view, self._money.text) | {"balance": self._money.text(seen.balance)}
        return {"eventType": event_type, "eventId": event.id, "roundId": seen.view.scene.hand_id, "data": data}

    async def _about_to_show(self, message: dict[str, Any]) -> dict[str, Any]:
        """Any view may be passed over for a newer one, except the end of a hand: that goes out first."""
        data = message["data"]
        if data["version"] > self._version + 1 and data["endedVersion"] > self._version:
            for ending in await in_pool(hands.endings, self._table_id, self._version, data["version"]):
                await self.say(await self._named(Change(ending).message_for(self.account.player_id, self._money)))
        self._version = max(self._version, data["version"])
        return await self._named(message)

    async def _named(self, message: dict[str, Any]) -> dict[str, Any]:
        players = {seat["player"] for seat in message["data"]["seats"]}
        if not players <= self._names.keys():
            self._names = await in_pool(names_of, players)
        add_names(message["data"], self._names)
        return message
