import functools
from collections.abc import Callable
from typing import Any
from uuid import UUID

import msgspec
from django.utils import timezone

from core import wire
from core.refusals import Code, Refusal, outcome_unknown
from core.threads import in_pool
from core.transactions import OUTAGES
from sockets.consumer import GameConsumer, Message
from sockets.envelope import Event, EventData
from sockets.repeats import Once, fingerprint
from teenpatti import hands, play, tables
from teenpatti.names import Names
from teenpatti.news import TABLES
from teenpatti.rules.hand import Action
from teenpatti.serializers import AnyTime, JoinData, RaiseData, SeedData, TurnData
from teenpatti.showing import Showing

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


class Versions(msgspec.Struct, rename="camel"):
    version: int
    ended_version: int


class Reply(msgspec.Struct):
    """As much of a reply as its socket needs to read back."""

    data: Versions


class TeenPattiConsumer(GameConsumer):
    async def enter(self) -> None:
        table = await in_pool(tables.with_id, self.scope["url_route"]["kwargs"]["table_id"])
        if not tables.is_reachable(table, self.account, timezone.now()):
            raise tables.no_such_table()
        self._table_id, self._version, self._money = table.id, table.version, self.account.money
        self._names = Names({})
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
            return await self._answer_with(stored)
        except (*OUTAGES, Refusal):  # The move is played, so this must not pass for a refusal.
            raise outcome_unknown() from None

    async def round_state(self, event: Event) -> Message:
        seen = await self.submit(play.Watch(self._table_id))
        return await self._answer_with(wire.dumps(self._reply("RoundState", event, seen)).decode())

    def _reply(self, event_type: str, event: Event, seen: play.Seen) -> dict[str, Any]:
        data = seen.showing.view_for(self.account.player_id, balance=self._money.text(seen.balance))
        return {"eventType": event_type, "eventId": event.id, "roundId": seen.showing.hand_id, "data": data}

    async def _answer_with(self, reply: str) -> str:
        await self._move_on_to(msgspec.json.decode(reply, type=Reply).data)
        return await self._named(reply)

    async def _tell(self, showing: Showing) -> None:
        if showing.version > self._version:
            await self._move_on_to(showing)
            await self._show(showing)

    async def _move_on_to(self, new: Versions | Showing) -> None:
        """Any view may be passed over for a newer one, except the end of a hand: that goes out first."""
        if new.version > self._version + 1 and new.ended_version > self._version:
            for ending in await in_pool(hands.endings, self._table_id, self._version, new.version):
                await self._show(Showing.of(ending, self._money.text, [self.account.player_id]))
        self._version = max(self._version, new.version)

    async def _show(self, showing: Showing) -> None:
        data = showing.view_for(self.account.player_id)
        text = wire.dumps({"eventType": "RoundUpdate", "roundId": showing.hand_id, "data": data}).decode()
        await self.say(await self._named(text))

    async def _named(self, text: str) -> str:
        try:
            return self._names.put_into(text)
        except KeyError:
            self._names = await in_pool(Names.of_those_in, text)
            return self._names.put_into(text)
