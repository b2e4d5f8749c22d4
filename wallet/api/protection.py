"""The API of a player's limits, break and reminder."""

from datetime import datetime, time
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from core.api import reply
from core.refusals import Code, Refusal
from core.serializers import Money, Strict, Whole, Word
from partners.models import Player
from wallet import protection
from wallet.accounts import Account
from wallet.api.base import PlayerView
from wallet.limits import Measure, Period
from wallet.spells import current_spell


class LimitSerializer(Strict):
    measure = Word({measure.value: measure for measure in Measure})
    period = Word({period.value: period for period in Period})
    amount = Money(Code.INVALID_AMOUNT, allow_null=True)


class LimitsView(PlayerView):
    def get(self, request: Request) -> HttpResponse:
        return reply(_limits_of(self.account))

    def post(self, request: Request) -> HttpResponse:
        asked = LimitSerializer.read(self.body)
        wanted = {(asked["measure"], asked["period"]): asked["amount"]}
        return reply(_limits_of(protection.set_limits(self.account.player_id, wanted)))


def _limits_of(account: Account) -> dict[str, Any]:
    guards, zone = account.safeguards_at(timezone.now()), account.partner.zone
    limits = [
        {
            "measure": limit.measure,
            "period": limit.period,
            "amount": limit.amount,
            "left": guards.room_under(limit),
            "resets_at": datetime.combine(limit.period.next_first_day(limit.since), time(), zone),
            "pending": limit.pending,
        }
        for limit in guards.limits
    ]
    return {"results": limits}


class ExclusionSerializer(Strict):
    days = Whole(least=1, most=protection.MAX_BREAK_DAYS, default=None)
    permanent = serializers.BooleanField(default=False)


class ExclusionView(PlayerView):
    def get(self, request: Request) -> HttpResponse:
        until = self.account.excluded_until
        return reply({"until": until if until and until > timezone.now() else None})

    def post(self, request: Request) -> HttpResponse:
        asked = ExclusionSerializer.read(self.body)
        if bool(asked["days"]) == asked["permanent"]:  # It cannot be undone, so an empty body must not be enough.
            raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, 'Give either "days", or "permanent": true.', "days")
        return reply({"until": protection.exclude(self.account.player_id, asked["days"])})


class ReminderSerializer(Strict):
    every_minutes = Whole(most=protection.MAX_REMINDER_MINUTES)


class ReminderView(PlayerView):
    def get(self, request: Request) -> HttpResponse:
        spell = current_spell(self.account.player_id, timezone.now())
        figures = {name: getattr(spell, name) for name in ("began_at", "seconds", "rounds", "staked", "paid", "net")}
        return reply({"every_minutes": Player.objects.get(pk=self.account.player_id).reminder_minutes, **figures})

    def post(self, request: Request) -> HttpResponse:
        protection.set_reminder(self.account.player_id, ReminderSerializer.read(self.body)["every_minutes"])
        return self.get(request)
