"""The filters of the books' lists. They only record a choice, from which a list then makes its lanes."""

from datetime import date, timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from core.games import GAMES
from core.quoted import as_number
from partners.adminkit.scoping import partners_of
from partners.models import Player
from wallet.lanes import Span
from wallet.models import Kind

YEARS = range(2000, 3000)


class Choice(admin.SimpleListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset

    @classmethod
    def among(cls, request: HttpRequest, everything: list[Any]) -> list[Any]:
        """The one that was chosen, or else all."""
        chosen = request.GET.get(cls.parameter_name or "")
        return [each for each in everything if not chosen or str(each) == chosen]


class GameChoice(Choice):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, game.title) for key, game in GAMES.items()]


class KindChoice(Choice):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return Kind.choices


class PartnerChoice(Choice):
    title = parameter_name = "partner"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(partner.pk), partner.name) for partner in partners_of(request)]

    def has_output(self) -> bool:
        return len(self.lookup_choices) > 1


class PlayerChoice(Choice):
    title = parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        chosen = Player.objects.filter(pk__in=as_number(self.value() or ""), partner__in=partners_of(request))
        return [(str(player.pk), player.name) for player in chosen]


class DayChoice(Choice):
    title = parameter_name = "day"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        week = {timezone.localdate() - timedelta(back) for back in range(7)}
        days = week | ({span.start.date()} if (span := self.span(request)) else set())
        return [(str(day), f"{day:%a %-d %b %Y}") for day in sorted(days, reverse=True)]

    @staticmethod
    def span(request: HttpRequest) -> Span | None:
        if not (chosen := request.GET.get("day")):
            return None
        try:
            day = date.fromisoformat(chosen)
        except ValueError:
            raise IncorrectLookupParameters from None
        if day.year not in YEARS:
            raise IncorrectLookupParameters
        return Span.of_days(day, day, timezone.get_current_timezone())
