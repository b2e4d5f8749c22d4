"""Letting players in, and keeping them out."""

import secrets
import uuid
from datetime import UTC, datetime

from django.db import transaction

from core.amounts import Amount
from core.phrases import Phrase
from core.refusals import Code, Refusal
from core.transactions import committing
from fairness.models import SeedPair
from partners.models import Change, Partner, Player, Token
from wallet.books import open_books
from wallet.erasure import check_not_barred_before_erasure
from wallet.models import Stack, Wallet
from wallet.transfers import transfer

GUEST_CURRENCY = "FUN"
GUEST_BALANCE = 1_000_000
RUN_OUT_BELOW = 10_000


@transaction.atomic
def admit(partner: Partner, external_id: str, currency: str, name: str = "") -> Player:
    """The partner's player, who is made at first sight. Other players see the name, never the id."""
    offered = list(partner.currencies.values_list("code", flat=True))
    if currency not in offered:
        raise Refusal(Code.INVALID_CURRENCY, f"currency must be one of yours: {', '.join(offered)}.", "currency")
    player, is_new = partner.players.get_or_create(
        external_id=external_id, defaults={"currency_id": currency, "name": name or _nickname("Player")}
    )
    if is_new:
        check_not_barred_before_erasure(partner, external_id)
        Wallet.objects.create(player=player, seed_pair=SeedPair.first())
    elif player.currency_id != currency:
        message = f"This player's currency is {player.currency_id}, and a player has only one."
        raise Refusal(Code.INVALID_CURRENCY, message, "currency")
    elif name and name != player.name:
        partner.players.filter(pk=player.pk, erased_at=None).update(name=name)
    return player


def admit_guest(name: str = "") -> str:
    """The token of a new house player."""
    house = Partner.objects.filter(is_house=True, guests_allowed=True).first()
    if house is None:
        raise Refusal(Code.GAME_DISABLED, Phrase("Guest play is switched off."))
    with committing():
        guest = admit(house, f"guest-{uuid.uuid4().hex}", GUEST_CURRENCY, name or _nickname("Guest"))
        transfer(guest, f"welcome-{uuid.uuid4().hex}", GUEST_BALANCE)
        return Token.of(guest).issue()


def top_up(player_id: int) -> Amount:
    """Bring a house player who has run out of play money back to what a guest starts with."""
    with open_books() as books:
        account = books.lock([player_id])[player_id]
        player = Player.objects.select_related("partner").get(pk=player_id)
        if not may_top_up(player.partner, account.currency):
            raise Refusal(Code.GAME_DISABLED, "Only the house's own players can top up, and only play money.")
        account.check_not_barred(books.now)
        if account.balance >= RUN_OUT_BELOW or Stack.open(player_id).exists():
            least = account.money.show(RUN_OUT_BELOW)
            message = Phrase("You can top up once you have less than %(least)s and no seat at a table.", least=least)
            raise Refusal(Code.INVALID_AMOUNT, message)
        return transfer(player, f"top-up-{uuid.uuid4().hex}", GUEST_BALANCE - account.balance)[0]


def may_top_up(partner: Partner, currency: str) -> bool:
    return partner.is_house and currency == GUEST_CURRENCY


def set_block(player: Player, *, blocked: bool, until: datetime | None) -> None:
    with open_books() as books:
        was = books.lock([player.pk])[player.pk]  # so that no bet which missed the block can commit after it
        Player.objects.filter(pk=player.pk).update(blocked=blocked, blocked_until=until)
        Change.note(player, block=(_block_in_words(was.blocked, was.blocked_until), _block_in_words(blocked, until)))


def _block_in_words(blocked: bool, until: datetime | None) -> str:
    if blocked and until:
        return f"Until {until.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    return "With no end" if blocked else "None"


@transaction.atomic
def sign_out(player: Player) -> None:
    player.tokens.all().delete()
    player.launches.all().delete()


def _nickname(role: str) -> str:
    return f"{role} {1000 + secrets.randbelow(9000)}"
