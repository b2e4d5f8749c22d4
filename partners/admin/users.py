from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from partners.admin.scoping import SuperuserOnly
from partners.models import Staff

admin.site.unregister([User, Group])


class StaffInline(admin.StackedInline[Staff, User]):
    model = Staff


@admin.register(User)
class StaffUserAdmin(SuperuserOnly, UserAdmin[User]):
    """A user is a superuser or one partner's staff. Django's own permissions play no part."""

    inlines = (StaffInline,)
    fieldsets = ((None, {"fields": ("username", "password", "email", "is_active", "is_superuser")}),)
    list_display = ("username", "staff__partner", "is_superuser", "is_active")
    list_filter = ("is_superuser", "is_active")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        super().save_model(request, obj, form, change)
