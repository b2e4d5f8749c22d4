"""The `casino` command, which `manage.py` also runs."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    if sys.argv[1:2] == ["teenpatti"]:  # A client, which must not set up a casino of its own.
        import_module("terminal.main").main(sys.argv[2:])
        return
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings"))
    except ImproperlyConfigured as problem:  # Django would hide it behind "Unknown command".
        sys.exit(str(problem))
    execute_from_command_line()
