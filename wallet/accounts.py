"""All that a bet needs to know of a player, found from their token in one query."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.utils import timezone

from cards.dealing import Seeds
from core.amounts import MAX_AMOUNT, Amount, Denomination, write_units
from core.bulk import Lookup
from core.phrases import Phrase
from core.rates import RateLimit
from core.refusals import Code, Refusal
from partners.models import GameConfig, Partner
from partners.models.credentials import digest_of
from wallet.bars import check_not_barred, why_barred
from wallet.limits import Safeguards
from wallet.models import Wallet

Config = TypeVar("Config", bound=GameConfig)

PLAYER_RATE = RateLimit(
    settings.CASINO_PLAYER_RATE,
    burst=2 * settings.CASINO_PLAYER_RATE,
    message=Phrase("Too fast: the limit is %(count)s requests a second.", count=settings.CASINO_PLAYER_RATE),
)
# A token is renewed this far ahead of need, so that most bets need not write to it.
RENEWAL_SLACK = timedelta(seconds=20)


@dataclass(slots=True)
class Account:
    """Only `Books` changes an account."""

    player_id: int
    booked: Amount  # the sum of the ledger
    elsewhere: Amount
    nonce: int
    safeguards: str
    seed_pair_id: int
    server_seed: str = field(repr=False)
    server_seed_hash: str
    client_seed: str
    name: str
    external_id: str
    blocked: bool
    blocked_until: datetime | None
    excluded_until: datetime | None
    partner_id: int
    config_stamp: str
    currency: str
    decimals: int
    partner: Partner  # shared, so never changed
    _last_read: tuple[str, datetime, Safeguards] | None = None

    @property
    def balance(self) -> Amount:
        return self.booked + self.elsewhere

    @property
    def is_seamless(self) -> bool:
        return bool(self.partner.wallet_url)

    @property
    def money(self) -> Denomination:
        return Denomination(self.currency, self.decimals)

    def seeds(self, nonce: int) -> Seeds:
        return Seeds(self.server_seed, self.client_seed, nonce)

    def config(self, model: type[Config]) -> Config:
        return model.current(self.partner_id, self.currency, self.config_stamp)

    def config_to_play(self, model: type[Config], now: datetime) -> Config:
        """The game's config, provided that this player may play it now."""
        self.check_not_barred(now)
        config = self.config(model)
        config.check_active()
        return config

    def is_barred(self, now: datetime) -> bool:
        return why_barred(self, now) is not None

    def check_not_barred(self, now: datetime) -> None:
        check_not_barred(self, now)

    def safeguards_at(self, now: datetime) -> Safeguards:
        """A bet asks before its deal and again after, and reads them once."""
        if self._last_read is None or self._last_read[:2] != (self.safeguards, now):
            self._last_read = self.safeguards, now, Safeguards.read(self.safeguards, now.astimezone(self.partner.zone))
        return self._last_read[2]

    def must_leave_tables(self, now: datetime) -> bool:
        return self.is_barred(now) or bool(self.safeguards and self.safeguards_at(now).are_passed)

    def check_pace(self, now: datetime) -> None:
        if (least_ms := self.partner.least_round_ms) and (last := self.safeguards_at(now).last_round_at):
            wait_ms = least_ms - (now - last) // timedelta(milliseconds=1)
            if wait_ms > 0:
                message = Phrase("A round here takes at least %(seconds)s s.", seconds=write_units(least_ms, 3))
                raise Refusal(Code.RATE_LIMITED, message, retry_after_ms=wait_ms)

    def check_funds(self, amount: Amount) -> None:
        if amount > self.balance:
            amounts = {"amount": self.money.show(amount), "balance": self.money.show(self.balance)}
            message = Phrase("That takes %(amount)s, and the balance is %(balance)s.", **amounts)
            raise Refusal(Code.INSUFFICIENT_FUNDS, message)

    def check_stake(self, stake: Amount, largest_payout: Amount, now: datetime, field: str | None = None) -> None:
        self.check_allowed(stake, largest_payout, now, field)
        self.check_funds(stake)

    def check_allowed(self, stake: Amount, largest_payout: Amount, now: datetime, field: str | None) -> None:
        check_not_barred(self, now)
        if self.safeguards:
            self.safeguards_at(now).check(stake, self.money)
        if largest_payout and self.balance - stake + largest_payout > MAX_AMOUNT:
            message = Phrase("A win could take the balance past its limit, %(most)s.", most=self.money.show(MAX_AMOUNT))
            raise Refusal(Code.INVALID_BET_AMOUNT, message, field)


@dataclass(slots=True)
class Session:
    """A token, and the account that it opens."""

    id: int
    expires_at: datetime
    idle_seconds: int
    account: Account

    def renew(self, now: datetime) -> bool:
        due = now + timedelta(0, self.idle_seconds)
        if renewing := self.expires_at < due:
            self.expires_at = due + RENEWAL_SLACK
        return renewing


def _session(token_id: int, expires_at: datetime, idle_seconds: int, *account: Any) -> Session:
    return Session(token_id, expires_at, idle_seconds, _account(*account))


def _account(*columns: Any) -> Account:
    *_, partner_id, config_stamp, _, _ = columns
    return Account(*columns, Partner.current(partner_id, config_stamp))  # type: ignore[call-arg]


_ACCOUNT = (
    *("player_id", "balance", "elsewhere", "nonce", "safeguards", "seed_pair_id"),
    *(f"seed_pair__{name}" for name in ("server_seed", "server_seed_hash", "client_seed")),
    *(f"player__{name}" for name in ("name", "external_id", "blocked", "blocked_until", "excluded_until")),
    *("player__partner_id", "player__partner__config_stamp", "player__currency_id", "player__currency__decimals"),
)
_SESSION = (*(f"player__tokens__{name}" for name in ("id", "expires_at", "idle_seconds")), *_ACCOUNT)

SESSIONS = Lookup(Wallet, "player__tokens__digest", _SESSION, _session)
LOCKED_SESSIONS = Lookup(Wallet, "player__tokens__digest", _SESSION, _session, lock=True)
ACCOUNTS = Lookup(Wallet, "player_id", _ACCOUNT, _account)
LOCKED_ACCOUNTS = Lookup(Wallet, "player_id", _ACCOUNT, _account, lock=True)


def check_live(session: Session | None, now: datetime) -> Session:
    if session is None or session.expires_at <= now:
        raise Refusal(Code.AUTHENTICATION_FAILED, "This token is unknown, lapsed or revoked.")
    return session


def identify(token: str) -> Account:
    """The account as it stands, for reading: it is not locked."""
    digest = digest_of(token)
    return check_live(SESSIONS.fetch([digest]).get(digest), timezone.now()).account
