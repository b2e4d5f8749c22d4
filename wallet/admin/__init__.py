"""Support's view of players and of the books."""

from wallet.admin import books, players

__all__ = ["books", "players"]
