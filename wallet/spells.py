"""How long a player has been playing, and to what end. A spell of play is over after half an hour with no round."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Sum

from core.amounts import Amount
from core.games import GAMES
from wallet.models import Round, first_round_id_at

REST = timedelta(minutes=30)
LONGEST = timedelta(hours=48)


@dataclass(frozen=True, slots=True)
class Spell:
    began_at: datetime | None = None
    seconds: int = 0
    rounds: int = 0
    staked: Amount = 0
    paid: Amount = 0

    @property
    def net(self) -> int:
        return self.paid - self.staked


def current_spell(player_id: int, now: datetime) -> Spell:
    rounds, began = Round.objects.filter(player=player_id), now
    # Back by half hours, each a look into the index, and not round by round.
    while now - began < LONGEST:
        near = rounds.filter(id__gte=first_round_id_at(began - REST)).order_by("id").values_list("time", flat=True)
        earliest = min((time for game in GAMES for time in near.filter(game=game)[:1]), default=began)
        if earliest >= began:
            break
        began = earliest
    if began == now:
        return Spell()
    played = rounds.filter(game__in=GAMES, id__gte=first_round_id_at(began))
    totals = played.aggregate(rounds=Count("*"), staked=Sum("stake"), paid=Sum("payout"))
    return Spell(began, int((now - began).total_seconds()), **totals)
