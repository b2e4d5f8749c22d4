"""The admin site: who gets in, and what every page of it shares."""

import functools
from collections.abc import Callable
from typing import Any

from auditlog.context import set_extra_data
from csp.constants import SELF, UNSAFE_EVAL, UNSAFE_INLINE
from csp.decorators import csp_update
from django.contrib import admin
from django.contrib.auth import logout, user_login_failed
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import timezone, translation
from django.utils.decorators import method_decorator
from django.utils.text import capfirst
from django_otp import user_has_device
from unfold.sites import UnfoldAdminSite

from backoffice import two_factor, views
from partners.adminkit.scoping import ScopedAdmin, own_partner, rank
from partners.models import Change

SECTIONS = ("Reports", "Support", "Games", "Settings")

# The theme evaluates its own attributes and writes its colours inline. Players' pages allow neither.
for_the_theme = csp_update(
    {"script-src": [SELF, UNSAFE_EVAL], "style-src": [SELF, UNSAFE_INLINE], "img-src": [SELF, "data:"]}
)


class BackOffice(UnfoldAdminSite):
    login_form = two_factor.SignInForm
    login_template = "backoffice/sign_in.html"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """Libraries register admins of their own. Those know nothing of partners, and some show secrets."""
        if admin_class and issubclass(admin_class, ScopedAdmin):
            super().register(model_or_iterable, admin_class, **options)

    def has_permission(self, request: HttpRequest) -> bool:
        user: Any = request.user
        return bool(
            super().has_permission(request) and rank(request) and (user.is_verified() or not user_has_device(user))
        )

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @functools.wraps(view)
        def as_staff(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            zone = partner.zone if (partner := own_partner(request)) else None
            signature = {"actor": request.user, "actor_email": request.user.get_username()}
            with timezone.override(zone), translation.override("en"), set_extra_data(signature):
                try:
                    response = view(request, *args, **kwargs)
                except PermissionDenied:
                    response = views.page(request, "forbidden", "Not allowed", 403)
                return response.render() if hasattr(response, "render") else response

        return for_the_theme(super().admin_view(as_staff, cacheable))

    @method_decorator(for_the_theme)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().login(request, extra_context)

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return views.dashboard(request)

    def search(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return views.find(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        user: Any = request.user
        response = super().password_change(request, extra_context)
        if isinstance(response, HttpResponseRedirect):
            Change.note(user, password=("", "Changed"))
        elif "old_password" in response.context_data["form"].errors:  # type: ignore[attr-defined]
            user_login_failed.send(type(self), credentials={"username": user.username}, request=request)
            if getattr(request, "axes_locked_out", False):
                logout(request)
                return redirect("admin:login")
        return response

    def autocomplete_view(self, request: HttpRequest) -> Any:
        """No form uses it, and it would count a whole ledger."""
        raise Http404

    def extra_urls(self) -> list[URLPattern]:
        return [
            path("statement/", self.admin_view(views.statement), name="statement"),
            path("export/<name>.csv", self.admin_view(views.export), name="export"),
            path("two-factor/", self.admin_view(two_factor.set_up), name="two_factor"),
        ]


@for_the_theme
def locked_out(request: HttpRequest, *attempt: object) -> HttpResponse:
    return render(request, "backoffice/locked_out.html", status=429)


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    """From the registry, so that a new game's admin appears by itself."""
    links = [("Reports", "Dashboard", "monitoring", "index"), ("Reports", "Statement", "receipt_long", "statement")]
    for model, model_admin in sorted(admin.site._registry.items(), key=lambda item: str(item[0]._meta.verbose_name)):
        if isinstance(model_admin, ScopedAdmin) and model_admin.has_module_permission(request):
            title, name = capfirst(model._meta.verbose_name_plural), f"{model._meta.label_lower}.changelist"
            links.append(
                (model_admin.section, model_admin.title or str(title), model_admin.icon, name.replace(".", "_"))
            )
    groups = {
        section: [
            {"title": title, "icon": icon, "link": reverse(f"admin:{name}")}
            for its_section, title, icon, name in links
            if its_section == section
        ]
        for section in SECTIONS
    }
    return [{"title": section, "items": items} for section, items in groups.items()]
