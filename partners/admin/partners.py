from typing import Any

from django import forms
from django.contrib import admin
from django.core.validators import FileExtensionValidator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from partners.admin.scoping import ScopedAdmin, SuperuserOnly, is_superuser, own_partner_id
from partners.models import ApiKey, Currency, Logo, Partner
from partners.models.configs import add_missing_configs

MAX_LOGO_KB = 50
LOGO_TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "webp": "image/webp",
    "svg": "image/svg+xml",
}


@admin.register(Currency)
class CurrencyAdmin(SuperuserOnly, admin.ModelAdmin[Currency]):
    list_display = ("code", "decimals", "play_money")

    def get_readonly_fields(self, request: HttpRequest, obj: Currency | None = None) -> list[str]:
        return ["code"] if obj else []


class PartnerForm(forms.ModelForm[Partner]):
    logo = forms.FileField(
        required=False,
        validators=[FileExtensionValidator(list(LOGO_TYPES))],
        help_text=f"Shown square, beside the name. At most {MAX_LOGO_KB} KB.",
    )
    remove_logo = forms.BooleanField(required=False)

    class Meta:
        widgets = {"accent": forms.ColorInput}  # noqa: RUF012

    def clean_logo(self) -> Any:
        if (upload := self.cleaned_data["logo"]) and upload.size > MAX_LOGO_KB * 1000:
            raise forms.ValidationError(f"This file is {upload.size // 1000} KB, and the most is {MAX_LOGO_KB} KB.")
        return upload

    def clean_currencies(self) -> QuerySet[Currency]:
        chosen: QuerySet[Currency] = self.cleaned_data["currencies"]
        if self.instance.pk and (dropped := self.instance.currencies.exclude(pk__in=chosen).first()):
            raise forms.ValidationError(f"{dropped} cannot be taken away. Switch its games off instead.")
        return chosen


@admin.register(Partner)
class PartnerAdmin(ScopedAdmin):
    partner_field = "pk"
    changeable = True
    form = PartnerForm
    list_display = ("name", "is_house", "created_at")

    def get_fields(self, request: HttpRequest, obj: Partner | None = None) -> list[Any]:
        return [
            "name",
            "accent",
            "logo",
            "remove_logo",
            "currencies",
            *(["guests_allowed"] if obj and obj.is_house else []),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Partner | None = None) -> list[str]:
        return [] if is_superuser(request) else ["currencies"]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, widget=forms.CheckboxSelectMultiple, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_superuser(request)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        add_missing_configs(form.instance)
        if upload := form.cleaned_data["logo"]:
            content_type = LOGO_TYPES[upload.name.rpartition(".")[2].lower()]
            Logo(partner=form.instance, content_type=content_type, content=upload.read()).save()
        elif form.cleaned_data["remove_logo"]:
            Logo.objects.filter(partner=form.instance).delete()


@admin.register(ApiKey)
class ApiKeyAdmin(ScopedAdmin):
    list_display = ("__str__", "partner", "created_at", "revoked_at")
    actions = ("revoke",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if not is_superuser(request):
            kwargs |= {"queryset": Partner.objects.filter(pk__in=[own_partner_id(request)]), "empty_label": None}
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        request.META["casino.new_key"] = obj.issue()

    def response_add(self, request: HttpRequest, obj: ApiKey, post_url_continue: str | None = None) -> HttpResponse:
        """A page of its own, since a message would pass through a cookie or the session table."""
        context = self.admin_site.each_context(request) | {"title": str(obj), "key": request.META["casino.new_key"]}
        response = TemplateResponse(request, "partners/new_key.html", context)
        add_never_cache_headers(response)
        return response

    @admin.action(description="Revoke the selected keys", permissions=["add"])
    def revoke(self, request: HttpRequest, keys: QuerySet[ApiKey]) -> None:
        live = list(keys.filter(revoked_at=None))
        keys.filter(revoked_at=None).update(revoked_at=timezone.now())
        for key in live:
            self.log_change(request, key, "Revoked.")
        self.message_user(request, f"Keys revoked: {len(live)}.")
