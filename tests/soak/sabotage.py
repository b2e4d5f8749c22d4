"""`manage.py`, with one safeguard taken out to show that the soak notices, or with a slow disk."""

import os
import sys
import time

import django
from django.core.management import execute_from_command_line

SLOW_DISK = "slow-disk"


def no_lock():
    from wallet import accounts

    accounts.LOCKED_SESSIONS._lock = accounts.LOCKED_ACCOUNTS._lock = False


def early_answer():
    """On a disk that takes 20 ms to sync, so that a few kills are enough to fall between the two."""
    from core import batcher
    from core.threads import WRITER
    from core.transactions import committing

    honest, unfinished = batcher.commit, []

    def finish():
        while unfinished:
            time.sleep(0.02)
            unfinished.pop().__exit__(None, None, None)

    def commit(*arguments, **options):
        if options:
            return honest(*arguments, **options)
        finish()
        unfinished.append(transaction := committing())
        transaction.__enter__()
        WRITER.submit(finish)
        return honest(*arguments)

    batcher.commit = commit


def slow_disk():
    """Each batch takes a second for as long as the file is there, and says in it that it has begun."""
    from django.conf import settings

    from wallet import moves

    switch, honest = settings.CASINO_HOME / SLOW_DISK, moves.play_all

    def play_all(requests):
        if switch.exists():
            switch.write_text("begun")
            time.sleep(1)
        return honest(requests)

    moves._batcher._work = play_all


SABOTAGES = {"slow-disk": slow_disk, "no-lock": no_lock, "early-answer": early_answer}

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    SABOTAGES[sys.argv.pop(1)]()
    execute_from_command_line()
