import functools
from importlib import import_module
from typing import ClassVar

from django.http import HttpResponse
from rest_framework.request import Request

from core import wire
from core.api import ApiView, reply


@functools.cache
def _written(module: str) -> object:
    """Imported only now, so that a server which is never asked for these files never loads what writes them."""
    return wire.encoded(import_module(module).document())


class OpenApiView(ApiView):
    module: ClassVar[str] = "reference.openapi"

    def get(self, request: Request) -> HttpResponse:
        return reply(_written(self.module))


class AsyncApiView(OpenApiView):
    module = "reference.asyncapi"
