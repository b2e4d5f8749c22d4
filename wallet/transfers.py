"""Deposits and withdrawals."""

from core.amounts import Amount
from core.refusals import Code, Refusal
from partners.models import Player
from wallet.books import open_books
from wallet.models import Transfer


def transfer(player: Player, external_id: str, amount: int) -> tuple[Amount, bool]:
    """Pay `amount` in, or out if it is negative, once. Gives the balance that it left, and whether it was new."""
    with open_books() as books:
        account = books.lock([player.pk])[player.pk]
        order, is_new = Transfer.objects.get_or_create(
            partner_id=player.partner_id, external_id=external_id, defaults={"player": player, "amount": amount}
        )
        if is_new:
            books.transfer(account, order)
            return account.balance, True
        if (order.player_id, order.amount) != (player.pk, amount):
            raise Refusal(Code.ID_REUSED, "This id belongs to a different deposit or withdrawal.", "id")
        return order.entries.get().balance, False
