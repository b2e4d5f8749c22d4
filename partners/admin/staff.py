"""Who may sign in to the admin: superusers, and each partner's staff."""

from typing import Any

from axes.utils import reset as forget_failures
from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.db.models import QuerySet
from django.http import HttpRequest
from django_otp import user_has_device
from unfold.widgets import UnfoldAdminPasswordWidget, UnfoldAdminSelectWidget

from partners.adminkit.deeds import deed
from partners.adminkit.scoping import Role, ScopedAdmin, is_superuser, own_partner
from partners.models import Change, Partner, Staff
from partners.models.changes import partner_id_of
from partners.two_factor import switch_two_factor_off


class UserForm(forms.ModelForm[User]):
    new_password = forms.CharField(strip=False, widget=UnfoldAdminPasswordWidget({"autocomplete": "new-password"}))
    partner = forms.ModelChoiceField(Partner.objects.all(), required=False, widget=UnfoldAdminSelectWidget)
    role = forms.TypedChoiceField(
        choices=Role.choices, coerce=int, widget=UnfoldAdminSelectWidget, help_text=Staff.role.field.help_text
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if staff := getattr(self.instance, "staff", None):
            self.initial.update(partner=staff.partner_id, role=staff.role)
        if self.instance.pk and (password := self.fields.get("new_password")):
            password.required, password.help_text = False, "Leave empty to keep the one that they have."
        if "is_superuser" in self.fields:
            self.fields["is_superuser"].help_text = "Sees and changes every partner, and so needs no partner or role."

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        if password:
            validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean(self) -> None:
        super().clean()
        if "is_superuser" in self.fields and self.cleaned_data["is_superuser"] == bool(
            self.cleaned_data.get("partner")
        ):
            self.add_error("partner", "Either choose a partner, or make them a superuser.")


def _is_another(request: HttpRequest, user: User | None) -> bool:
    """Nobody changes their own access, so the last owner cannot be shut out, and a stolen session cannot dig in."""
    return user != request.user


@admin.register(User)
class StaffAdmin(ScopedAdmin):
    icon = "badge"
    partner_field = "staff__partner"
    viewing_needs = changing_needs = adding_needs = deeds_need = Role.OWNER
    form = UserForm
    list_display = ("username", "staff__partner", "access", "is_active", "two_factor", "last_login")
    list_select_related = ("staff__partner",)
    readonly_fields = ("access", "two_factor", "last_login")
    ordering = ("username",)
    actions_detail = ("unlock", "reset_two_factor")

    def belonging_to(self, rows: QuerySet[User], partner_id: int) -> QuerySet[User]:
        return super().belonging_to(rows, partner_id).filter(is_superuser=False)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request) and _is_another(request, obj)

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        if not _is_another(request, obj):
            return ["username", *self.readonly_fields]
        whose = ["is_superuser", "partner"] if is_superuser(request) else []
        return ["username", "new_password", *whose, "role", *(["is_active", "two_factor", "last_login"] if obj else [])]

    def access(self, user: User) -> str:
        return "Superuser" if user.is_superuser else user.staff.get_role_display() if hasattr(user, "staff") else "None"

    @admin.display(boolean=True, description="two-factor")
    def two_factor(self, user: User) -> bool:
        return bool(user_has_device(user))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        before = self._in_words(User.objects.get(pk=obj.pk)) if change else {}
        if password := form.cleaned_data["new_password"]:
            obj.set_password(password)
        obj.is_staff = True
        obj.save()
        if partner := own_partner(request) or form.cleaned_data["partner"]:
            Staff.objects.update_or_create(user=obj, defaults={"partner": partner, "role": form.cleaned_data["role"]})
        else:
            Staff.objects.filter(user=obj).delete()
        saved = User.objects.get(pk=obj.pk)
        after = self._in_words(saved) | ({"password": "Set"} if password else {})
        Change.note(
            saved, **{name: (before.get(name, ""), now) for name, now in after.items() if now != before.get(name)}
        )

    def _in_words(self, user: User) -> dict[str, str]:
        access = {"role": self.access(user), "is_active": "Yes" if user.is_active else "No"}
        return {"username": user.username, "partner": f"Number {partner_id_of(user) or '-'}", **access}

    @deed("Unlock", "Their wrong passwords are forgotten, so they can try again now.", icon="lock_open")
    def unlock(self, user: User) -> str:
        Change.note(user, failed_sign_ins=(f"From {forget_failures(username=user.username)} devices", "Forgotten"))
        return f"{user} can try again."

    @deed(
        "Reset two-factor",
        "Their password alone will let them in, until they set it up again. Be sure that it is they who ask.",
        icon="phonelink_erase",
        applies=lambda request, user: _is_another(request, user) and user_has_device(user),
    )
    def reset_two_factor(self, user: User) -> str:
        switch_two_factor_off(user)
        return f"Two-factor is off for {user}."
