"""Small pieces of the admin's pages."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html, format_html_join

SUIT_SIGNS = dict(zip("DHSC", "♦♥♠♣", strict=True))


def page_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def list_of(model: type[Model], **query: object) -> str:
    return f"{reverse(f'admin:{model._meta.app_label}_{model._meta.model_name}_changelist')}?{urlencode(query)}"


def link(url: str, text: object) -> str:
    return format_html('<a class="text-link" href="{}"><bdi>{}</bdi></a>', url, text)


def joined(pieces: Iterable[object], separator: str = " · ") -> str:
    return format_html_join(separator, "{}", ((piece,) for piece in pieces))


def labelled(lines: Iterable[Iterable[object]]) -> str:
    """A table whose rows each begin with their label."""
    cells = ((label, format_html_join("", "<td>{}</td>", zip(values))) for label, *values in lines)
    rows = format_html_join("", '<tr><th scope="row">{}</th>{}</tr>', cells)
    return format_html('<table class="lines">{}</table>', rows) if rows else "-"


def cards(codes: Iterable[str]) -> str:
    drawn = ((code[0], code[1].replace("T", "10"), SUIT_SIGNS[code[0]]) for code in codes)
    return format_html_join(" ", '<span class="playing-card suit-{}">{}{}</span>', drawn)
