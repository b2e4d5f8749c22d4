"""Proves that Hi-Lo's own tables say what the books do."""

from collections.abc import Iterator

from django.db.models import Case, F, OuterRef, Q, Subquery, Value, When
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Concat

from hilo.models import CardBatch, GameRecord, HiLoConfig, Status
from hilo.rules import Result
from wallet.audit import BALANCE_IS_ELSEWHERE, NONCE_STILL_TO_COME
from wallet.models import Entry, Round


def faults() -> Iterator[str]:
    # The reward, or else the bet. Ordered by id, a PostgreSQL with no statistics would walk the ledger for each record.
    last_entry = Entry.objects.filter(round=OuterRef("round")).order_by("-amount").values("balance")[:1]
    agrees = Q(
        player=F("round__player"),
        partner=F("round__partner"),
        game_type=KeyTextTransform("game_type", "round__detail"),
        bet_amount=F("round__stake"),
        reward_amount=F("round__payout"),
        result_type=Case(
            When(reward_amount=0, then=Result.LOSE.value),
            When(reward_amount=F("bet_amount"), then=Result.DRAW.value),
            default=Result.WIN.value,
        ),
        round__cards=Concat("first_card", Value(" "), "second_card"),
        hi_lo_batch__first_card=F("first_card"),
        hi_lo_batch__nonce=F("round__nonce"),
        hi_lo_batch__status=Status.USED,
    ) & (Q(balance=Subquery(last_entry)) | BALANCE_IS_ELSEWHERE)
    for record in GameRecord.objects.exclude(agrees)[:1]:
        yield f"{record}: it disagrees with round {record.round_id} or with its batch."
    for played in Round.objects.filter(game=HiLoConfig.game, hi_lo_record=None)[:1]:
        yield f"{played}: it has no Hi-Lo record."
    for batch in CardBatch.objects.filter(NONCE_STILL_TO_COME)[:1]:
        yield f"{batch}: its nonce would be used again."
