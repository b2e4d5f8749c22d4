"""Names go into a view last of all, so that a stored reply has none for an erasure to miss."""

from collections.abc import Collection, Mapping

from core import wire
from partners.models import Player

# A quote inside a JSON string is escaped, so nothing that a player types can match this.
PLAYER = '"player":'


def names_of(players: Collection[int]) -> dict[int, str]:
    bots = {player: f"Bot {-player}" for player in players if player < 0}
    return bots | dict(Player.objects.filter(pk__in=players).values_list("pk", "name"))


class Names:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._fields = {str(player): f'"name":{wire.dumps(name).decode()},{PLAYER}' for player, name in names.items()}

    @classmethod
    def of_those_in(cls, text: str) -> "Names":
        return cls(names_of({int(seat.partition(",")[0]) for seat in text.split(PLAYER)[1:]}))

    def put_into(self, text: str) -> str:
        """Raises KeyError for a stranger."""
        before, *seats = text.split(PLAYER)
        return "".join([before, *[self._fields[seat.partition(",")[0]] + seat for seat in seats]])
