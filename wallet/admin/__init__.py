"""Support's view of players and of the books."""

from wallet.admin import books, debits, players

__all__ = ["books", "debits", "players"]
