"""Proves the books. Each check streams its rows, so memory does not grow with the ledger."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import F, Q

from cards.dealing import Seeds, commitment
from core.games import GAMES, HouseGame
from core.transactions import snapshot
from fairness.models import SeedPair
from wallet.models import Entry, Kind, Round, Transfer, Wallet

UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def first_fault() -> str | None:
    """Names the first broken row, if there is one."""
    with snapshot():
        checks = [_balances(), _transfers(), _seeds(), _rounds(), *(game.audit() for game in GAMES.values())]
        for check in checks:
            for fault in check:
                return fault
    return None


def _balances() -> Iterator[str]:
    """Every balance is the sum of its entries, and so is the balance that each entry holds."""
    columns = ("pk", "balance", "player__entries__id", "player__entries__amount", "player__entries__balance")
    rows = Wallet.objects.order_by("pk", "player__entries__id").values_list(*columns).iterator()
    for (player, balance), entries in groupby(rows, itemgetter(0, 1)):
        total = 0
        for *_, entry, amount, balance_after in entries:
            total += amount or 0
            if entry and balance_after != total:
                yield f"Entry {entry}: it holds a balance of {balance_after}, but the entries add up to {total}."
        if balance != total:
            yield f"Player {player}: the balance is {balance}, but the entries add up to {total}."
    strays = Entry.objects.filter(~Q(partner=F("player__partner")) | Q(player__wallet=None))
    for entry in strays.values_list("pk", flat=True)[:1]:
        yield f"Entry {entry}: it is not in the books of its player's partner."


def _transfers() -> Iterator[str]:
    columns = ("pk", "player", "amount", "entries__player", "entries__amount")
    for transfer, player, amount, *entry in Transfer.objects.values_list(*columns).iterator():
        if entry != [player, amount]:
            yield f"Transfer {transfer}: it has no entry of {amount} for player {player}."
    for stray in Entry.objects.exclude(transfer=None).exclude(transfer__in=Transfer.objects.all())[:1]:
        yield f"{stray}: its transfer is missing."


def _seeds() -> Iterator[str]:
    for pair, seed, promised in SeedPair.objects.values_list("pk", "server_seed", "server_seed_hash").iterator():
        if commitment(seed) != promised:
            yield f"Seed pair {pair}: the server seed is not the one that was committed."


def _rounds() -> Iterator[str]:
    """Every round has exactly its entries, and one against the house follows from its seeds."""
    rows = Round.objects.order_by("pk", "entries__id").values_list(
        *("pk", "game", "player", "cards", "stake", "payout", "detail"),
        *("seed_pair__server_seed", "seed_pair__client_seed", "nonce"),
        *("entries__player", "entries__kind", "entries__amount"),
    )
    for pk, group in groupby(rows.iterator(), itemgetter(0)):
        joined = list(group)
        _, key, player, cards, stake, payout, detail, server_seed, client_seed, nonce, *_ = joined[0]
        game, due = GAMES.get(key), []
        if game is None:
            yield f"Round {pk}: its game is not installed."
        elif isinstance(game, HouseGame):
            due = [(player, kind, amount) for kind, amount in ((Kind.BET, -stake), (Kind.REWARD, payout)) if amount]
            dealt = game.deal(Seeds(server_seed, client_seed, nonce))
            if " ".join(dealt) != cards:
                yield f"Round {pk}: its cards do not follow from its seeds."
            try:
                if game.settle(dealt, detail) != (stake, payout):
                    yield f"Round {pk}: its stake and payout do not follow from its bets, cards and odds."
            except UNREADABLE:
                yield f"Round {pk}: its bets cannot be read."
        if [row[-3:] for row in joined if row[-1]] != due:
            yield f"Round {pk}: its entries are not its stake and its payout."
    for stray in Entry.objects.exclude(round=None).filter(round__game__isnull=True)[:1]:
        yield f"{stray}: its round is missing."
