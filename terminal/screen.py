"""Where the table is drawn and commands are typed."""

import asyncio
import signal
import sys
import threading
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console, RenderableType


class Screen:
    """In a terminal the table stays in place above the prompt. Through a pipe it is printed after each change."""

    def __init__(self, table: Callable[[], RenderableType]) -> None:
        self._table, self._console = table, Console(highlight=False, markup=False)
        self._prompt: PromptSession[str] | None = None
        if sys.stdin.isatty() and sys.stdout.isatty():
            self._prompt = PromptSession(self._table_and_prompt, refresh_interval=0.5, erase_when_done=True)

    def tell(self, line: RenderableType) -> None:
        self._console.print(line)

    def redraw(self) -> None:
        if self._prompt:
            self._prompt.app.invalidate()
        else:
            self.tell(self._table())

    async def lines(self) -> AsyncGenerator[str, None]:
        """Until the input ends or Ctrl-C is pressed."""
        if self._prompt:
            with patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
                while True:
                    yield await self._prompt.prompt_async()
        else:
            typed: asyncio.Queue[str] = asyncio.Queue()
            asyncio.get_running_loop().add_signal_handler(signal.SIGINT, typed.put_nowait, "")
            threading.Thread(target=_read_lines, args=[typed, asyncio.get_running_loop()], daemon=True).start()
            while line := await typed.get():
                yield line

    def _table_and_prompt(self) -> ANSI:
        with self._console.capture() as drawn:
            self._console.print(self._table())
        return ANSI(drawn.get() + "> ")


def _read_lines(typed: asyncio.Queue[str], loop: asyncio.AbstractEventLoop) -> None:
    with suppress(RuntimeError):  # The loop may have closed.
        for line in sys.stdin:
            loop.call_soon_threadsafe(typed.put_nowait, line)
        loop.call_soon_threadsafe(typed.put_nowait, "")
