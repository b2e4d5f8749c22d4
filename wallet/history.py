"""A player's rounds, as they may see them."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from core.games import GAMES
from wallet.models import Round

PAGE_SIZE = 50


def page_of_rounds(player_id: int, games: Iterable[str], before: UUID | None) -> tuple[list[Round], UUID | None]:
    """Newest first, with the cursor of the next page if there is one."""
    rounds = Round.objects.filter(player=player_id).order_by("-id")
    if before:
        rounds = rounds.filter(id__lt=before)
    # Game by game, so that one index serves every filter and a bet has one fewer to write.
    ids = [pk for game in games for pk in rounds.filter(game=game).values_list("id", flat=True)[: PAGE_SIZE + 1]]
    newest = sorted(ids, reverse=True)[:PAGE_SIZE]
    page = list(Round.objects.filter(id__in=newest).select_related("seed_pair").order_by("-id"))
    return page, newest[-1] if len(ids) > PAGE_SIZE else None


def describe(rounds: Iterable[Round]) -> list[dict[str, Any]]:
    described = [_describe(played) for played in rounds]
    for key, game in GAMES.items():
        game.annotate([played for played in described if played["game"] == key])
    return described


def _describe(played: Round) -> dict[str, Any]:
    pair = played.seed_pair
    described = {
        "id": played.id,
        "game": played.game,
        "time": played.time,
        "cards": played.cards.split(),
        "stake": played.stake,
        "payout": played.payout,
        **played.detail,
        "config_version": played.config_version,
        "nonce": played.nonce,
        "client_seed": pair.client_seed,
        "server_seed_hash": pair.server_seed_hash,
        "reveal_at": pair.revealed_at,
    }
    return described | {"server_seed": pair.revealed_seed} if pair.revealed_seed else described
