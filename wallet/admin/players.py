"""Finding a player, and what support can do for one."""

import secrets
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import localize
from django.utils.html import format_html
from unfold import widgets

from core.quoted import as_number, plain, spellings
from partners.adminkit.deeds import DeedForm, deed
from partners.adminkit.fields import AmountField
from partners.adminkit.markup import joined, labelled, link, list_of
from partners.adminkit.paging import EndlessAdmin, newest
from partners.adminkit.scoping import partners_of
from partners.models import Change, Player
from wallet.bars import FOREVER, is_blocked, is_excluded
from wallet.erasure import erase
from wallet.limits import Safeguards
from wallet.models import Entry, Round, Stack
from wallet.players import set_block, sign_out
from wallet.transfers import transfer

MAX_REASON = 500
MAX_NAMESAKES = 20


def _players_of(request: HttpRequest) -> QuerySet[Player]:
    return Player.objects.filter(partner__in=list(partners_of(request).values_list("pk", flat=True)))


def _namesakes(players: QuerySet[Player], name: Q) -> QuerySet[Player]:
    return players.filter(pk__in=list(newest([players.filter(name)], MAX_NAMESAKES)))


def players_with_id(request: HttpRequest, quoted: str) -> list[QuerySet[Player]]:
    """Someone who never chose a name is called Player 1234 or Guest 1234, and may quote just the number."""
    players = _players_of(request)
    return [
        players.filter(external_id__in=spellings(quoted)),
        players.filter(pk__in=as_number(quoted, "account")),
        *(_namesakes(players, Q(name__endswith=f" {number}")) for number in as_number(quoted)),
    ]


def players_named(request: HttpRequest, quoted: str) -> QuerySet[Player]:
    return _namesakes(_players_of(request), Q(name__iexact=plain(quoted)))


class BarFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("blocked", "Blocked"), ("excluded", "On a break, or self-excluded")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        now = timezone.now()
        blocked = Q(blocked=True) & (Q(blocked_until=None) | Q(blocked_until__gt=now))
        return queryset.filter({"blocked": blocked, "excluded": Q(excluded_until__gt=now)}.get(self.value() or "", Q()))


class BlockForm(DeedForm):
    until = forms.DateTimeField(
        required=False,
        input_formats=["%Y-%m-%d %H:%M"],  # and ISO 8601, but not 01/02/2030
        widget=widgets.UnfoldAdminTextInputWidget({"type": "datetime-local"}),
        help_text="Leave empty for no end.",
    )

    def clean_until(self) -> datetime | None:
        until: datetime | None = self.cleaned_data["until"]
        if until and not timezone.now() < until < FOREVER:
            raise forms.ValidationError("It must be in the future.")
        return until


class CorrectionForm(DeedForm):
    # It becomes the transfer's id, so a form that is sent twice is paid once.
    ticket = forms.RegexField(r"\A[0-9a-f]{32}\Z", widget=forms.HiddenInput, initial=lambda: secrets.token_hex(16))
    sign = forms.TypedChoiceField(
        label="Direction",
        choices=[("", "Choose"), (1, "Add to the balance"), (-1, "Take from the balance")],
        coerce=int,
        widget=widgets.UnfoldAdminSelectWidget,
    )
    reason = forms.CharField(max_length=MAX_REASON, widget=widgets.UnfoldAdminTextInputWidget)

    def __init__(self, request: HttpRequest, row: Player) -> None:
        super().__init__(request, row)
        money = row.currency.money
        now = f"The balance is {money.show(row.wallet.balance)}."
        self.fields["amount"] = AmountField(money, label=f"Amount ({money.code})", help_text=now)
        self.order_fields(["sign", "amount", "reason"])

    def clean_amount(self) -> int:
        if not self.cleaned_data["amount"]:
            raise forms.ValidationError("It must be more than 0.")
        return int(self.cleaned_data["amount"])


def _is_present(request: HttpRequest, player: Player) -> bool:
    return not player.erased_at


