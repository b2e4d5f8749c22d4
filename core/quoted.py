"""Ids as people quote them: cut from a page, a link or a reply. Each `as_*` gives a list of none or one."""

import re
import unicodedata
from uuid import UUID

UUID_TEXT = re.compile(r"(?<![0-9a-f])[0-9a-f]{8}(?:[- ]?[0-9a-f]{4}){3}[- ]?[0-9a-f]{12}(?![0-9a-f])")


def plain(quoted: str) -> str:
    """Without what a chat or a word processor adds: quotes, unseen characters, wide digits and long dashes."""
    text = unicodedata.normalize("NFKC", quoted)
    text = "".join("-" if unicodedata.category(c) == "Pd" else c for c in text if c.isprintable() or c.isspace())
    return " ".join(text.split()).strip("\"'“”`<>")


def spellings(quoted: str) -> set[str]:
    """Of an id that a partner chose, which an index can match only exactly."""
    text = plain(quoted)
    return {quoted, text, text.lower(), text.upper()}


def as_uuid(quoted: str) -> list[UUID]:
    return [UUID(found.replace(" ", "")) for found in UUID_TEXT.findall(plain(quoted).lower())[:1]]


def as_hash(quoted: str) -> list[str]:
    return re.findall(r"\b[0-9a-f]{64}\b", plain(quoted).lower())[:1]


def as_number(quoted: str, label: str = "") -> list[int]:
    """With or without its label before it, as in "Account #53"."""
    found = re.fullmatch(rf"(?:{label} ?)?#?(\d{{1,18}})\.?", plain(quoted).lower())
    return [int(found[1])] if found else []
