"""Gathers what the packages tell of themselves."""

import json
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.apps import apps
from django.conf import settings

from core import wire
from core.shapes import Shape

# Of the contract, which grows only by additions.
VERSION = "1.0"
URLS = import_module(settings.ROOT_URLCONF)


def listed(name: str) -> list[Any]:
    """The lists of this name in every package's `schema.py`, joined."""
    modules = (f"{app.name}.schema" for app in apps.get_app_configs())
    return [each for module in modules if find_spec(module) for each in getattr(import_module(module), name, ())]


def as_sent(example: object) -> Any:
    return json.loads(wire.dumps(example))


def by_reference(shape: Any, named: dict[str, Shape]) -> Any:
    """The shape with a reference in place of each titled part, which goes into `named`."""
    if isinstance(shape, list):
        return [by_reference(part, named) for part in shape]
    if not isinstance(shape, dict):
        return shape
    flat = {key: by_reference(part, named) for key, part in shape.items()}
    if not isinstance(title := flat.get("title"), str):
        return flat
    if named.setdefault(title, flat) != flat:
        raise ValueError(f"Two different shapes have the title {title}.")
    return {"$ref": f"#/components/schemas/{title}"}
