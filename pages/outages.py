"""What a page says when the database is away or full. It must not need the database to say it."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from core.refusals import Refusal
from core.transactions import OUTAGES, excuse
from core.translation import translate


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, (*OUTAGES, Refusal)):
            return None
        refusal = excuse(error)
        return HttpResponse(translate(refusal.message), "text/plain; charset=utf-8", refusal.code.status)
