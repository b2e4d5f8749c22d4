import threading
from collections.abc import Callable, Iterator
from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import content_disposition_header

from backoffice import exports
from backoffice.counting import count_slips
from backoffice.dashboard import dashboard as dashboard_of
from backoffice.periods import PeriodForm
from backoffice.reports import Line
from core.quoted import as_number
from partners.adminkit.markup import page_of
from partners.adminkit.paging import newest
from partners.adminkit.scoping import ScopedAdmin

MAX_QUOTED = 300
MAX_FOUND = 20  # for each thing that a search could mean
# An export keeps one of the few threads that serve pages for as long as it takes to download.
EXPORTING = threading.BoundedSemaphore(2)


def page(request: HttpRequest, name: str, title: str, status: int = 200, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title}
    return TemplateResponse(request, f"backoffice/{name}.html", context, status=status)


def dashboard(request: HttpRequest) -> HttpResponse:
    return _report(request, "Dashboard", lambda form: dashboard_of(form.period, form.today))


def statement(request: HttpRequest) -> HttpResponse:
    def figures(form: PeriodForm) -> dict[str, Any]:
        days = list(form.period.statement())
        return {"lines": [("All these days", Line.spanning(days)), *((line.day, line) for line in reversed(days))]}

    return _report(request, "Statement", figures)


def _report(request: HttpRequest, title: str, figures: Callable[[PeriodForm], dict[str, Any]]) -> HttpResponse:
    form = PeriodForm(request)
    if not form.is_valid():
        return page(request, "report", title, 400, form=form)
    behind = not count_slips(form.whose)
    return page(request, title.lower(), title, form=form, behind=behind, currency=form.period.currency, **figures(form))


def export(request: HttpRequest, name: str) -> HttpResponseBase:
    if name not in exports.EXPORTS:
        raise Http404
    form = PeriodForm(request)
    if not form.is_valid():
        return page(request, "report", "Export", 400, form=form)
    if not count_slips(form.whose) and name == "statement":
        return page(request, "report", "Export", 503, form=form, behind=True)
    period = form.period
    lines = _in_turn(exports.as_csv(exports.EXPORTS[name](period)))
    if not next(lines, None):
        form.add_error(None, "Other exports are being downloaded. Try again when they are done.")
        return page(request, "report", "Export", 429, form=form)
    disposition = content_disposition_header(True, f"{name}-{period.currency}-{period.first}-to-{period.last}.csv")
    return StreamingHttpResponse(lines, "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})


def _in_turn(lines: Iterator[str]) -> Iterator[Any]:
    """First gives True, if there is a turn to be had. The turn ends when the response is closed."""
    if EXPORTING.acquire(blocking=False):
        try:
            yield True
            yield from lines
        finally:
            EXPORTING.release()


def find(request: HttpRequest) -> HttpResponse:
    """Asks every admin what it knows by this id, and goes straight to it if that is one thing. Then it tries names."""
    quoted = request.GET.get("q", "").replace("\0", "").strip()[:MAX_QUOTED]
    found = _ask_every_admin(request, lambda model_admin: model_admin.known_as(request, quoted)) if quoted else []
    if len(found) == 1:
        return redirect(found[0][1])
    if quoted and not found:
        found = _ask_every_admin(request, lambda model_admin: model_admin.named_like(request, quoted))
    return page(request, "found", "Find", quoted=quoted, found=found, is_number=bool(as_number(quoted)))


def _ask_every_admin(request: HttpRequest, ask: Callable[[ScopedAdmin], list[Any]]) -> list[tuple[Any, str, str]]:
    found = []
    for model_admin in admin.site._registry.values():
        if isinstance(model_admin, ScopedAdmin) and model_admin.has_view_permission(request):
            ids = [pk for meaning in ask(model_admin) for pk in newest([meaning], MAX_FOUND)]
            rows = model_admin.get_queryset(request).filter(pk__in=ids)
            found += [(row, page_of(row), model_admin.in_brief(row)) for row in rows.order_by("-pk")]
    return found
