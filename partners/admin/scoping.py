"""A superuser sees every partner. A partner's staff see and change their own, and for them no other exists."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.html import format_html, format_html_join


def is_superuser(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


def own_partner_id(request: HttpRequest) -> int | None:
    staff = getattr(request.user, "staff", None)
    return staff.partner_id if staff else None


class ScopedAdmin(admin.ModelAdmin[Any]):
    """Read-only, unless a subclass says otherwise. Nothing is ever deleted."""

    partner_field: ClassVar[str] = "partner"
    changeable: ClassVar[bool] = False
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        return (
            rows if is_superuser(request) else rows.filter(**{f"{self.partner_field}__in": [own_partner_id(request)]})
        )

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        if (found := super().get_object(request, object_id, from_field)) is None:
            raise Http404
        return found

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        by_partner = ["partner"] if is_superuser(request) and self.partner_field == "partner" else []
        return [*by_partner, *self.list_filter]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only what our own filters and links ask for: Django would let a URL search any column."""
        return lookup.removesuffix("__exact") in {"id", "partner__id", "player", "game", "currency", *self.list_filter}

    def has_module_permission(self, request: HttpRequest) -> bool:
        return is_superuser(request) or own_partner_id(request) is not None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.changeable and self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SuperuserOnly:
    """For what belongs to no one partner."""

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_superuser(request)

    has_view_permission = has_add_permission = has_change_permission = has_module_permission

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def labelled(lines: Iterable[tuple[object, object]]) -> str:
    return format_html("<table>{}</table>", format_html_join("", '<tr><th scope="row">{}</th><td>{}</td></tr>', lines))
