"""Proves the books. Each check streams its rows, so memory does not grow with the ledger."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.models import Exists, F, OuterRef, Q

from cards.dealing import Seeds, commitment
from core.games import GAMES, HouseGame
from core.transactions import snapshot
from fairness.models import SeedPair
from partners.models import ConfigVersion
from wallet.models import Debit, Entry, Kind, Round, Stack, Transfer, Wallet

UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
# True of a row that holds a nonce which its player's wallet has yet to give out.
NONCE_STILL_TO_COME = Q(seed_pair=F("player__wallet__seed_pair"), nonce__gte=F("player__wallet__nonce"))
# True of a row whose player's balance is not the ledger's, so that nothing here can prove it.
BALANCE_IS_ELSEWHERE = ~Q(partner__wallet_url="")


def check_there_are_books() -> None:
    if Wallet._meta.db_table not in connection.introspection.table_names():
        raise CommandError("There is no casino here. Check CASINO_HOME and DATABASE_URL.")


def first_fault() -> str | None:
    """Names the first broken row, if there is one."""
    with snapshot():
        checks = [_balances(), _transfers(), _debits(), _seeds(), _rounds(), *(game.audit() for game in GAMES.values())]
        return next(chain(*checks), None)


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
    its_transfer = Transfer.objects.filter(pk=OuterRef("transfer"))
    for stray in Entry.objects.filter(~Exists(its_transfer), transfer__isnull=False)[:1]:
        yield f"{stray}: its transfer is missing."


def _debits() -> Iterator[str]:
    """What a partner's wallet was asked and told is what the ledger took in and paid out."""
    for wallet in Wallet.objects.exclude(player__partner__wallet_url="").exclude(balance=0)[:1]:
        yield f"Player {wallet.pk}: the balance should rest at 0, since their partner keeps their money."
    for stray in Transfer.objects.filter(BALANCE_IS_ELSEWHERE, debit=None)[:1]:
        yield f"Transfer {stray.pk}: it has no call to its partner's wallet."
    columns = ("pk", "amount", "state", "closing", "closing_amount", "due_at", "transfers__amount")
    for pk, group in groupby(Debit.objects.order_by("pk").values_list(*columns).iterator(), itemgetter(0)):
        (_, amount, state, closing, paid, due_at, _), *_ = rows = list(group)
        played = state == Debit.State.AT_TABLE or closing == Debit.Closing.CREDIT
        if sorted(row[-1] for row in rows if row[-1]) != ([*([-paid] if paid else []), amount] if played else []):
            yield f"Debit {pk}: its transfers are not what its wallet was told."
        if (state in (Debit.State.SENT, Debit.State.OWED)) != bool(due_at):
            yield f"Debit {pk}: it is {state}, and {'is' if due_at else 'is not'} due to be sent."
    seated = Stack.objects.filter(player=OuterRef("player"), table_id=OuterRef("table_id"), closed_at=None)
    for stranded in Debit.objects.filter(~Exists(seated), state=Debit.State.AT_TABLE)[:1]:
        yield f"{stranded}: it is open, but its player has left the table."


def _seeds() -> Iterator[str]:
    for pair, seed, promised in SeedPair.objects.values_list("pk", "server_seed", "server_seed_hash").iterator():
        if commitment(seed) != promised:
            yield f"Seed pair {pair}: the server seed is not the one that was committed."


def _rounds() -> Iterator[str]:
    """Every round has exactly its entries, and one against the house follows from its seeds and its config."""
    configs = {
        (version.partner_id, version.game, version.currency_id, version.number): version.terms
        for version in ConfigVersion.objects.iterator()
    }
    rows = Round.objects.order_by("pk", "entries__id").values_list(
        *("pk", "game", "player", "cards", "stake", "payout", "detail", "nonce", "config_version", "partner"),
        *("player__partner", "player__currency", "seed_pair__server_seed", "seed_pair__client_seed"),
        *("entries__player", "entries__kind", "entries__amount"),
        named=True,
    )
    for pk, group in groupby(rows.iterator(), itemgetter(0)):
        played, *_ = joined = list(group)
        terms = configs.get((played.player__partner, played.game, played.player__currency, played.config_version))
        try:
            fault = _round_fault(played, terms, [row[-3:] for row in joined if row[-1]])
        except UNREADABLE:
            fault = "its bets cannot be read"
        if fault:
            yield f"Round {pk}: {fault}."
    for stray in Entry.objects.exclude(round=None).filter(round__game__isnull=True)[:1]:
        yield f"{stray}: its round is missing."
    for early in Round.objects.filter(NONCE_STILL_TO_COME)[:1]:
        yield f"{early}: its nonce would be used again."


def _round_fault(played: Any, terms: dict[str, Any] | None, entries: list[tuple[Any, ...]]) -> str | None:
    game, due = GAMES.get(played.game), []
    if game is None or terms is None or played.partner != played.player__partner:
        return "it names no config of its player's partner"
    if isinstance(game, HouseGame):
        cards = game.deal(Seeds(played.seed_pair__server_seed, played.seed_pair__client_seed, played.nonce))
        if " ".join(cards) != played.cards:
            return "its cards do not follow from its seeds"
        if not game.offered(terms, cards, played.detail):
            return "its odds are not those of its config"
        if game.settle(cards, played.detail) != (played.stake, played.payout):
            return "its stake and payout do not follow from its bets, cards and odds"
        moved = (Kind.BET, -played.stake), (Kind.REWARD, played.payout)
        due = [(played.player, kind, amount) for kind, amount in moved if amount]
    return None if entries == due else "its entries are not its stake and its payout"
