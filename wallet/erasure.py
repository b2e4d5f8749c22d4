"""Forgetting a person. Their rounds and entries stay, under a number that no longer leads to anyone."""

import uuid

from django.db import models
from django.utils import timezone

from core import bulk
from core.refusals import Code, Refusal
from partners.models import Partner, Player
from partners.models.credentials import digest_of
from wallet.bars import check_not_barred
from wallet.books import open_books
from wallet.models import Debit, Stack, Transfer

ERASED = "Erased"


def fingerprint(partner_id: int, external_id: str) -> str:
    """Enough to know an id again, and no way to read it."""
    return digest_of(f"{partner_id}:{external_id}")


def erase(player_id: int) -> None:
    with open_books() as books:
        account = books.lock([player_id])[player_id]
        player = Player.objects.select_related("currency").get(pk=player_id)
        if player.erased_at:
            return
        if Stack.open(player_id).exists():
            raise Refusal(Code.INVALID_AMOUNT, "This player has chips at a table. Block them, and wait for the hand.")
        unclosed = [Debit.State.SENT, Debit.State.OWED, Debit.State.HELD]
        if Debit.objects.filter(player=player, state__in=unclosed).exists():
            raise Refusal(
                Code.INVALID_AMOUNT, "Your wallet is still owed a call about this player, which needs their id."
            )
        if account.booked and not player.currency.play_money:
            held = account.money.show(account.booked)
            raise Refusal(Code.INVALID_AMOUNT, f"This player still has {held}. Withdraw it first.")
        Player.objects.filter(pk=player_id).update(
            name=ERASED,
            external_id=f"erased-{uuid.uuid4().hex}",
            erased_at=books.now,
            barred_as=fingerprint(player.partner_id, player.external_id) if account.is_barred(books.now) else "",
        )
        orders = list(Transfer.objects.filter(player=player, debit=None))
        for order in orders:  # Its id must stay used, or a late repeat would be paid again.
            order.external_id, order.reason = fingerprint(order.partner_id, order.external_id), order.reason and ERASED
        bulk.write([bulk.updating(Transfer, ("external_id", "reason"), orders)])
        for link in Player._meta.related_objects:  # What would go with a player is theirs alone: tokens, a login.
            if link.on_delete is models.CASCADE:
                link.related_model._base_manager.filter(**{link.field.name: player}).delete()  # type: ignore[union-attr]


def check_not_barred_before_erasure(partner: Partner, external_id: str) -> None:
    for erased in Player.objects.filter(barred_as=fingerprint(partner.pk, external_id)):
        check_not_barred(erased, timezone.now())
