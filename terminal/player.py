"""One person at one table: their commands go out, and the views come in."""

import asyncio
import secrets
import time
from contextlib import aclosing, suppress
from decimal import Decimal

from rich.console import RenderableType

from core.amounts import as_typed
from terminal import drawing
from terminal.connection import Casino, Json, Refused, TableSocket
from terminal.screen import Screen

USUAL_BUY_IN_BOOTS = 100
GOODBYE_SECONDS = 5

COMMANDS = {
    **dict.fromkeys(["raise", "r", "chaal", "call", "c", "blind", "bet"], "RAISE"),
    **dict.fromkeys(["fold", "f", "pack"], "FOLD"),
    **dict.fromkeys(["sit", "add", "join"], "JOIN"),
    **dict.fromkeys(["quit", "q", "leave", "exit"], "LEAVE"),
    **{action.lower(): action for action in ("SEE", "SHOW", "SIDESHOW", "ACCEPT", "DECLINE")},
}
HELP = "Type see, chaal, raise AMOUNT, fold, show, sideshow, accept, decline, sit, add AMOUNT or quit."
UNDRAWN = dict.fromkeys(["version", "secondsLeft", "nextClientSeed", "balance"])


class Player:
    def __init__(self, casino: Casino, table: str) -> None:
        self._screen = Screen(self._draw)
        self._socket = TableSocket(casino, table, self._take_view, self._screen.tell)
        self._view: Json = {}
        self._viewed_at = 0.0
        self._seeded_for: str | None = None
        self._tasks = asyncio.TaskGroup()

    async def play(self, buy_in: str | None) -> None:
        try:
            async with self._tasks:
                connection = self._tasks.create_task(self._socket.stay_connected())
                await self._take_commands(buy_in)
                connection.cancel()
        except* Refused as refusals:
            raise refusals.exceptions[0] from None

    async def _take_commands(self, buy_in: str | None) -> None:
        if (await self._socket.ask("RoundState"))["you"] is None:
            await self._obey("JOIN", buy_in or "")
        self._screen.tell(HELP)
        async with aclosing(self._screen.lines()) as lines:
            async for line in lines:
                word, _, amount = " ".join(line.lower().split()).replace("side show", "sideshow").partition(" ")
                if COMMANDS.get(word) == "LEAVE":
                    break
                if word in COMMANDS:
                    await self._obey(COMMANDS[word], amount)
                elif word:
                    self._screen.tell(HELP)
        try:
            view = await asyncio.wait_for(self._act("LEAVE"), GOODBYE_SECONDS)
        except TimeoutError:
            raise Refused(
                "The casino did not answer. Your chips go back to your balance when you are stood up."
            ) from None
        self._screen.tell(f"You have left the table. Your balance is {view['balance']}.")

    async def _obey(self, action: str, amount: str) -> None:
        turn, allowed = self._view["turn"], self._view["raise"]
        try:
            if action == "JOIN":
                chips = as_typed(amount) or await self._usual_buy_in()
                self._seeded_for = self._view["nextSeedHash"]
                await self._act(action, buyIn=chips, clientSeed=secrets.token_hex(16))
            elif action == "RAISE":
                await self._act(action, turn=turn, amount=as_typed(amount) or (allowed["min"] if allowed else 0))
            else:
                await self._act(action, turn=turn)
        except Refused as refusal:
            self._screen.tell(drawing.plain(str(refusal)))

    async def _usual_buy_in(self) -> str:
        view = await self._socket.ask("RoundState")
        usual = min(Decimal(view["table"]["boot"]) * USUAL_BUY_IN_BOOTS, Decimal(view["balance"]))
        return f"{max(usual, Decimal(view['table']['minBuyIn'])):f}"

    async def _act(self, action: str, **data: object) -> Json:
        return await self._socket.ask("RoundAction", action=action, data=data)

    async def _send_seed(self) -> None:
        with suppress(Refused, TimeoutError):  # The seat may have gone since.
            await asyncio.wait_for(self._act("SEED", clientSeed=secrets.token_hex(16)), GOODBYE_SECONDS)

    def _take_view(self, view: Json) -> None:
        before = self._view
        if before and view["version"] < before["version"]:
            return
        self._view, self._viewed_at = view, time.monotonic()
        if before and view["version"] == before["version"]:
            return
        same_hand = bool(before) and before["seedHash"] == view["seedHash"] and before["actions"]
        for line in drawing.events(view, before["actions"][-1]["n"] + 1 if same_hand else 0):
            self._screen.tell(line)
        if view["phase"] == "ended" and not (same_hand and before["phase"] == "ended"):
            for line in drawing.outcome(view):
                self._screen.tell(line)
        if view["you"] is not None and view["nextSeedHash"] != self._seeded_for:
            self._seeded_for = view["nextSeedHash"]
            self._tasks.create_task(self._send_seed())
        if not before or {**before, **UNDRAWN} != {**view, **UNDRAWN}:
            self._screen.redraw()

    def _draw(self) -> RenderableType:
        left = self._view["secondsLeft"]
        return drawing.draw(self._view, left and max(0, left - (time.monotonic() - self._viewed_at)))
