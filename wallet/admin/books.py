"""Rounds and the ledger. Nobody can change them from here."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.db.models.lookups import Exact, In
from django.http import HttpRequest
from django.template.defaultfilters import truncatechars

from core.games import GAMES
from core.quoted import as_hash, as_number, as_uuid, spellings
from fairness.models import SeedPair
from partners.adminkit.markup import cards, joined, labelled, link, list_of, page_of
from partners.adminkit.paging import CURSOR, EndlessAdmin
from partners.adminkit.scoping import is_superuser, partners_of
from partners.models import ConfigVersion
from wallet.admin.filters import DayChoice, GameChoice, KindChoice, PartnerChoice, PlayerChoice
from wallet.admin.players import players_named, players_with_id
from wallet.lanes import ENTRY_ORDER, ROUND_ORDER, entries_in, rounds_in
from wallet.models import Entry, Kind, Round, Transfer


def money_column(name: str, description: str) -> Any:
    @admin.display(description=description)
    def column(self: object, row: Round | Entry) -> str:
        return row.player.currency.money.show(getattr(row, name))

    return column


def _wants_everything(request: HttpRequest) -> bool:
    return is_superuser(request) and request.GET.keys() <= {CURSOR}


class BooksAdmin(EndlessAdmin):
    section = "Support"
    list_select_related = ("player__currency", "partner")
    search_fields = ("id",)

    def belonging_to(self, rows: QuerySet[Any], partner_id: int) -> QuerySet[Any]:
        """A sum, so that no planner reads all of a partner's index to find one player's rows."""
        return rows.filter(Exact(F("partner") + 0, partner_id))

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [PartnerChoice, PlayerChoice, *self.list_filter, DayChoice]

    def lanes(self, request: HttpRequest, rows: QuerySet[Any], quoted: str) -> list[QuerySet[Any]]:
        if _wants_everything(request):
            return [rows]
        partners = PartnerChoice.among(request, list(partners_of(request).values_list("pk", flat=True)))
        if quoted:
            players = [pk for found in players_with_id(request, quoted) for pk in found.values_list("pk", flat=True)]
            wanted = [*self.known_as(request, quoted), *self.belonging_with(rows, quoted)]
            ids = [pk for found in wanted for pk in found.values_list("pk", flat=True)]
            if not (players or ids):
                players = list(players_named(request, quoted).values_list("pk", flat=True))
            owners = [*(rows.filter(player=player) for player in players), rows.filter(pk__in=ids)]
            owners = [found.filter(In(F("partner") + 0, partners)) for found in owners]
        elif "player" in request.GET:
            owners = [rows.filter(player=player) for player in as_number(request.GET["player"])]
        else:
            owners = [self.model.objects.filter(partner=partner) for partner in partners]
        return [lane for owned in owners for lane in self.split(request, owned)]

    def belonging_with(self, rows: QuerySet[Any], quoted: str) -> list[QuerySet[Any]]:
        """What a search of the list shows besides the rows that have this id."""
        return []

    def split(self, request: HttpRequest, rows: QuerySet[Any]) -> list[QuerySet[Any]]:
        """One partner's or one player's rows, as lanes."""
        return [rows]

    @admin.display(description="player")
    def who(self, row: Round | Entry) -> str:
        return link(page_of(row.player), f"{row.player.name} ({truncatechars(row.player.external_id, 16)})")

    @admin.display(description="game")
    def game_title(self, row: Round | Entry) -> str | None:
        return GAMES[row.game].title if row.game in GAMES else None


@admin.register(Round)
class RoundAdmin(BooksAdmin):
    icon = "playing_cards"
    order = ROUND_ORDER
    list_display = ("time", "partner", "who", "game_title", "dealt", "staked", "paid")
    list_filter = (GameChoice,)
    search_help_text = "The id of a round, hand or player, or a name"

    staked = money_column("stake", "stake")
    paid = money_column("payout", "payout")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        at_table = ["replay"] if GAMES[obj.game].has_replays else ["entries"]
        return ["time", "who", "game_title", "dealt", "bets", "staked", "paid", *at_table, "config", "seeds", "id"]

    def split(self, request: HttpRequest, rows: QuerySet[Round]) -> list[QuerySet[Round]]:
        return rounds_in(rows, DayChoice.span(request), GameChoice.among(request, list(GAMES)))

    def known_as(self, request: HttpRequest, quoted: str) -> list[QuerySet[Round]]:
        ids = [*as_uuid(quoted), *(pk for game in GAMES.values() for pk in game.rounds_known_as(quoted))]
        rounds, pairs = self.get_queryset(request), SeedPair.objects.filter(server_seed_hash__in=as_hash(quoted))
        for pair in pairs:
            ids += Round.objects.filter(seed_pair=pair).order_by("-nonce").values_list("pk", flat=True)[:1000]
        return [rounds.filter(pk__in=ids)]

    def in_brief(self, played: Round) -> str:
        return f"{self.game_title(played)}: {played.player.name} staked {self.staked(played)} for {self.paid(played)}"

    @admin.display(description="cards")
    def dealt(self, played: Round) -> str | None:
        return cards(played.cards.split()) or None

    @admin.display(description="bets and odds")
    def bets(self, played: Round) -> str:
        return labelled(GAMES[played.game].explain(played.cards.split(), played.detail, played.player.currency.money))

    @admin.display(description="ledger entries")
    def entries(self, played: Round) -> str:
        show = played.player.currency.money.show
        return labelled(
            (link(page_of(entry), entry.get_kind_display()), show(entry.amount), f"left {show(entry.balance)}")
            for entry in played.entries.order_by("pk")
        )

    def replay(self, played: Round) -> str:
        return GAMES[played.game].replay(played.detail, played.player.currency.money)

    def config(self, played: Round) -> str:
        version = ConfigVersion.objects.get(
            partner=played.partner_id,
            game=played.game,
            currency=played.player.currency_id,
            number=played.config_version,
        )
        return link(page_of(version), f"Version {version.number}")

    def seeds(self, played: Round) -> str:
        pair = played.seed_pair
        return labelled(
            [
                ("Server seed", pair.revealed_seed or "Not yet revealed"),
                ("Its hash", pair.server_seed_hash),
                ("Client seed", pair.client_seed or "None was sent"),
                ("Nonce", played.nonce),
            ]
        )


@admin.register(Entry)
class EntryAdmin(BooksAdmin):
    icon = "menu_book"
    list_display = ("time", "partner", "who", "kind", "game_title", "moved", "left")
    list_filter = (KindChoice,)
    search_help_text = "The id of a transfer, round or player, or a name"
    fields = ("time", "who", "kind", "game_title", "moved", "left", "cause")

    moved = money_column("amount", "amount")
    left = money_column("balance", "balance after")

    def order_of(self, request: HttpRequest) -> Sequence[str]:
        """One player's entries go by id, which is the order of their balances whatever the servers' clocks say."""
        by_id = "player" in request.GET or request.GET.get("q", "").strip() or _wants_everything(request)
        return ("pk",) if by_id else ENTRY_ORDER

    def belonging_with(self, rows: QuerySet[Entry], quoted: str) -> list[QuerySet[Entry]]:
        return [rows.filter(round__in=as_uuid(quoted))]

    def split(self, request: HttpRequest, rows: QuerySet[Entry]) -> list[QuerySet[Entry]]:
        return entries_in(rows, DayChoice.span(request), KindChoice.among(request, Kind.values))

    def known_as(self, request: HttpRequest, quoted: str) -> list[QuerySet[Entry]]:
        partners = list(partners_of(request).values_list("pk", flat=True))
        orders = Transfer.objects.filter(partner__in=partners, external_id__in=spellings(quoted))
        return [self.get_queryset(request).filter(transfer=order) for order in orders]

    def in_brief(self, entry: Entry) -> str:
        return f"{entry.get_kind_display()} of {self.moved(entry)} for {entry.player.name}"

    def cause(self, entry: Entry) -> str:
        if entry.round:
            return link(page_of(entry.round), entry.round)
        if entry.transfer:
            return joined(filter(None, [entry.transfer.reason, entry.transfer.external_id]))
        return link(list_of(Round, q=entry.table_id), f"Table {entry.table_id}")
