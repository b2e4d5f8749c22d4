"""What the dashboard shows. Each figure goes to the page as text; a chart's numbers only place its marks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from typing import Any, TypeAlias

from backoffice.models import ALL_GAMES
from backoffice.reports import ENOUGH_ROUNDS, Period, Play
from core.games import GAMES, house_games
from core.odds import percent

Totals: TypeAlias = dict[date, dict[str, Counter[str]]]


def dashboard(period: Period, today: date) -> dict[str, Any]:
    totals, money, days = period.totals(), period.currency.money, period.days
    plays = {key: Play.of(totals[day][key] for day in days) for key in GAMES}
    unit = 10**money.decimals

    def by_game(title: str, figure: Callable[[Counter[str]], int], show: Callable[[int], str], scale: int = 1) -> Any:
        series = [
            _series(game.title, [figure(totals[day][key]) for day in days], show, scale) for key, game in GAMES.items()
        ]
        return {"title": title, "kind": "stacked", "series": series}

    players = {**{key: game.title for key, game in GAMES.items()}, ALL_GAMES: "Any game"}
    charts = [
        by_game(f"Gross gaming revenue ({money.code})", lambda total: Play.of([total]).revenue, money.show, unit),
        by_game(f"Turnover ({money.code})", lambda total: total["staked"], money.show, unit),
        by_game("Rounds", lambda total: total["rounds"], _count),
        {
            "title": "Active players",
            "kind": "lines",
            "series": [
                _series(title, [totals[day][key]["players"] for day in days], _count) for key, title in players.items()
            ],
        },
        *(_returns_chart(key, days, totals) for key in house_games() if plays[key].staked),
    ]
    return {
        "whole": Play.of(figures for day in days for figures in totals[day].values()),
        "most_players": max(totals[day][ALL_GAMES]["players"] for day in days),
        "games": [(GAMES[key], play, _returns(play) if key in house_games() else None) for key, play in plays.items()],
        "charts": charts,
        "labels": [f"{day:%-d %b}" for day in days],
        "days": [
            (
                day,
                Play.of(totals[day].values()),
                totals[day][ALL_GAMES]["players"],
                [Play.of([totals[day][key]]) for key in GAMES],
            )
            for day in reversed(days)
        ],
        "lately": _lately(period, today),
    }


def _lately(period: Period, today: date) -> list[tuple[Any, Play, Play]]:
    """Yesterday and today, with a row for each currency."""
    yesterday, rows = today - timedelta(1), []
    for currency in period.partner.currencies.all():
        totals = replace(period, currency=currency, first=yesterday, last=today).totals()
        rows.append((currency, Play.of(totals[yesterday].values()), Play.of(totals[today].values())))
    return rows


def _returns(play: Play) -> dict[str, object] | None:
    if not play.staked:
        return None
    verdict = "Beyond luck: look into it" if play.is_beyond_luck else "Within luck"
    return {
        "actual": percent(play.actual_return, 2),
        "theoretical": f"{percent(play.theoretical_return, 2)} ± {percent(play.luck, 2)}",
        "verdict": verdict if play.rounds >= ENOUGH_ROUNDS else "Too few rounds to say",
        "alarm": play.is_beyond_luck,
    }


def _returns_chart(key: str, days: list[date], totals: Totals) -> dict[str, Any]:
    so_far, plays = Counter[str](), []
    for day in days:
        so_far.update(totals[day][key])
        plays.append(Play.of([so_far]))
    lines: dict[str, Callable[[Play], Fraction]] = {
        "Actual": lambda play: play.actual_return,
        "Theoretical": lambda play: play.theoretical_return,
        "Luck reaches up to": lambda play: play.theoretical_return + play.luck,
        "Luck reaches down to": lambda play: max(Fraction(), play.theoretical_return - play.luck),
    }
    series = [
        _series(
            name,
            [line(play) if play.staked else None for play in plays],
            lambda share: percent(share, 2),
            Fraction(1, 100),
        )
        for name, line in lines.items()
    ]
    return {"title": f"{GAMES[key].title}: return to player so far (%)", "kind": "band", "series": series}


def _series(name: str, values: list[Any], show: Callable[[Any], str], scale: int | Fraction = 1) -> dict[str, Any]:
    marks = [None if value is None else float(value / scale) for value in values]
    return {"name": name, "marks": marks, "texts": [None if value is None else show(value) for value in values]}


def _count(number: int) -> str:
    return f"{number:,}"
