from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from django.db.models import F, Q, Value
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Concat

from cards.dealing import Seeds
from cards.deck import Card
from core.amounts import Amount, Denomination
from core.games import HouseGame, Timer
from core.odds import at_odds
from core.phrases import Phrase
from hilo import rules
from hilo.models import GameRecord, Status
from hilo.tasks import expire_stale_batches
from wallet.models import Round


class HiLo(HouseGame):
    key = "hilo"
    title = Phrase("Hi-Lo")
    blurb = Phrase("Is the next card higher or lower?")
    timers = (Timer(expire_stale_batches, every_seconds=5, task="hilo.tasks.expire_stale_batches"),)

    def deal(self, seeds: Seeds) -> Sequence[Card]:
        return rules.deal(seeds)

    def settle(self, cards: Sequence[Card], detail: dict[str, Any]) -> tuple[Amount, Amount]:
        stake, result = detail["bet_amount"], rules.judge(cards[0], cards[1], rules.Guess[detail["game_type"]])
        return stake, rules.reward(stake, Decimal(detail["odds"]), result)

    def explain(self, cards: Sequence[Card], detail: dict[str, Any], money: Denomination) -> list[tuple[str, str]]:
        guess = Phrase("Higher") if rules.Guess[detail["game_type"]] is rules.Guess.HI else Phrase("Lower")
        return [(guess, at_odds(money.show(detail["bet_amount"]), detail["odds"]))]

    def audit(self) -> Iterator[str]:
        agrees = Q(
            player=F("round__player"),
            bet_amount=F("round__stake"),
            reward_amount=F("round__payout"),
            round__cards=Concat("first_card", Value(" "), "second_card"),
            game_type=KeyTextTransform("game_type", "round__detail"),
            hi_lo_batch__nonce=F("round__nonce"),
            hi_lo_batch__status=Status.USED,
        )
        for record in GameRecord.objects.exclude(agrees)[:1]:
            yield f"{record}: it disagrees with round {record.round_id} or with its batch."
        for played in Round.objects.filter(game=self.key, hi_lo_record=None)[:1]:
            yield f"{played}: it has no Hi-Lo record."
