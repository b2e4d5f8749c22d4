"""All timed work, whoever runs it."""

import backoffice.tasks
import partners.tasks
from core.games import GAMES, Timer


def timers() -> list[Timer]:
    return [
        *backoffice.tasks.TIMERS,
        *partners.tasks.TIMERS,
        *(timer for game in GAMES.values() for timer in game.timers),
    ]
