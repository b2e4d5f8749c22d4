"""Players, and the books. Nobody can change the books from here."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import truncatechars
from django.urls import reverse
from django.utils.html import format_html

from core.games import GAMES
from partners.admin.scoping import ScopedAdmin, labelled
from partners.models import ConfigVersion, Player
from wallet.models import Entry, Round
from wallet.players import set_block, sign_out

SUIT_SIGNS = dict(zip("DHSC", "♦♥♠♣", strict=True))


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, game.title) for key, game in GAMES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(game=self.value()) if self.value() else queryset


def money_column(name: str, description: str) -> Any:
    @admin.display(description=description)
    def column(self: object, row: Round | Entry) -> str:
        return row.player.currency.money.show(getattr(row, name))

    return column


@admin.register(Player)
class PlayerAdmin(ScopedAdmin):
    changeable = True
    list_display = ("name", "external_id", "partner", "balance", "blocked", "created_at")
    list_select_related = ("partner", "currency", "wallet")
    list_filter = ("blocked",)
    search_fields = ("external_id", "name")
    readonly_fields = ("partner", "external_id", "name", "balance", "books", "created_at")
    fields = (*readonly_fields, "blocked", "blocked_until")
    actions = ("revoke_tokens",)
    ordering = ("-id",)

    def balance(self, player: Player) -> str:
        return player.currency.money.show(player.wallet.balance)

    def books(self, player: Player) -> str:
        rounds, ledger = reverse("admin:wallet_round_changelist"), reverse("admin:wallet_entry_changelist")
        return format_html(
            '<a href="{1}?player={0}">Rounds</a>, <a href="{2}?player={0}">ledger</a>', player.pk, rounds, ledger
        )

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # To give an end to a block is to block, ticked or not.
        blocked = obj.blocked or ("blocked_until" in form.changed_data and obj.blocked_until is not None)
        set_block(obj, blocked=blocked, until=obj.blocked_until if blocked else None)

    @admin.action(description="Sign the selected players out", permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            sign_out(player)
            self.log_change(request, player, "Signed out.")
        self.message_user(request, f"Players signed out: {len(players)}.")


class BooksAdmin(ScopedAdmin):
    list_select_related = ("player__currency",)
    ordering = ("-id",)

    @admin.display(description="player")
    def who(self, row: Round | Entry) -> str:
        url = reverse("admin:partners_player_change", args=[row.player_id])
        return format_html('<a href="{}">{}</a> ({})', url, row.player.name, truncatechars(row.player.external_id, 16))

    @admin.display(description="game")
    def game_title(self, row: Round | Entry) -> str | None:
        return GAMES[row.game].title if row.game in GAMES else None


@admin.register(Round)
class RoundAdmin(BooksAdmin):
    list_display = ("time", "who", "game_title", "dealt", "staked", "paid")
    list_filter = (GameFilter,)
    search_fields = ("=id", "player__external_id__exact")
    search_help_text = "A round's id, or your id of a player."
    fields = ("id", "time", "partner", "who", "game_title", "dealt", "staked", "paid", "bets", "config", "seeds")

    staked = money_column("stake", "stake")
    paid = money_column("payout", "payout")

    @admin.display(description="cards")
    def dealt(self, played: Round) -> str:
        return " ".join(face.replace("T", "10") + SUIT_SIGNS[suit] for suit, face in map(tuple, played.cards.split()))

    def bets(self, played: Round) -> str:
        return labelled(GAMES[played.game].explain(played.cards.split(), played.detail, played.player.currency.money))

    def config(self, played: Round) -> str:
        version = ConfigVersion.objects.get(
            partner=played.partner_id,
            game=played.game,
            currency=played.player.currency_id,
            number=played.config_version,
        )
        url = reverse("admin:partners_configversion_change", args=[version.pk])
        return format_html('<a href="{}">Version {}</a>', url, version.number)

    def seeds(self, played: Round) -> str:
        pair = played.seed_pair
        return labelled(
            [
                ("Server seed", pair.revealed_seed or "Not yet revealed"),
                ("Its hash", pair.server_seed_hash),
                ("Client seed", pair.client_seed),
                ("Nonce", played.nonce),
            ]
        )


@admin.register(Entry)
class EntryAdmin(BooksAdmin):
    list_display = ("time", "who", "kind", "game_title", "moved", "left")
    list_filter = ("kind", GameFilter)
    search_fields = ("transfer__external_id__exact", "player__external_id__exact")
    search_help_text = "Your id of a deposit, a withdrawal or a player."
    fields = ("time", "partner", "who", "kind", "game_title", "moved", "left", "round", "transfer", "table_id")

    moved = money_column("amount", "amount")
    left = money_column("balance", "balance after")
