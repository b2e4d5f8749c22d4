"""The OpenAPI file. drf-spectacular reads the URL patterns and the serializers, and each `Endpoint` adds the rest."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.conf import settings
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiRequest, OpenApiResponse

from core.contract import Endpoint
from core.refusals import Code
from core.shapes import UUID, record
from partners.api import PartnerView
from reference import errors
from reference.catalogue import URLS, VERSION, as_sent, by_reference, listed
from reference.fields import refusals_of
from wallet.api.base import PlayerView

JSON = "application/json"
ERROR = record("Error", **errors.FIELDS)
DESCRIPTION = """\
Hi-Lo, Baccarat and Teen Patti on one wallet. Baccarat and Teen Patti are played over WebSockets, which
[the AsyncAPI file](/api/asyncapi.json) describes.

- Under `/api/` an amount is a whole number of the currency's smallest unit: 10 FUN is `10000`. Under `/v1/` it is a
  decimal: `"10"`.
- An unknown field in a body is refused. A number may also be sent as a string, and a word in any case.
- A refusal changes nothing. After `OUTCOME_UNKNOWN`, or no reply, send the same request again: a bet or a transfer
  that was played gets its first reply.
- A method that a path does not take gets 405 `METHOD_NOT_ALLOWED`.
"""
# The games come between these, in the order of INSTALLED_APPS.
FIRST_TAGS, LAST_TAGS = ["Player"], ["Fairness", "Protection", "Partner", "Server"]
CREDENTIALS = {
    "playerToken": {"type": "http", "scheme": "bearer", "description": "From a guest's or a partner's session."},
    "partnerKey": {"type": "http", "scheme": "bearer", "description": "From `create_partner`, or the admin."},
}


class Operation(AutoSchema):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__()
        self.endpoint = endpoint

    def get_operation_id(self) -> str:
        return self.endpoint.name

    def get_summary(self) -> str:
        return self.endpoint.summary

    def get_description(self) -> str:  # type: ignore[override]
        return self.endpoint.description

    def get_tags(self) -> list[str]:
        return [self.endpoint.tag]

    def get_auth(self) -> list[dict[str, Any]]:
        if isinstance(self.view, PlayerView):
            return [{"playerToken": []}]
        return [{"partnerKey": []}] if isinstance(self.view, PartnerView) else []

    def get_override_parameters(self) -> list[Any]:
        wait = OpenApiParameter("Retry-After", int, "header", description="In seconds.", response=[429, 503])
        ids = [OpenApiParameter(name, dict(UUID), "path") for name in re.findall(r"{(\w+_id)}", self.path)]
        return [wait, *ids, *([self.endpoint.query] if self.endpoint.query else [])]

    def get_request_serializer(self) -> Any:
        examples = [OpenApiExample("Example", as_sent(self.endpoint.example))]
        return self.endpoint.body and {JSON: OpenApiRequest(self.endpoint.body, examples=examples)}

    def get_response_serializers(self) -> Any:
        responses = {
            reply.status: _response(reply.shape, reply.means, reply.examples) for reply in self.endpoint.replies
        }
        for status, codes in groupby(sorted(self._refusals(), key=lambda code: code.status), lambda code: code.status):
            examples = errors.examples_of(codes)
            responses[status] = _response(ERROR, ", ".join(f"`{code}`" for code in examples), examples)
        return responses

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation: Any = super().get_operation(*args, **kwargs)
        for parameter in operation.get("parameters", ()):
            if parameter["name"] in self.endpoint.example:
                parameter["example"] = self.endpoint.example[parameter["name"]]
        return operation

    def _refusals(self) -> Iterator[Code]:
        yield from (*self.endpoint.refusals, *errors.ANYWHERE)
        if isinstance(self.view, PlayerView):
            yield from errors.WITH_A_TOKEN
        elif isinstance(self.view, PartnerView):
            yield Code.WALLET_UNAVAILABLE
        else:  # It takes no token, so it is limited by address.
            yield Code.RATE_LIMITED
        if serializer := self.endpoint.body or self.endpoint.query:
            yield from refusals_of(serializer)
        if self.method == "POST":
            yield Code.TOO_LARGE
        if "{" in self.path:
            yield Code.NOT_FOUND


class Generator(SchemaGenerator):
    def __init__(self) -> None:
        super().__init__(patterns=URLS.api)  # type: ignore[no-untyped-call]
        self.described = {(endpoint.view, endpoint.method): endpoint for endpoint in listed("ENDPOINTS")}

    def _get_paths_and_endpoints(self) -> list[Any]:
        """In the order in which they are described. One that is not described is left out, for a test to miss."""
        found = {(type(each[3]), each[2]): each for each in super()._get_paths_and_endpoints()}  # type: ignore[no-untyped-call]
        for key, endpoint in self.described.items():
            self._set_schema_to_view(found[key][3], Operation(endpoint))  # type: ignore[no-untyped-call]
        return [found[key] for key in self.described]


def _response(shape: object, description: str, examples: Any) -> OpenApiResponse:
    shown = [OpenApiExample(str(name), as_sent(value), summary=str(name)) for name, value in examples.items()]
    return OpenApiResponse(shape, description, shown)


def document() -> dict[str, Any]:
    written: dict[str, Any] = Generator().get_schema(public=True)  # type: ignore[no-untyped-call]
    named: dict[str, Any] = {}
    requests = by_reference(written["components"]["schemas"], named)
    paths = by_reference(written["paths"], named)
    games = [endpoint.tag for endpoint in listed("ENDPOINTS") if endpoint.tag not in LAST_TAGS]
    return written | {
        "info": {"title": "Casino", "version": VERSION, "description": DESCRIPTION},
        "servers": [{"url": settings.CASINO_URL or "/"}],
        "tags": [{"name": tag} for tag in dict.fromkeys([*FIRST_TAGS, *games, *LAST_TAGS])],
        "paths": paths,
        "components": {
            "schemas": dict(sorted((requests | named).items())),
            "securitySchemes": CREDENTIALS,
            "examples": {code.value: {"value": example} for code, example in errors.EXAMPLES.items()},
        },
    }
