"""Writes down a change at a table: its state, the hand that it may end, and the news of it."""

from datetime import timedelta

from msgspec.structs import replace

from core.amounts import Denomination
from core.bulk import Lookup
from fairness.models import SeedPair
from teenpatti.models import Hand, Table, TeenPattiConfig
from teenpatti.news import publish
from teenpatti.rules import clock
from teenpatti.rules import table as rules
from teenpatti.rules.record import Record, hash_of
from teenpatti.rules.view import may_see
from teenpatti.showing import Showing
from wallet.books import Books

LOCKED_TABLES = Lookup.of(Table, lock=True)


def under(config: TeenPattiConfig, table: Table) -> rules.Table:
    """The table's state, with what the partner has set for its next hand."""
    terms = table.state.terms
    if terms.config_version == config.version and terms.pause_seconds == table.pause_under(config):
        return table.state
    return replace(table.state, terms=table.terms_under(config), has_bots=table.bots and config.bots)


def save(books: Books, table: Table, state: rules.Table, money: Denomination) -> Showing:
    before = table.state
    state = replace(clock.wind(before, state, books.now), version=before.version + 1)
    if state.phase is rules.Phase.ENDED and state.turn != before.turn:
        state = _record_hand(books, table, state)
    table.state, table.saved_state = state, state.text
    table.version, table.seated = state.version, len(state.people)
    table.wake_at, table.active_at = clock.wake_at(state), books.now
    books.update(Table, table, "saved_state", "version", "seated", "wake_at", "active_at")
    publish(table, showing := Showing.of(state, money.text))
    return showing


def _record_hand(books: Books, table: Table, state: rules.Table) -> rules.Table:
    hand, deal = state.hand, state.deal
    assert hand and hand.result and deal and table.seed_pair_id
    text = Record.of(table.id, deal, hand, books.now, previous_hash=state.record_hash).text
    record_hash = hash_of(text)
    state = replace(state, record_hash=record_hash, ended_version=state.version)
    books.insert(
        Hand(
            id=deal.id,
            table_id=table.id,
            number=deal.number,
            seed_pair_id=table.seed_pair_id,
            record=text,
            record_hash=record_hash,
            rake=hand.result.rake,
            ended_version=state.version,
            ended_state=replace(state, hand=None).text,
        )
    )
    revealed_at = books.now + timedelta(seconds=hand.terms.reveal_after_seconds)
    books.update(SeedPair, SeedPair(pk=table.seed_pair_id, revealed_at=revealed_at), "revealed_at")
    for player in hand.players:
        if not player.is_bot:
            books.record(
                table.currency_id,
                player.cards if may_see(hand, player, player) else (),
                partner_id=table.partner_id,
                player_id=player.id,
                game=TeenPattiConfig.game,
                config_version=hand.terms.config_version,
                seed_pair_id=table.seed_pair_id,
                nonce=deal.number,
                stake=player.put_in,
                payout=hand.result.won_by(player.seat),
                detail={"hand_id": str(deal.id), "variant": hand.terms.variant, "odds": None},
            )
    return state
