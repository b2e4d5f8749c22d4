from typing import Any

from rest_framework import serializers

from core.odds import percent
from core.refusals import Code
from core.serializers import Money, Strict, Whole
from hilo.models import GameRecord, HiLoConfig
from hilo.play import BATCH_LIFE, Shown
from hilo.rules import FIRST_CARDS, Guess, chance

CHANCES = {card: {guess.name: percent(chance(card, guess), 2) for guess in Guess} for card in FIRST_CARDS}
GUESSES: dict[object, Guess] = {key: guess for guess in Guess for key in (guess.name, guess.value, str(guess.value))}


class GuessField(serializers.Field[tuple[Guess, bool], object, str, Any]):
    """The guess, and whether it came as a number."""

    def to_internal_value(self, data: object) -> tuple[Guess, bool]:
        key = data.strip().upper() if isinstance(data, str) else data
        if isinstance(key, bool | list | dict) or key not in GUESSES:
            raise serializers.ValidationError('Must be "HI" or "LO", or 1 for HI or 2 for LO.')
        return GUESSES[key], not isinstance(data, str)


class BetSerializer(Strict):
    batch_id = Whole()
    game_type = GuessField()
    bet_amount = Money(Code.INVALID_BET_AMOUNT, least=1)


def render_shown(shown: Shown) -> dict[str, Any]:
    batch = shown.batch
    return {
        "batch_id": batch.id,
        "first_card": batch.first_card,
        "odds": {guess.name: shown.table.on(batch.first_card, guess) for guess in Guess},
        "chances": CHANCES[batch.first_card],
        "expires_at": batch.ctime + BATCH_LIFE,
        "nonce": batch.nonce,
        "server_seed_hash": shown.server_seed_hash,
    }


def render_record(record: GameRecord) -> dict[str, Any]:
    return {
        "first_cards": record.first_card,
        "second_card": record.second_card,
        "second_cards": record.second_card,  # Clients exist for both spellings.
        "game_type": Guess[record.game_type] if record.by_number else record.game_type,
        "game_result": record.result_type,
        "bet_amount": record.bet_amount,
        "reward_amount": record.reward_amount,
        "balance": record.balance,
        "round_id": record.round_id,
    }


def render_config(config: HiLoConfig) -> dict[str, Any]:
    odds = {guess.name: config.table.row(guess) for guess in Guess}
    return {"active": config.active, "bet_min": config.bet_min, "bet_max": config.bet_max, "odds": odds}
