from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from core.quoted import as_uuid
from partners.admin.configs import ConfigAdmin, ConfigForm
from partners.adminkit.deeds import deed
from partners.adminkit.markup import labelled, link, list_of, page_of
from partners.adminkit.scoping import ScopedAdmin
from partners.models import Change, Player
from teenpatti import closing
from teenpatti.models import Table, TeenPattiConfig
from teenpatti.rules.ranking import Variant
from wallet.models import Round


class TeenPattiConfigForm(ConfigForm):
    variants = forms.MultipleChoiceField(
        choices=[(variant.value, variant.label) for variant in Variant], widget=UnfoldAdminCheckboxSelectMultipleWidget
    )


@admin.register(TeenPattiConfig)
class TeenPattiConfigAdmin(ConfigAdmin):
    form = TeenPattiConfigForm
    list_display = ("__str__", "status", "limits", "rake_percent", "version", "mtime")


@admin.register(Table)
class TableAdmin(ScopedAdmin):
    section, icon = "Support", "table_restaurant"
    list_display = ("game", "partner", "people", "status", "active_at")
    list_select_related = ("partner", "currency")
    list_filter = ("private", "closed")
    ordering = ("-seated", "-active_at")
    fields = ("game", "status", "chips", "hands", "active_at", "id")
    actions_detail = ("close",)

    def known_as(self, request: HttpRequest, quoted: str) -> list[QuerySet[Any]]:
        return [self.get_queryset(request).filter(pk__in=as_uuid(quoted))]

    def in_brief(self, table: Table) -> str:
        return f"{self.game(table)}, with {self.people(table)} seats taken"

    def game(self, table: Table) -> str:
        return f"{table.variant_label}, boot {table.currency.money.show(table.boot)}"

    def status(self, table: Table) -> str:
        return "Closed" if table.closed else "Private" if table.private else "Public"

    def people(self, table: Table) -> str:
        return f"{table.seated} of {table.seats}"

    @admin.display(description="seated")
    def chips(self, table: Table) -> str:
        state, show = table.state, table.currency.money.show
        players = Player.objects.in_bulk([seat.player for seat in state.people.values()])
        return labelled(
            (link(page_of(players[seat.player]), players[seat.player].name), show(state.chips(number)))
            for number, seat in state.people.items()
        )

    def hands(self, table: Table) -> str:
        return link(list_of(Round, q=table.pk), f"The latest of {table.state.hands_dealt}")

    @deed(
        "Close table",
        "A hand in play is called off and its bets go back. Everyone's chips return to their balance. "
        "Nobody can sit here again, and a public table is replaced by a new one.",
        icon="door_front",
        applies=lambda request, table: not table.closed,
    )
    def close(self, table: Table) -> str:
        closing.close(table.pk)
        Change.note(table, status=("Open", "Closed"))
        return "The table is closed, and all chips are back."
