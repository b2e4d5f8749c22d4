"""The ways in and out: as a guest, by a partner's link, or by name and password."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from core.refusals import Refusal
from lobby.forms import ClaimForm, GuestForm, SignInForm
from lobby.models import Login
from pages import frames
from pages.visitors import TOKEN_COOKIE, Visitor, for_players, remember, show, sorry, token_of, visitor_of
from partners.models import Launch, Partner, Token
from partners.models.credentials import digest_of
from wallet.players import admit_guest


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    if visitor_of(request):  # A second press, or a page from the back button, must not replace a balance.
        return _onwards(request)
    form = GuestForm(request.POST)
    try:
        return remember(_onwards(request), admit_guest(form.cleaned_data["name"] if form.is_valid() else ""))
    except Refusal as refusal:
        return sorry(request, None, refusal)


@require_GET
def launch(request: HttpRequest) -> HttpResponse:
    # Over plain HTTP a browser does not say whether it asks for a frame, and then the shell finds out.
    may_be_framed = request.headers.get("Sec-Fetch-Dest") != "document"
    found = Launch.redeem(request.GET.get("code", ""))
    if found is None:
        message = _("This link has been used, or is more than five minutes old. Open the game again from your casino.")
        if may_be_framed and (partner := _named_partner(request)) and partner.origins:
            return frames.spent(partner, message)
        return show(request, visitor_of(request), "pages/message.html", {"message": message}, 410)
    partner, token, path = found.player.partner, Token.of(found.player).issue(), reverse(found.game or "lobby")
    if not (may_be_framed and partner.origins):
        return remember(redirect(path), token, found.return_url)
    response = frames.launched(partner, frames.Pass(token, found.return_url), path)
    return response if "Sec-Fetch-Dest" in request.headers else remember(response, token, found.return_url)


def _named_partner(request: HttpRequest) -> Partner | None:
    """A spent code is gone, so the link itself names the partner whose sites may be told of that."""
    try:
        return Partner.objects.filter(pk=int(request.GET.get("partner", ""))).first()
    except ValueError:
        return None


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST or None)
    if player := form.player():
        return remember(_onwards(request), Token.of(player).issue())
    return show(request, visitor_of(request), "lobby/sign_in.html", {"form": form})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    Token.objects.filter(digest=digest_of(token_of(request))).delete()
    response = redirect("lobby")
    response.delete_cookie(TOKEN_COOKIE)
    return response


@for_players
def account(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    form = ClaimForm(request.POST or None) if is_guest(visitor) else None
    if form is not None and form.save(visitor.account.player_id):
        return redirect("account")
    return show(request, visitor, "lobby/account.html", {"form": form})


def is_guest(visitor: Visitor) -> bool:
    return visitor.partner.is_house and not Login.objects.filter(player=visitor.account.player_id).exists()


def _onwards(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    return redirect(wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "lobby")
