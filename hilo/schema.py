"""Hi-Lo in the OpenAPI file. Its examples are dealt by the rules and written by the real renderers."""

from dataclasses import replace
from itertools import count
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension

from cards.dealing import commitment
from core.contract import NOW, ROUND_ID, SEEDS, STAKE_REFUSALS, Endpoint, Reply
from core.refusals import Code
from core.shapes import CARD, COUNT, FLAG, HASH, ODDS, TEXT, TIME, UNITS, UUID, Shape, about, list_of, record, words
from hilo import api, rules
from hilo.models import CardBatch, GameRecord, HiLoConfig
from hilo.play import Shown
from hilo.rules import Guess, Result
from hilo.serializers import BetSerializer, GuessField, render_config, render_record, render_shown

GUESS_NAME = words(guess.name for guess in Guess)
GUESS = {"title": "HiLoGuess", "oneOf": [GUESS_NAME, {"type": "integer", "enum": [guess.value for guess in Guess]}]}


class GuessShape(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = GuessField

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> Shape:
        return dict(GUESS)


def _by_guess(title: str, shape: Shape) -> Shape:
    return record(title, **{guess.name: shape for guess in Guess})


SHOWN = record(
    "HiLoCard",
    batch_id=COUNT,
    first_card=CARD,
    odds=_by_guess("HiLoOdds", ODDS),
    chances=_by_guess("HiLoChances", about(TEXT, "Of a win, such as `78.43%`.")),
    expires_at=TIME,
    nonce=COUNT,
    server_seed_hash=HASH,
)
PLAYED = record(
    "HiLoResult",
    first_cards=CARD,
    second_card=CARD,
    second_cards=about(CARD, "The same as `second_card`."),
    game_type=GUESS,
    game_result={"type": "integer", "enum": [result.value for result in Result], "description": "Win, loss, draw."},
    bet_amount=UNITS,
    reward_amount=about(UNITS, "What came back, stake included, in the currency's smallest unit."),
    balance=UNITS,
    round_id=UUID,
)
CONFIG = record(
    "HiLoConfig",
    active=FLAG,
    bet_min=UNITS,
    bet_max=UNITS,
    odds=_by_guess("HiLoOddsTable", about(list_of(ODDS), "For a first card of 2 to Q.")),
)

_STAKE, _BALANCE = 10_000, 1_000_000
_CONFIG = HiLoConfig(odds=list(rules.STANDARD_ODDS))


def _played(result: Result) -> GameRecord:
    deals = (rules.deal(replace(SEEDS, nonce=nonce)) for nonce in count())
    first, second = next(cards for cards in deals if rules.judge(*cards, Guess.HI) is result)
    reward = rules.reward(_STAKE, _CONFIG.table.on(first, Guess.HI), result)
    return GameRecord(
        round_id=ROUND_ID,
        first_card=first,
        second_card=second,
        game_type=Guess.HI.name,
        by_number=False,
        bet_amount=_STAKE,
        result_type=result,
        reward_amount=reward,
        balance=_BALANCE - _STAKE + reward,
    )


_WIN = _played(Result.WIN)
_SHOWN = Shown(CardBatch(id=1, first_card=_WIN.first_card, nonce=0, ctime=NOW), _CONFIG.table, commitment(SEEDS.server))

ROUND_FIELDS = {"game_type": GUESS_NAME, "bet_amount": UNITS, "odds": ODDS}
ROUND_EXAMPLE = {
    "cards": [_WIN.first_card, _WIN.second_card],
    "stake": _STAKE,
    "payout": _WIN.reward_amount,
    "game_type": _WIN.game_type,
    "bet_amount": _STAKE,
    "odds": _CONFIG.table.on(_WIN.first_card, Guess.HI),
}

ENDPOINTS = [
    Endpoint(
        view=api.GenView,
        method="POST",
        name="show_card",
        tag="Hi-Lo",
        summary="Show a card",
        description="Free. The card can be bet on for ten minutes, at the odds shown.",
        replies=[Reply(SHOWN, {"A card": render_shown(_SHOWN)})],
        refusals=[Code.GAME_DISABLED, Code.PLAYER_BLOCKED, Code.PLAYER_LIMIT_REACHED],
    ),
    Endpoint(
        view=api.BetView,
        method="POST",
        name="bet",
        tag="Hi-Lo",
        summary="Bet that the next card is higher or lower",
        description="`batch_id` is that of the card shown. `game_type` is `HI` or `LO`, or 1 or 2, and comes back as "
        "it was sent. Ace is low, and the same face returns the stake. The same bet again gets its first reply.",
        body=BetSerializer,
        example={"batch_id": 1, "game_type": "HI", "bet_amount": _STAKE},
        replies=[Reply(PLAYED, {result.name.capitalize(): render_record(_played(result)) for result in Result})],
        refusals=[*STAKE_REFUSALS, Code.NOT_FOUND, Code.BATCH_USED, Code.BATCH_EXPIRED],
    ),
    Endpoint(
        view=api.ConfigView,
        method="GET",
        name="get_hi_lo_config",
        tag="Hi-Lo",
        summary="The limits and odds",
        replies=[Reply(CONFIG, {"The defaults for play money": render_config(_CONFIG)})],
    ),
]
