"""A deed is something that staff do to one row: a button on its page, a form to confirm, and a line in the log."""

import functools
from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from unfold.decorators import action

from core.refusals import Refusal
from core.transactions import committing
from partners.adminkit.markup import page_of
from partners.adminkit.scoping import ScopedAdmin


class DeedForm(forms.Form):
    def __init__(self, request: HttpRequest, row: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.row = row


class Secret(str):
    """What a deed gives in place of a message, to have it shown once."""


def show_once(model_admin: ScopedAdmin, request: HttpRequest, row: Any, title: str, secret: str) -> HttpResponse:
    """A page of its own, since a message would pass through a cookie or the session table."""
    context = {"title": title, "secret": secret, "back": page_of(row), "media": model_admin.media}
    return TemplateResponse(request, "partners/secret.html", model_admin.admin_site.each_context(request) | context)


def deed(
    title: str,
    warning: str,
    *,
    icon: str,
    form: type[DeedForm] = DeedForm,
    applies: Callable[[HttpRequest, Any], object] = lambda request, row: True,
) -> Callable[[Callable[..., str]], Any]:
    """The method gets the row and the form's values, and gives a message of what it did."""

    def decorate(method: Callable[..., str]) -> Any:
        @functools.wraps(method)
        def view(admin: ScopedAdmin, request: HttpRequest, object_id: str) -> HttpResponse:
            row = admin.get_object(request, object_id)
            if not applies(request, row):
                return redirect(page_of(row))
            if (asked := form(request, row)).is_valid():
                try:
                    with committing():
                        message = method(admin, row, **asked.cleaned_data)
                except Refusal as refusal:
                    asked.add_error(None, refusal.message)
                else:
                    if isinstance(message, Secret):
                        return show_once(admin, request, row, title, message)
                    admin.message_user(request, message)
                    return redirect(page_of(row))
            context = {"title": title, "warning": warning, "form": asked, "opts": admin.opts, "original": row}
            context |= {"brief": admin.in_brief(row), "media": admin.media, "back": page_of(row)}
            context |= admin.admin_site.each_context(request)
            return TemplateResponse(request, "partners/deed.html", context)

        button = action(view, description=title, url_path=method.__name__, icon=icon, permissions=["deed"])
        button.applies = applies  # type: ignore[attr-defined]
        return button

    return decorate
