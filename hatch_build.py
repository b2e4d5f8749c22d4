"""Puts every top-level package in the wheel, so that a new game needs no line in pyproject.toml."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NOT_SHIPPED = {"benchmarks", "examples", "tests"}


class Packages(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            found = {marker.parent.name for marker in Path(self.root).glob("*/__init__.py")}
            build_data["force_include"] |= {name: name for name in sorted(found - NOT_SHIPPED)}
