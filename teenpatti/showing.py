"""A state of a table as JSON, written once for everyone who may look. It has no names yet: see `teenpatti.names`."""

from collections.abc import Iterable
from uuid import UUID

from msgspec import Raw, Struct

from core import wire
from teenpatti.rules.table import Table
from teenpatti.rules.view import View, scene_of, view
from teenpatti.serializers import Write, render_holding, render_own, render_scene, render_seat

ONLOOKER = 0  # which is no player's id, and no bot's


class Own(Struct, array_like=True):
    """What only one viewer is told."""

    fields: Raw
    open_seats: dict[int, Raw]  # those whose cards they may see


class Showing(Struct, array_like=True):
    version: int
    ended_version: int
    hand_id: UUID | None
    scene: Raw
    seats: dict[int, Raw]
    viewers: dict[int, Own]

    @classmethod
    def of(cls, table: Table, write: Write, viewers: Iterable[int] | None = None) -> "Showing":
        """For those viewers, or else for all."""
        scene = scene_of(table)
        seats = {seat.seat: render_seat(seat, write) for seat in scene.seats}

        def own(seen: View) -> Own:
            open_seats = {n: wire.encoded(seats[n] | render_holding(held)) for n, held in seen.holdings.items()}
            return Own(wire.encoded(render_own(seen, write)), open_seats)

        if viewers is None:
            viewers = [ONLOOKER, *[seat.player for seat in table.people.values()]]
        return cls(
            scene.version,
            scene.ended_version,
            scene.hand_id,
            wire.encoded(render_scene(scene, write)),
            {number: wire.encoded(seat) for number, seat in seats.items()},
            {player: own(view(table, player, scene)) for player in viewers},
        )

    def view_for(self, player: int, **more: object) -> Raw:
        own = self.viewers.get(player) or self.viewers[ONLOOKER]
        more["seats"] = list((self.seats | own.open_seats).values())
        return wire.merged(self.scene, own.fields, wire.encoded(more))
