from uuid import UUID

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.dealing import commitment
from core import wire
from core.games import GAMES
from lobby.entrance import is_guest
from pages.visitors import Visitor, for_players, show, visitor_of
from partners.models import Partner
from partners.models.configs import config_models
from wallet import history as rounds
from wallet.bars import why_barred
from wallet.players import GUEST_CURRENCY, RUN_OUT_BELOW, may_top_up
from wallet.seeds import with_seeds


@for_players
def lobby(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    account = visitor.account
    context = {
        "barred": why_barred(account, timezone.now()),
        "run_out": may_top_up(visitor.partner, account.currency) and account.balance < RUN_OUT_BELOW,
        "is_guest": is_guest(visitor),
    }
    return show(request, visitor, "lobby/lobby.html", context)


def rules(request: HttpRequest, key: str) -> HttpResponse:
    if key not in GAMES:
        raise Http404
    if visitor := visitor_of(request):
        config = visitor.account.config(config_models()[key])
    else:
        house = Partner.objects.get(is_house=True)
        config = config_models()[key].current(house.pk, GUEST_CURRENCY, house.config_stamp)
    return show(request, visitor, "lobby/rules.html", {"game": GAMES[key], "config": config})


@for_players
def history(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    game = GAMES.get(request.GET.get("game", ""))
    try:
        before = UUID(request.GET["before"]) if "before" in request.GET else None
    except ValueError:
        raise Http404 from None
    page, cursor = rounds.page_of_rounds(visitor.account.player_id, [game.key] if game else GAMES, before)
    rows = [
        {
            "round": played,
            "game": GAMES[played.game],
            "cards": described["cards"],
            "net": played.payout - played.stake,
            "lines": GAMES[played.game].explain(described["cards"], played.detail, visitor.account.money),
            "json": wire.dumps(described).decode(),
        }
        for played, described in zip(page, rounds.describe(page), strict=True)
    ]
    return show(request, visitor, "lobby/history.html", {"rows": rows, "chosen": game, "cursor": cursor})


@for_players
def fairness(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    wallet = with_seeds(visitor.account.player_id)
    context = {"wallet": wallet, "next_hash": commitment(wallet.seed_pair.next_server_seed)}
    return show(request, visitor, "lobby/fairness.html", context)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show(request, visitor_of(request), "pages/message.html", {"message": _("There is no such page.")}, 404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """For whoever runs the casino: a player who uses its address never sees this."""
    message = "This request cannot be read."
    if isinstance(exception, DisallowedHost):
        message = f"This casino is at {settings.CASINO_URL}. To reach it by another name, set CASINO_URL."
    return HttpResponse(message, "text/plain", 400)