@admin.register(Player)
class PlayerAdmin(EndlessAdmin):
    section, icon = "Support", "person"
    list_display = ("name", "external_id", "partner", "balance", "status", "created_at")
    list_select_related = ("partner", "currency", "wallet")
    list_filter = (BarFilter,)
    search_fields = ("external_id",)
    search_help_text = "An id or a name"
    fields = ("name", "external_id", "partner", "status", "balance", "at_tables", "limits", "books", "created_at")
    actions_detail: Any = ("block", "unblock", "correct", "sign_out", "erase")

    def known_as(self, request: HttpRequest, quoted: str) -> list[QuerySet[Player]]:
        return players_with_id(request, quoted)

    def named_like(self, request: HttpRequest, quoted: str) -> list[QuerySet[Player]]:
        text = plain(quoted)
        return [self.get_queryset(request).filter(Q(name__icontains=text) | Q(external_id__icontains=text))] * bool(
            text
        )

    def in_brief(self, player: Player) -> str:
        return f"{player.name} ({player.external_id}), with {self.balance(player)}"

    def balance(self, player: Player) -> str:
        if player.partner.wallet_url:
            return f"{player.currency.money.show(player.wallet.elsewhere)} in your wallet, when last seen"
        return player.currency.money.show(player.wallet.balance)

    def at_tables(self, player: Player) -> str | None:
        bought = Stack.at_tables(player.pk)
        return f"Bought in for {player.currency.money.show(bought)}" if bought else None

    def status(self, player: Player) -> str:
        now, bars = timezone.now(), ["Erased"] if player.erased_at else []
        if is_excluded(player, now):
            bars.append(f"Self-excluded {_until(player.excluded_until)}")
        if is_blocked(player, now):
            bars.append(f"Blocked {_until(player.blocked_until)}")
        return format_html('<span class="alarm">{}</span>', "; ".join(bars)) if bars else "May play"

    @admin.display(description="their own limits")
    def limits(self, player: Player) -> str:
        guards = Safeguards.read(player.wallet.safeguards, timezone.localtime(timezone=player.partner.zone))
        show = player.currency.money.show
        return labelled(
            (
                limit.title,
                show(limit.amount),
                f"{show(guards.room_under(limit))} left",
                f"Loosens on {localize(timezone.localtime(limit.pending.at))}" if limit.pending else "",
            )
            for limit in guards.limits
        )

    def books(self, player: Player) -> str:
        return joined(
            [link(list_of(Round, player=player.pk), "Rounds"), link(list_of(Entry, player=player.pk), "Ledger")]
        )

    @deed(
        "Block",
        "All their play stops at once. They can still leave a table and withdraw.",
        icon="block",
        form=BlockForm,
        applies=_is_present,
    )
    def block(self, player: Player, until: datetime | None) -> str:
        set_block(player, blocked=True, until=until)
        return f"{player} is blocked."

    @deed(
        "Unblock",
        "This lifts the block. A break that the player chose still holds.",
        icon="lock_open",
        applies=lambda request, player: player.blocked,
    )
    def unblock(self, player: Player) -> str:
        set_block(player, blocked=False, until=None)
        return f"{player} is no longer blocked."

    @deed(
        "Correct balance",
        "This adds an entry to the ledger, with your reason. It can be undone only by another.",
        icon="exposure",
        form=CorrectionForm,
        applies=lambda request, player: not (player.erased_at or player.partner.wallet_url),
    )
    def correct(self, player: Player, ticket: str, sign: int, amount: int, reason: str) -> str:
        balance, is_new = transfer(player, f"correction-{ticket}", sign * amount, reason=reason)
        show = player.currency.money.show
        if is_new:  # The reason stays with the entry, where erasure finds it.
            Change.note(player, balance=(show(balance - sign * amount), show(balance)))
        return f"The correction left a balance of {show(balance)}."

    @deed("Sign out", "Every token of theirs is revoked, on every device.", icon="logout", applies=_is_present)
    def sign_out(self, player: Player) -> str:
        sign_out(player)
        Change.note(player, tokens=("", "Revoked"))
        return f"{player} is signed out."

    @deed(
        "Erase",
        "Their name, your ids of them and of their transfers, and the reasons for corrections are removed for good. "
        "Their rounds and entries stay, under the account's number. A block or an exclusion still holds for their id, "
        "but their limits do not.",
        icon="person_remove",
        applies=_is_present,
    )
    def erase(self, player: Player) -> str:
        erase(player.pk)
        Change.note(player, name_and_ids=("", "Erased"))
        return f"{player} is erased."


def _until(end: datetime | None) -> str:
    return "with no end" if end in (None, FOREVER) else f"until {localize(timezone.localtime(end))}"
