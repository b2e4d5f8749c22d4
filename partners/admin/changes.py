"""The change log, in words."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from core.quoted import as_number
from partners.admin.configs import settings_in_words
from partners.adminkit.markup import labelled, link
from partners.adminkit.paging import EndlessAdmin
from partners.models import Change, GameConfig
from partners.models.configs import config_models


class SubjectFilter(admin.SimpleListFilter):
    title = parameter_name = "subject"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("games", "Odds and game settings"), ("others", "Everything else")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Change]) -> QuerySet[Change]:
        configs = ContentType.objects.get_for_models(*config_models().values()).values()
        choose = {"games": queryset.filter, "others": queryset.exclude}.get(self.value() or "")
        return choose(content_type__in=configs) if choose else queryset


@admin.register(Change)
class ChangeAdmin(EndlessAdmin):
    section, icon = "Reports", "history"
    list_display = ("when", "who", "partner", "what", "before_and_after")
    list_display_links = None
    list_select_related = ("actor", "partner", "content_type")
    list_filter = (SubjectFilter,)
    fields = ("when", "who", "what", "before_and_after")
    linked_by = ("content_type", "object_pk")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        hidden = [model for model, its in self.admin_site._registry.items() if not its.has_view_permission(request)]
        return (
            super().get_queryset(request).exclude(content_type__in=ContentType.objects.get_for_models(*hidden).values())
        )

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return super().lookup_allowed(lookup, value, request) and (lookup != "content_type" or bool(as_number(value)))

    def when(self, change: Change) -> object:
        return change.timestamp

    def who(self, change: Change) -> str:
        """The name that they had then."""
        return str(change.actor_email or "The API or a command")

    def what(self, change: Change) -> str:
        name = f"admin:{change.content_type.app_label}_{change.content_type.model}_change"
        return link(reverse(name, args=[change.object_pk]), change.object_repr)

    def before_and_after(self, change: Change) -> str:
        if change.action == Change.Action.CREATE:
            return "Created"
        lines = [
            (label, format_html("<del>{}</del> → <ins>{}</ins>", before or "-", after or "-"))
            for label, before, after in _differences(change)
        ]
        return labelled(lines) if lines else "Saved with no change"


def _differences(change: Change) -> Iterator[tuple[str, str, str]]:
    model: Any = change.content_type.model_class()
    changes: dict[str, Any] = change.changes or {}
    if issubclass(model, GameConfig):
        versions = model._default_manager.get(pk=change.object_pk).versions().select_related("partner", "currency")
        before, after = (_terms_in_words(versions.get(number=number).config()) for number in changes["version"])
        yield from ((label, before[label], after[label]) for label in after if before[label] != after[label])
        return
    labels = {field.name: field.verbose_name for field in model._meta.concrete_fields}
    for name, (was, now) in changes.items():
        yield str(capfirst(labels.get(name, name.replace("_", " ")))), _value_in_words(was), _value_in_words(now)


def _terms_in_words(config: GameConfig) -> dict[str, str]:
    odds = {wager.name: f"{wager.odds} to 1 ({wager.return_percent})" for wager in config.wagers()}
    return settings_in_words(config) | odds


def _value_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
