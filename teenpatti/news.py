"""How a table's changes reach its sockets. The news is the whole state: each socket makes its own view of it."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.utils.functional import cached_property

from core.amounts import Denomination
from core.news import Topic
from teenpatti.models import Table
from teenpatti.rules import table as rules
from teenpatti.rules.view import Scene, scene_of, view
from teenpatti.serializers import render_scene, render_view

MAX_RECENT = 1024

_RECENT: dict[str, "Change"] = {}  # by their saved states


class Change:
    """A new state of a table. What is the same for all its sockets is worked out for the first."""

    def __init__(self, state: rules.Table) -> None:
        self.state = state
        self._rendered_scene: dict[str, Any] | None = None

    @classmethod
    def read(cls, saved_state: str) -> "Change":
        return _RECENT.get(saved_state) or cls(rules.Table.read(saved_state))

    @cached_property
    def scene(self) -> Scene:
        return scene_of(self.state)

    def message_for(self, player_id: int, money: Denomination) -> dict[str, Any]:
        self._rendered_scene = self._rendered_scene or render_scene(self.scene, money.text)
        data = render_view(view(self.state, player_id, self.scene), money.text, self._rendered_scene)
        return {"eventType": "RoundUpdate", "roundId": self.scene.hand_id, "data": data}


def publish(table: Table, before: str) -> Change:
    """If the news comes back to this process, it need not read the state or set the scene a second time."""
    _RECENT.pop(before, None)
    if len(_RECENT) >= MAX_RECENT:
        _RECENT.clear()
    change = _RECENT[table.saved_state] = Change(table.state)
    TABLES.publish(str(table.id), table.version, table.saved_state)
    return change


def _moved_on(known: dict[str, int]) -> Iterator[tuple[str, int, Change]]:
    versions = Table.objects.filter(pk__in=map(UUID, known)).values_list("pk", "version")
    for table in Table.objects.filter(pk__in=[pk for pk, version in versions if version > known[str(pk)]]):
        yield str(table.pk), table.version, Change(table.state)


TABLES = Topic("teenpatti table", _moved_on, Change.read)
