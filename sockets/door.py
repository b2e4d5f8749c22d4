"""How many sockets a process takes, and how it stops taking their requests."""

import asyncio

MAX_SOCKETS = 10_000


class Door:
    def __init__(self) -> None:
        self.sockets = self.unanswered = 0
        self.closing = False

    @property
    def is_open(self) -> bool:
        return self.sockets < MAX_SOCKETS and not self.closing

    async def close(self) -> None:
        """Returns when every request that was accepted has its reply."""
        self.closing = True
        while self.unanswered:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


DOOR = Door()
