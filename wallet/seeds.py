"""Changing a player's seeds, under the lock that their nonce is under."""

from core.refusals import Code, Refusal
from wallet.books import open_books
from wallet.models import Wallet


def with_seeds(player_id: int) -> Wallet:
    return Wallet.objects.select_related("seed_pair__previous").get(pk=player_id)


def change_seeds(player_id: int, client_seed: str, replaces: str | None) -> Wallet:
    """Reveal the pair in use and start the next. `replaces` names the pair meant, so a repeat changes nothing."""
    with open_books() as books:
        books.lock([player_id])
        wallet = with_seeds(player_id)
        pair = wallet.seed_pair
        if replaces in (None, pair.server_seed_hash):
            wallet.seed_pair, wallet.nonce = pair.retire(wallet.nonce, client_seed), 0
            wallet.save(update_fields=["seed_pair", "nonce"])
        elif not (pair.previous and pair.previous.server_seed_hash == replaces and pair.client_seed == client_seed):
            message = f"replaces must be the hash of the server seed in use, {pair.server_seed_hash}."
            raise Refusal(Code.ID_REUSED, message, "replaces")
        return wallet


def abandon_all_seeds() -> None:
    """For a restored database that nobody is serving. Even a next seed may have been played and revealed since."""
    for player_id in list(Wallet.objects.values_list("pk", flat=True)):
        wallet = with_seeds(player_id)
        wallet.seed_pair, wallet.nonce = wallet.seed_pair.abandon(wallet.nonce), 0
        wallet.save(update_fields=["seed_pair", "nonce"])
