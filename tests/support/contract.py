"""Holds every reply and socket message that a test sees to the OpenAPI and AsyncAPI files."""

import functools
import json
import re
from importlib import import_module

import jsonschema_rs

# The faults that tell most against a message being the one that was meant, and then any fault.
KINDS = ("/eventType:", "/action:", "")


class Document:
    def __init__(self, module):
        self.content = json.loads(json.dumps(import_module(module).document()))
        self._validators = {}

    def follow(self, part):
        while "$ref" in part:
            part = functools.reduce(dict.get, part["$ref"].split("/")[1:], self.content)
        return part

    def faults(self, shape, value):
        key = json.dumps(shape)
        if key not in self._validators:
            rooted = shape | {"components": {"schemas": self.content["components"]["schemas"]}}
            self._validators[key] = jsonschema_rs.Draft202012Validator(rooted, validate_formats=True)
        found = self._validators[key].iter_errors(value)
        return [f"/{'/'.join(map(str, fault.instance_path))}: {fault.message}" for fault in found]

    def check_one_of(self, messages, value):
        """AsyncAPI wants a message to fit exactly one of those that an operation lists."""
        faults = {each["name"]: self.faults(each["payload"], value) for each in map(self.follow, messages)}
        closest = min(faults, key=lambda name: [sum(key in fault for fault in faults[name]) for key in KINDS])
        assert list(faults.values()).count([]) == 1, f"Not a {closest}: {faults[closest]} in {value}"


@functools.cache
def openapi():
    return Document("reference.openapi")


@functools.cache
def asyncapi():
    return Document("reference.asyncapi")


def _fits(template, path):
    return re.fullmatch(re.sub(r"{\w+}", "[^/]+", template) + "/?", path)


@functools.cache
def operations():
    paths = openapi().content["paths"]
    return {(method.upper(), path): each for path, methods in paths.items() for method, each in methods.items()}


def operation(method, path):
    return next((each for key, each in operations().items() if key[0] == method and _fits(key[1], path)), None)


def check_reply(response):
    method, path, status = response.request.method, response.request.url.path, str(response.status_code)
    if method in ("HEAD", "OPTIONS") or not path.startswith(("/api/", "/v1/", "/healthz")):
        return
    document, body = openapi(), response.json()
    said = f"{method} {path} answered {status} {body}"
    if asked := operation(method, path):
        assert status in asked["responses"], f"{said}, a status that its schema.py does not list"
        described = asked["responses"][status]["content"]["application/json"]
        codes = [example["value"].get("code") for example in described["examples"].values()]
        assert response.is_success or body["code"] in codes, f"{said}, a refusal that its schema.py does not list"
        shape = described["schema"]
    else:
        assert status in ("404", "405", "413"), f"{said}, but no schema.py describes it"
        shape = {"$ref": "#/components/schemas/Error"}
    assert not (faults := document.faults(shape, body)), f"{said}: {faults}"


@functools.cache
def _socket_operations(path):
    document = asyncapi()
    listed = document.content["operations"].values()
    return [each for each in listed if _fits(document.follow(each["channel"])["address"], path)]


def check_sent_by_casino(path, frame):
    sent = {
        message["$ref"]: message for each in _socket_operations(path) for message in each.get("reply", each)["messages"]
    }
    asyncapi().check_one_of(sent.values(), json.loads(frame))


def check_exchange(path, request_frame, reply_frame):
    """A request that was not refused must be one that the file allows, and have got a reply that goes with it."""
    document, reply = asyncapi(), json.loads(reply_frame)
    if reply["eventType"] == "Error":
        return
    request = json.loads(request_frame)
    asked = [each for each in _socket_operations(path) if "reply" in each]
    document.check_one_of([each["messages"][0] for each in asked], request)
    for each in asked:
        if not document.faults(document.follow(each["messages"][0])["payload"], request):
            document.check_one_of(each["reply"]["messages"], reply)
