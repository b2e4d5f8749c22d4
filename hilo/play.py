"""The two moves of a round: see a card, then bet on the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from core.amounts import Amount
from core.bulk import Lookup
from core.odds import check_can_win
from core.phrases import Phrase
from core.refusals import Code, Refusal
from core.unit_of_work import Need
from hilo import rules
from hilo.models import CardBatch, GameRecord, HiLoConfig, Status
from hilo.rules import Guess, OddsTable, Result
from wallet.accounts import Account
from wallet.books import Books
from wallet.moves import Move

BATCH_LIFE = timedelta(minutes=10)

BATCHES = Lookup.of(CardBatch)
RECORDS = Lookup.of(GameRecord, "hi_lo_batch_id")


@dataclass(frozen=True, slots=True)
class Shown:
    batch: CardBatch
    table: OddsTable
    server_seed_hash: str


class ShowCard(Move[Shown]):
    def play(self, books: Books, account: Account) -> Shown:
        config = account.config_to_play(HiLoConfig, books.now)
        nonce = books.take_nonce(account)
        first, _ = rules.deal(account.seeds(nonce))
        batch = CardBatch(
            player_id=account.player_id,
            first_card=first,
            seed_pair_id=account.seed_pair_id,
            nonce=nonce,
            odds=" ".join(config.odds),
            ctime=books.now,
            mtime=books.now,
        )
        books.insert(batch, set_id=True)
        return Shown(batch, config.table, account.server_seed_hash)


@dataclass(frozen=True, slots=True)
class Bet(Move[GameRecord]):
    batch_id: int
    guess: Guess
    stake: Amount
    by_number: bool = False

    def needs(self, account: Account) -> Iterable[Need]:
        return [(BATCHES, self.batch_id)]

    def repeat(self, books: Books, account: Account) -> GameRecord | None:
        batch = books.get(BATCHES, self.batch_id)
        if batch is None or batch.player_id != account.player_id or batch.status != Status.USED:
            return None
        record = books.get(RECORDS, self.batch_id)
        return record if record and (record.game_type, record.bet_amount) == (self.guess.name, self.stake) else None

    def play(self, books: Books, account: Account) -> GameRecord:
        config = account.config_to_play(HiLoConfig, books.now)
        batch = self._open_batch(books, account, config)
        odds = config.table.on(batch.first_card, self.guess)
        if not config.bet_min <= self.stake <= config.bet_max:
            message = Phrase(
                "The stake is %(stake)s; it must be from %(least)s to %(most)s.",
                stake=account.money.show(self.stake),
                **account.money.between(config.bet_min, config.bet_max),
            )
            raise Refusal(Code.INVALID_BET_AMOUNT, message, "bet_amount")
        check_can_win(self.stake, odds, account.money, "bet_amount")
        accepted = books.accept(
            account, config.game, self.stake, rules.reward(self.stake, odds, Result.WIN), "bet_amount"
        )

        cards = rules.deal(account.seeds(batch.nonce))
        result = rules.judge(*cards, self.guess)
        reward = rules.reward(self.stake, odds, result)
        detail = {"game_type": self.guess.name, "bet_amount": self.stake, "odds": str(odds)}
        played = books.settle(accepted, config, nonce=batch.nonce, cards=cards, payout=reward, detail=detail)
        batch.status, batch.mtime = Status.USED, books.now
        books.update(CardBatch, batch, "status", "mtime")
        record = GameRecord(
            player_id=account.player_id,
            partner_id=account.partner_id,
            hi_lo_batch_id=self.batch_id,
            round_id=played.id,
            first_card=cards[0],
            second_card=cards[1],
            game_type=self.guess.name,
            by_number=self.by_number,
            bet_amount=self.stake,
            result_type=result,
            reward_amount=reward,
            balance=account.balance,
            ctime=books.now,
            mtime=books.now,
        )
        books.insert(record, found_by=(RECORDS, self.batch_id))
        return record

    def _open_batch(self, books: Books, account: Account, config: HiLoConfig) -> CardBatch:
        batch = books.get(BATCHES, self.batch_id)
        if batch is None or batch.player_id != account.player_id:
            raise Refusal(Code.NOT_FOUND, "You have no batch with this id.", "batch_id")
        if batch.status == Status.USED:
            raise Refusal(Code.BATCH_USED, Phrase("A different bet was already played on that card."), "batch_id")
        if batch.status != Status.ACTIVE or books.now - batch.ctime > BATCH_LIFE:
            cause = Phrase("That card expired: it was dealt more than ten minutes ago.")
        elif batch.seed_pair_id != account.seed_pair_id:
            cause = Phrase("That card expired when its seeds were revealed.")
        elif batch.odds.split() != config.odds:
            cause = Phrase("That card expired: the odds have changed since it was dealt.")
        else:
            return batch
        raise Refusal(Code.BATCH_EXPIRED, cause, "batch_id")
