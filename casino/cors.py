"""Calls to the API from another site's pages.

CORS alone only hides a reply, and a preflight does not say whose token will follow. So the call itself is checked
against the partner that it would act for, before its view runs.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import cast
from urllib.parse import SplitResult

from corsheaders.middleware import CorsMiddleware
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse

from core.api import bearer, refuse
from core.refusals import Refusal
from core.threads import in_pool
from core.transactions import excuse
from partners.models import Partner
from partners.models.credentials import digest_of
from partners.origins import allows, anyone_allows, not_listed

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]


class _Readable(CorsMiddleware):
    """Answers a preflight, and lets the page read a reply. Only a listed origin is brought here."""

    def origin_found_in_white_lists(self, origin: str, url: SplitResult) -> bool:
        return True


async def answer(request: HttpRequest, handler: Handler) -> HttpResponse:
    origin = request.META["HTTP_ORIGIN"]
    try:
        known, allowed = await in_pool(_standing, request, origin)
    except Exception as error:
        return refuse(request, excuse(error))

    async def turn_away(request: HttpRequest) -> HttpResponse:
        return refuse(request, not_listed(origin))

    if not known:
        return await turn_away(request)
    return await cast(Awaitable[HttpResponse], _Readable(handler if allowed else turn_away)(request))


def _standing(request: HttpRequest, origin: str) -> tuple[bool, bool]:
    """Whether any partner lists the origin, and whether all do that the request acts for."""
    verdicts = [allows(partner, origin) for partner in _acts_for(request)]
    return any(verdicts) or anyone_allows(origin), all(verdicts)


def _acts_for(request: HttpRequest) -> list[Partner]:
    """A secret that is nobody's is left for the view to refuse."""
    partners: list[Partner] = []
    secrets = []
    if request.path.removesuffix("/") == "/api/guests" and request.method == "POST":
        partners += Partner.objects.filter(is_house=True)
    with suppress(Refusal):
        secrets.append(bearer(request))
    with suppress(TooManyFieldsSent):
        secrets += request.GET.getlist("game_session_id")
    if digests := [digest_of(secret) for secret in secrets]:
        holder = "keys" if request.path.startswith("/api/partner/") else "players__tokens"
        partners += Partner.objects.filter(**{f"{holder}__digest__in": digests})
    return partners
