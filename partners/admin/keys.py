"""API keys: made, shown once, and revoked."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from partners.adminkit.deeds import deed, show_once
from partners.adminkit.scoping import Role, ScopedAdmin, partners_of
from partners.models import ApiKey


@admin.register(ApiKey)
class ApiKeyAdmin(ScopedAdmin):
    icon = "key"
    viewing_needs = adding_needs = deeds_need = Role.OWNER
    list_display = ("__str__", "partner", "created_at", "revoked_at")
    actions_detail = ("revoke",)

    def get_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[Any]:
        return ["partner", "created_at", "revoked_at"] if obj else ["partner"]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        choices = partners_of(request)
        only = choices.first() if choices.count() == 1 else None
        return super().formfield_for_foreignkey(db_field, request, queryset=choices, initial=only, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        request.META["casino.new_key"] = obj.issue()

    def response_add(self, request: HttpRequest, obj: ApiKey, post_url_continue: str | None = None) -> HttpResponse:
        return show_once(self, request, obj, str(obj), request.META["casino.new_key"])

    @deed(
        "Revoke",
        "Every request with this key is refused from now on.",
        icon="key_off",
        applies=lambda request, key: not key.revoked_at,
    )
    def revoke(self, key: ApiKey) -> str:
        key.revoked_at = timezone.now()
        key.save(update_fields=["revoked_at"])
        return f"{key} is revoked."
