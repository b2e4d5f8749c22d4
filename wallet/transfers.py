"""Deposits, withdrawals and corrections."""

from django.utils import timezone

from core.amounts import Amount
from core.refusals import Code, Refusal
from partners.models import Player
from wallet.books import open_books
from wallet.erasure import fingerprint
from wallet.ledger import Clock
from wallet.models import Transfer


def transfer(
    player: Player, external_id: str, amount: int, *, reason: str = "", clock: Clock = timezone.now
) -> tuple[Amount, bool]:
    """Pay `amount` in, or out if it is negative, once. Gives the balance that it left, and whether it was new."""
    with open_books(clock) as books:
        account = books.lock([player.pk])[player.pk]
        orders = Transfer.objects.filter(external_id__in=[external_id, fingerprint(player.partner_id, external_id)])
        order, is_new = orders.get_or_create(
            partner_id=player.partner_id,
            defaults={"external_id": external_id, "player": player, "amount": amount, "reason": reason},
        )
        if is_new:
            if Player.objects.filter(pk=player.pk).exclude(erased_at=None).exists():
                raise Refusal(Code.NOT_FOUND, "This player has been erased.", "player")
            books.transfer(account, order)
            return account.balance, True
        if (order.player_id, order.amount) != (player.pk, amount):
            raise Refusal(Code.ID_REUSED, "This id belongs to a different deposit or withdrawal.", "id")
        return order.entries.get().balance, False
