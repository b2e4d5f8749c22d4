"""The origins that a partner lists: the sites that may frame its pages, and call the API from a browser."""

import re
from ipaddress import IPv4Address, IPv6Address
from typing import Any
from urllib.parse import urlsplit

import idna
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from core.refusals import Code, Refusal
from partners.models import Partner

DEFAULT_PORTS = {"http": 80, "https": 443}
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
LOCAL_ORIGIN = re.compile(rf"https?://({'|'.join(map(re.escape, LOOPBACK))})(:\d+)?")
MAX_ORIGINS = 50  # They all go into one header.


def parse_origin(typed: str) -> str:
    """The origin of a typed or pasted address, spelt as a browser sends it. It is safe to put in a header."""
    text = re.split("[?#]", typed.strip())[0]
    if "*" in text:
        raise _unusable(typed, "has a wildcard: list each site by its full name")
    if re.search(r"[\s,;\\]", text):
        raise _unusable(typed, "is not one address")
    try:
        parts = urlsplit(text if "://" in text else f"//{text.removeprefix('//')}")
        host, port = _host(parts.hostname or ""), parts.port
    except ValueError:
        raise _unusable(typed, "is not an address like https://casino.example") from None
    scheme = parts.scheme or ("http" if host in LOOPBACK or port == 80 else "https")
    if scheme not in DEFAULT_PORTS:
        raise _unusable(typed, "must begin with https:// or http://")
    if parts.username is not None or port == 0 or parts.netloc.endswith(":"):
        raise _unusable(typed, "is not an address like https://casino.example")
    return f"{scheme}://{host}" if port in (None, DEFAULT_PORTS[scheme]) else f"{scheme}://{host}:{port}"


def parse_origins(lines: list[str]) -> list[str]:
    origins = list(dict.fromkeys(parse_origin(line) for line in lines if line.strip()))
    if len(origins) > MAX_ORIGINS:
        raise ValidationError(f"List at most {MAX_ORIGINS} origins.")
    return origins


def _host(name: str) -> str:
    if ":" in name:
        return f"[{IPv6Address(IPv6Address(name).packed)}]"  # by way of bytes, which drops a zone and its free text
    host = idna.encode(name, uts46=True).decode()  # The standard library's IDNA is older than the browsers'.
    return str(IPv4Address(host)) if host.rpartition(".")[2].isdecimal() else host


def _unusable(typed: str, why: str) -> ValidationError:
    return ValidationError("“%(typed)s” %(why)s.", params={"typed": typed.strip(), "why": why})


class OriginsField(forms.Field):
    """For `Partner.origins`: one on each line."""

    widget = forms.Textarea({"rows": 4, "spellcheck": "false"})

    def __init__(self, **options: Any) -> None:
        options.setdefault("required", False)
        options.setdefault("help_text", "Sites that may frame the games and call the API, one on each line.")
        super().__init__(**options)

    def prepare_value(self, value: list[str] | str | None) -> str | None:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: str | None) -> list[str]:
        return parse_origins((value or "").splitlines())


def is_foreign(origin: str, host: str) -> bool:
    """Whether a request with these headers comes from a page that is not the casino's own."""
    return bool(origin) and origin != settings.CASINO_URL and origin.partition("://")[2] != host


def allows(partner: Partner, origin: str) -> bool:
    return origin in partner.origins or (partner.is_house and LOCAL_ORIGIN.fullmatch(origin) is not None)


def anyone_allows(origin: str) -> bool:
    if LOCAL_ORIGIN.fullmatch(origin):
        return True
    # SQLite cannot look inside a JSON list, so its text narrows the search.
    return origin.isprintable() and any(
        allows(partner, origin) for partner in Partner.objects.filter(origins__icontains=origin)
    )


def not_listed(origin: str) -> Refusal:
    message = f"Pages at {origin} may not make this call: the partner must list that origin in the admin."
    return Refusal(Code.AUTHENTICATION_FAILED, message)
