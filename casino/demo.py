"""Play by made-up players, through the same moves as anyone's. Only the clock is not real."""

import uuid
from collections.abc import Mapping
from datetime import datetime, timedelta
from random import Random
from typing import Any
from uuid import UUID

from baccarat import play as baccarat
from baccarat.rules.bets import Spot
from core.transactions import committing
from hilo import play as hilo
from hilo.rules import Guess, chance
from partners.models import Partner, Player
from teenpatti import play as teenpatti
from teenpatti.models import Table
from teenpatti.rules import bots
from teenpatti.rules.table import Phase
from teenpatti.rules.view import view
from teenpatti.saving import LOCKED_TABLES
from teenpatti.tasks import lock_seated, wake
from wallet.books import open_books
from wallet.models import Wallet
from wallet.moves import Move
from wallet.players import admit
from wallet.transfers import transfer

CURRENCY, FUN = "FUN", 1000
PLAYERS = 60
STAKES = (1, 1, 2, 2, 5, 5, 10, 25)
MOST_ROUNDS = 60
BANKROLL = 2500 * FUN  # enough for the unluckiest sitting
LONGEST_SITTING = timedelta(hours=1)


class Demo:
    def __init__(self, partner: Partner, start: datetime, luck: Random) -> None:
        self._partner, self._luck, self._now = partner, luck, start
        self._players = [admit(partner, f"demo-{number}", CURRENCY) for number in range(1, PLAYERS + 1)]
        partner.players.update(created_at=start)

    def play_until(self, end: datetime) -> None:
        """Evenings and weekends are busier."""
        while (
            start := self._now + timedelta(minutes=self._luck.expovariate(1 / self._lull()))
        ) < end - LONGEST_SITTING:
            self._now = start
            with committing():  # All at once, or a running server would take these old deadlines for its own.
                self._sitting(self._luck.sample(self._players, self._luck.randint(3, 6)))

    def _lull(self) -> float:
        local = self._now.astimezone(self._partner.zone)
        return (90 if local.hour >= 16 else 220) * (0.6 if local.weekday() >= 5 else 1)

    def _sitting(self, players: list[Player]) -> None:
        for player in players:
            if (balance := Wallet.objects.get(pk=player.pk).balance) < BANKROLL:
                self._transfer(player, BANKROLL + 500 * FUN - balance // (100 * FUN) * 100 * FUN)
        stakes = {player.pk: self._luck.choice(STAKES) * FUN for player in players}
        self._luck.choice([self._hilo, self._hilo, self._baccarat, self._baccarat, self._teenpatti])(stakes)
        if self._luck.random() < 0.3:
            self._transfer(players[0], -Wallet.objects.get(pk=players[0].pk).balance // 2)

    def _hilo(self, stakes: dict[int, int]) -> None:
        for _ in range(self._luck.randint(10, MOST_ROUNDS)):
            shown = self._play(dict.fromkeys(stakes, hilo.ShowCard()))
            self._play({player: _likelier(shown[player], stake) for player, stake in stakes.items()})

    def _baccarat(self, stakes: dict[int, int]) -> None:
        for _ in range(self._luck.randint(10, MOST_ROUNDS)):
            bets = {player: {self._luck.choice([Spot.PLAYER, Spot.BANKER]): stake} for player, stake in stakes.items()}
            for spots in bets.values():
                if self._luck.random() < 0.2:
                    spots[self._luck.choice([Spot.TIE, Spot.DRAGON7, Spot.PANDA])] = FUN
            self._play({player: baccarat.Bet(spots) for player, spots in bets.items()})

    def _teenpatti(self, stakes: dict[int, int]) -> None:
        table = self._luck.choice(Table.objects.filter(partner=self._partner, boot=FUN)).pk
        self._play(dict.fromkeys(stakes, teenpatti.Join(table, 200 * FUN)), table)
        stop = self._now + timedelta(minutes=self._luck.randint(4, 12))
        while (state := Table.objects.get(pk=table).state).phase is Phase.BETTING or (
            self._now < stop and state.is_ready
        ):
            if state.hand and state.hand.to_act is not None:
                player = state.taken[state.hand.to_act].player
                action, amount = bots.decide(view(state, player), self._luck)
                self._play({player: teenpatti.Act(table, action, state.turn, amount)}, table)
            else:
                with open_books(lambda: self._now) as books:
                    locked = LOCKED_TABLES.fetch([table])[table]
                    wake(books, locked, lock_seated(books, [locked]))
        self._play(dict.fromkeys(stakes, teenpatti.Leave(table)), table)

    def _play(self, moves: Mapping[int, Move[Any]], table: UUID | None = None) -> dict[int, Any]:
        self._now += timedelta(seconds=self._luck.uniform(2, 9))
        with open_books(lambda: self._now) as books:
            books.prefetch([(LOCKED_TABLES, table)] if table else [])
            accounts = books.lock(moves)
            books.prefetch(need for player, move in moves.items() for need in move.needs(accounts[player]))
            return {player: move.play(books, accounts[player]) for player, move in moves.items()}

    def _transfer(self, player: Player, amount: int) -> None:
        transfer(player, uuid.uuid4().hex, amount, clock=lambda: self._now)


def _likelier(shown: hilo.Shown, stake: int) -> hilo.Bet:
    return hilo.Bet(shown.batch.id, max(Guess, key=lambda guess: chance(shown.batch.first_card, guess)), stake)
