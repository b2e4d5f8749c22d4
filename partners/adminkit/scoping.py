"""A superuser sees every partner. A partner's staff see their own, and for them no other exists."""

from typing import Any, ClassVar
from urllib.parse import urlencode

from django.contrib import admin
from django.contrib.admin.options import get_content_type_for_model
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from unfold.admin import ModelAdmin

from partners.models import Partner, Staff

Role = Staff.Role
SUPERUSER = max(Role) + 1


def is_superuser(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


def own_partner(request: HttpRequest) -> Partner | None:
    staff = getattr(request.user, "staff", None)
    return staff.partner if staff and not is_superuser(request) else None


def partners_of(request: HttpRequest) -> QuerySet[Partner]:
    return Partner.objects.all() if is_superuser(request) else Partner.objects.filter(staff__user=request.user.pk)


def rank(request: HttpRequest) -> int:
    return SUPERUSER if is_superuser(request) else getattr(getattr(request.user, "staff", None), "role", 0)


class ScopedAdmin(ModelAdmin):
    """Each `*_needs` is the least role that may. Nothing is ever deleted, and Django's permissions play no part."""

    partner_field: ClassVar[str] = "partner"
    viewing_needs: ClassVar[int] = Role.READ_ONLY
    changing_needs: ClassVar[int | None] = None
    adding_needs: ClassVar[int | None] = None
    deeds_need: ClassVar[int] = Role.SUPPORT
    linked_by: ClassVar[tuple[str, ...]] = ()  # columns by which other pages' links filter its list
    # Its place in the sidebar.
    section: ClassVar[str] = "Settings"
    title: ClassVar[str] = ""  # if not the model's own name
    icon: ClassVar[str] = "settings"

    actions = None
    actions_detail: Any = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    class Media:
        css = {"all": ["partners/admin.css"]}  # noqa: RUF012

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        return rows if is_superuser(request) else self.belonging_to(rows, getattr(own_partner(request), "pk", 0))

    def belonging_to(self, rows: QuerySet[Any], partner_id: int) -> QuerySet[Any]:
        return rows.filter(**{self.partner_field: partner_id})

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        if not self.has_view_permission(request) or (found := super().get_object(request, object_id)) is None:
            raise Http404
        return found

    def known_as(self, request: HttpRequest, quoted: str) -> list[QuerySet[Any]]:
        """The rows that somebody could mean by this id. Each query must be quick by itself."""
        return []

    def named_like(self, request: HttpRequest, quoted: str) -> list[QuerySet[Any]]:
        return []

    def in_brief(self, row: Any) -> str:
        """Enough to pick a row out from others that were found."""
        return str(row)

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        by_partner = ["partner"] if is_superuser(request) and self.partner_field == "partner" else []
        return [*by_partner, *self.list_filter]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [column for column in self.list_display if column != "partner" or is_superuser(request)]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only what our own filters and links ask for: Django would let a URL search any column."""
        filters = self.get_list_filter(request) if request else ()
        allowed = {
            "partner__id",
            "partner__isnull",
            *self.linked_by,
            *(getattr(each, "parameter_name", each) for each in filters),
        }
        return lookup.removesuffix("__exact") in allowed

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return rank(request) >= self.viewing_needs

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.changing_needs is not None and rank(request) >= self.changing_needs

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.adding_needs is not None and rank(request) >= self.adding_needs

    def has_deed_permission(self, request: HttpRequest, object_id: str | None = None) -> bool:
        return rank(request) >= self.deeds_need

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_actions_detail(self, request: HttpRequest, object_id: Any) -> list[Any]:
        buttons: list[Any] = super().get_actions_detail(request, object_id)
        row = self.get_object(request, object_id) if buttons else None
        return [button for button in buttons if button.method.applies(request, row)]

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, object_id)
        query = urlencode({"content_type": get_content_type_for_model(row).pk, "object_pk": row.pk})
        return redirect(f"{reverse('admin:partners_change_changelist')}?{query}")

    def log_change(self, *args: Any, **kwargs: Any) -> Any:
        """The change log has this, with the values."""

    log_addition = log_change
