"""The moves of Baccarat: a single bet, and the start, the steps and the end of an autobet."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from baccarat.models import Autobet, BaccaratConfig
from baccarat.rules.autobet import Plan, Run, Settled, StopReason
from baccarat.rules.bets import Stakes
from baccarat.rules.coup import deal
from cards.dealing import Dealer
from core.amounts import Amount
from core.bulk import Lookup
from core.phrases import Phrase
from core.refusals import Code, Refusal
from core.unit_of_work import Need
from wallet.accounts import Account
from wallet.books import Books
from wallet.moves import Move

AUTOBETS = Lookup.of(Autobet)


class Update(msgspec.Struct, frozen=True):
    """Where a move leaves the player."""

    balance: Amount
    played: Settled | None = None
    run: Run | None = None
    stop_reason: StopReason | None = None


class BaccaratMove(Move[Update]):
    def needs(self, account: Account) -> Iterable[Need]:
        return [(AUTOBETS, account.player_id)]


@dataclass(frozen=True, slots=True)
class Bet(BaccaratMove):
    stakes: Stakes

    def play(self, books: Books, account: Account) -> Update:
        played = _play_round(books, account, account.config_to_play(BaccaratConfig, books.now), self.stakes)
        _keep(books, account, None)
        return Update(account.balance, played)


@dataclass(frozen=True, slots=True)
class StartAutobet(BaccaratMove):
    plan: Plan

    def play(self, books: Books, account: Account) -> Update:
        config, first_bet = _autobet_config(books, account), sum(self.plan.stakes.values())
        if 0 < self.plan.stop_on_loss < first_bet:
            message = Phrase(
                "The stop on loss must be at least the first bet, %(least)s.", least=account.money.show(first_bet)
            )
            raise Refusal(Code.INVALID_STOP_ON_LOSS, message, "stopOnLoss")
        run = Run.begin(self.plan, _play_round(books, account, config, self.plan.stakes))
        return _go_on(books, account, config, run)


class NewBet(BaccaratMove):
    def play(self, books: Books, account: Account) -> Update:
        run = _running(books, account)
        if run is None:
            raise Refusal(Code.INVALID_NEXT_ACTION, Phrase("No autobet is running."))
        config = _autobet_config(books, account)
        return _go_on(books, account, config, run.after(_play_round(books, account, config, run.next_stakes)))


class EndAutobet(BaccaratMove):
    def play(self, books: Books, account: Account) -> Update:
        _keep(books, account, None)
        return Update(account.balance)


class LookAtAutobet(BaccaratMove):
    def play(self, books: Books, account: Account) -> Update:
        run = _running(books, account)
        return Update(account.balance, run.last if run else None, run)


def _autobet_config(books: Books, account: Account) -> BaccaratConfig:
    config = account.config_to_play(BaccaratConfig, books.now)
    if not config.offers_autobet:
        raise Refusal(Code.GAME_DISABLED, Phrase("Autobet is switched off. Single bets are allowed."))
    return config


def _play_round(books: Books, account: Account, config: BaccaratConfig, stakes: Stakes) -> Settled:
    layout = config.layout(stakes)
    accepted = books.accept(account, config.game, layout.staked, layout.largest_payout)
    nonce = books.take_nonce(account)
    coup = deal(Dealer(account.seeds(nonce)).pick)
    payouts = layout.payouts[coup.outcome]
    played = books.settle(
        accepted,
        config,
        nonce=nonce,
        cards=coup.cards,
        payout=sum(payouts.values()),
        detail={"bets": stakes, "odds": config.odds, "dragon7_push": config.dragon7_push},
    )
    return Settled(played.id, stakes, coup, payouts)


def _go_on(books: Books, account: Account, config: BaccaratConfig, run: Run) -> Update:
    reason = run.planned_stop
    if reason is None:
        try:
            layout = config.layout(run.next_stakes)
            account.check_stake(layout.staked, layout.largest_payout, books.now)
        except Refusal as refusal:
            out_of_money = refusal.code is Code.INSUFFICIENT_FUNDS
            reason = StopReason.INSUFFICIENT_FUNDS if out_of_money else StopReason.BET_LIMIT
    _keep(books, account, None if reason else run)
    return Update(account.balance, run.last, run, reason)


def _running(books: Books, account: Account) -> Run | None:
    row = books.get(AUTOBETS, account.player_id)
    return msgspec.json.decode(row.run, type=Run) if row and row.run else None


def _keep(books: Books, account: Account, run: Run | None) -> None:
    row, text = books.get(AUTOBETS, account.player_id), msgspec.json.encode(run).decode() if run else ""
    if row and row.run != text:
        row.run = text
        books.update(Autobet, row, "run")
    elif run and not row:
        books.insert(Autobet(player_id=account.player_id, run=text), found_by=(AUTOBETS, account.player_id))
