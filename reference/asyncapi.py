"""The AsyncAPI file, in which the casino is the application: it receives requests, and sends replies and news."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry

from core.contract import Message, Socket
from core.refusals import Code
from core.serializers import Strict
from core.shapes import FLAG, TEXT, Shape, Sometimes, about, or_null, record, word, words
from reference import errors, fields  # noqa: F401 (importing `fields` registers its extensions)
from reference.catalogue import URLS, VERSION, as_sent, by_reference, listed
from sockets.schema import EVENT_ID

DESCRIPTION = """\
Baccarat and Teen Patti. [The OpenAPI file](/api/openapi.json) describes the rest, and how to get a token.

- Each request gets exactly one reply, in order, with its `eventId`. A message without an `eventId` is news.
- A `RoundAction` that was played, sent again with its `eventId`, gets its first reply and moves nothing.
- Amounts are decimals of the currency: numbers or strings in, strings out.
- A refusal leaves the socket open. It closes with 1009 after a message over 64 KiB, with 1012 or 1013 when you should
  connect again, and with 4401 after ten seconds without a good token.
"""
QUERY = {
    "type": "object",
    "required": ["game_session_id"],
    "properties": {
        "game_session_id": about(TEXT, "The player's token."),
        "lang": about(words(code for code, _ in settings.LANGUAGES), "The language of refusals."),
    },
}


def document() -> dict[str, Any]:
    routes = {pattern.callback.consumer_class: str(pattern.pattern) for pattern in URLS.sockets}
    url = urlsplit(settings.CASINO_URL or "http://127.0.0.1:8000")
    channels: dict[str, Any] = {}
    operations: dict[str, Any] = {}
    messages: dict[str, Any] = {}
    named: dict[str, Shape] = {}
    for socket in listed("SOCKETS"):
        error = _error(socket)
        spoken = [message for each in socket.exchanges for message in (each.request, *each.replies)]
        own = {_name(message): _message(message, named) for message in (*spoken, *socket.news, error)}
        messages |= own
        channels[socket.name] = _channel(socket, routes[socket.consumer], list(own))
        operations |= _operations(socket, error)
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Casino sockets", "version": VERSION, "description": DESCRIPTION},
        "defaultContentType": "application/json",
        "servers": {"casino": {"host": url.netloc, "protocol": url.scheme.replace("http", "ws")}},
        "channels": channels,
        "operations": operations,
        "components": {"messages": messages, "schemas": dict(sorted(named.items()))},
    }


def _name(message: Message) -> str:
    return str(message.shape["title"])


def _channel(socket: Socket, route: str, messages: list[str]) -> dict[str, Any]:
    parameters = {name: {"description": f"The {name.replace('_', ' ')}."} for name in re.findall(r"<(\w+)>", route)}
    return {
        "address": "/" + route.replace("<", "{").replace(">", "}"),
        "description": socket.description,
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
        "bindings": {"ws": {"query": QUERY}},
    } | ({"parameters": parameters} if parameters else {})


def _operations(socket: Socket, error: Message) -> dict[str, Any]:
    channel = f"#/channels/{socket.name}"

    def carrying(*messages: Message) -> dict[str, Any]:
        return {
            "channel": {"$ref": channel},
            "messages": [{"$ref": f"{channel}/messages/{_name(message)}"} for message in messages],
        }

    requests = {
        f"{socket.name}.{_name(each.request)}": {
            "action": "receive",
            "summary": each.request.summary,
            **carrying(each.request),
            "reply": carrying(*each.replies, error),
        }
        for each in socket.exchanges
    }
    return requests | {
        f"{socket.name}.{_name(news)}": {"action": "send", "summary": news.summary, **carrying(news)}
        for news in socket.news
    }


def _message(message: Message, named: dict[str, Shape]) -> dict[str, Any]:
    written = {
        "name": _name(message),
        "summary": message.summary,
        "payload": by_reference(_with_serializers_read(message.shape), named),
        "examples": [{"summary": shows, "payload": as_sent(example)} for shows, example in message.examples.items()],
    }
    if "eventId" in message.shape["properties"]:
        written["correlationId"] = {"location": "$message.payload#/eventId"}
    return written


def _error(socket: Socket) -> Message:
    codes = errors.examples_of([*socket.refusals, *errors.ANYWHERE, *errors.WITH_A_TOKEN, Code.INVALID_PAYLOAD_SCHEMA])
    shape = record(
        f"{socket.consumer.__name__.removesuffix('Consumer')}Error",
        eventType=word("Error"),
        eventId=about(or_null(EVENT_ID), "Null if the request could not be read."),
        **errors.FIELDS | {"code": words(codes)},
        authenticated=Sometimes(about(FLAG, "With `AUTHENTICATION_FAILED`.") | {"const": False}),
    )
    examples = {code.value: {"eventType": "Error", "eventId": "e1", **body} for code, body in codes.items()}
    examples[Code.AUTHENTICATION_FAILED]["authenticated"] = False
    return Message(shape, "A refusal", examples)


def _with_serializers_read(shape: Any) -> Any:
    if isinstance(shape, list):
        return [_with_serializers_read(part) for part in shape]
    if not isinstance(shape, dict):
        return shape
    if "serializer" in shape:
        return _accepted_by(shape["serializer"])
    return {key: _with_serializers_read(part) for key, part in shape.items()}


def _accepted_by(serializer: type[Strict]) -> Shape:
    inspector = AutoSchema()
    inspector.registry = ComponentRegistry()
    return dict(inspector.resolve_serializer(serializer(context={"decimals": 0}), "request").schema)
