"""A browser keeps its token in a cookie, which opens pages and nothing else. A frame keeps it in a pass.

A page hands the token to its scripts, and they play through the public API like any other front end.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language

from core.games import GAMES
from core.refusals import Refusal
from core.translation import translate
from fairness.models import SeedPair
from pages.frames import PAGE_HEADER, Pass, is_framed
from partners.models import Partner
from partners.models.configs import config_models
from partners.models.credentials import HOUSE_TOKEN_IDLE
from wallet.accounts import Account, identify
from wallet.players import RUN_OUT_BELOW, may_top_up

TOKEN_COOKIE = "casino_token"  # noqa: S105
RETURN_COOKIE = "casino_return"


@dataclass(frozen=True)
class Visitor:
    token: str
    account: Account
    partner: Partner
    return_url: str

    def for_scripts(self) -> dict[str, object]:
        account = self.account
        return {
            "token": self.token,
            "currency": account.currency,
            "decimals": account.decimals,
            "balance": str(account.balance),
            "balanceIsElsewhere": account.is_seamless,
            "language": get_language(),
            "static": static(""),
            "returnUrl": self.return_url,
            "topUpBelow": str(RUN_OUT_BELOW if may_top_up(self.partner, account.currency) else 0),
            # The hash of a pair whose client seed the server chose, which the page must replace before a bet.
            "unchosenSeeds": account.server_seed_hash
            if SeedPair.unchosen().filter(pk=account.seed_pair_id).exists()
            else None,
        }


def token_of(request: HttpRequest) -> str:
    return Pass.of(request).token if is_framed(request) else request.COOKIES.get(TOKEN_COOKIE, "")


def visitor_of(request: HttpRequest) -> Visitor | None:
    if not (token := token_of(request)):
        return None
    try:
        account = identify(token)
    except Refusal:
        return None
    return Visitor(token, account, account.partner, _return_url(request))


def _return_url(request: HttpRequest) -> str:
    if is_framed(request):
        return Pass.of(request).return_url
    return request.get_signed_cookie(RETURN_COOKIE, default="", salt=token_of(request)) or ""


def remember(response: HttpResponse, token: str, return_url: str = "") -> HttpResponse:
    options: dict[str, Any] = {"max_age": HOUSE_TOKEN_IDLE, "httponly": True, "samesite": "Lax"}
    options["secure"] = settings.SESSION_COOKIE_SECURE
    response.set_cookie(TOKEN_COOKIE, token, **options)
    if return_url:
        response.set_signed_cookie(RETURN_COOKIE, return_url, salt=token, **options)
    return response


def show(
    request: HttpRequest, visitor: Visitor | None, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A page in the colours of the visitor's partner, or else of the house."""
    if is_framed(request) and visitor is None:  # The house's door has no place on a partner's site.
        return HttpResponse(status=401)
    brand = visitor.partner if visitor else Partner.objects.get(is_house=True)
    offered = [
        GAMES[key] for key, model in config_models().items() if not visitor or visitor.account.config(model).active
    ]
    common = {"visitor": visitor, "brand": brand, "games": GAMES.values(), "open_games": offered}
    response = render(request, template, common | {"framed": is_framed(request)} | context, status=status)
    response[PAGE_HEADER] = "1"
    add_never_cache_headers(response)
    return remember(response, visitor.token, visitor.return_url) if visitor else response


def sorry(request: HttpRequest, visitor: Visitor | None, refusal: Refusal, **context: Any) -> HttpResponse:
    context["message"] = translate(refusal.message)
    return show(request, visitor, "pages/message.html", context, refusal.code.status)


def door(request: HttpRequest) -> HttpResponse:
    context = {"next": request.get_full_path(), "lapsed": TOKEN_COOKIE in request.COOKIES}
    return show(request, None, "lobby/door.html", context | {"return_url": _return_url(request)})


def for_players(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Calls `view` with the visitor. Anyone who is not signed in gets the front door, which leads back here."""

    @functools.wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if visitor := visitor_of(request):
            try:
                return view(request, visitor, **arguments)
            except Refusal as refusal:
                return sorry(request, visitor, refusal)
        return door(request)

    return guarded
