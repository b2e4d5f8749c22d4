"""Plays whole tables at random, with uneven stacks, leavers, bots and missed turns."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from uuid import UUID

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from core import wire
from core.amounts import Denomination
from core.refusals import Code, Refusal
from teenpatti.rules import betting, clock
from teenpatti.rules import table as tables
from teenpatti.rules.hand import Action, Terms
from teenpatti.rules.ranking import Variant
from teenpatti.rules.record import Record
from teenpatti.rules.table import Phase, Table
from teenpatti.rules.view import view
from teenpatti.showing import Showing

BOOT = 10
PEOPLE = range(1, 8)
STACKS = st.sampled_from([10, 11, 25, 47, 90, 333, 3001, 20_000])
MOVES = [action for action in Action if action not in (Action.BOOT, Action.LEAVE, Action.CLOSE)]


class TableMachine(RuleBasedStateMachine):
    @initialize(
        variant=st.sampled_from(Variant),
        no_limit=st.booleans(),
        rake=st.sampled_from([0, 333]),
        stacks=st.lists(STACKS, min_size=2, max_size=6),
        seats=st.integers(3, 6),
        bots=st.booleans(),
    )
    def open_table(self, variant, no_limit, rake, stacks, seats, bots):
        self.table = Table((None,) * seats, Terms(BOOT, variant, no_limit, rake), "hash", has_bots=bots)
        self.now, self.luck = datetime(2030, 1, 1, tzinfo=UTC), Random(0)
        self.owed = Counter()  # to each person: what they brought and won, less what they lost and took away
        self.compared = set()
        for player, chips in enumerate(stacks, 1):
            self.join(player, chips)
        self.let_the_deadline_pass()

    def change(self, table, cash_outs=None):
        before, self.table = self.table, clock.wind(self.table, table, self.now)
        self.owed.subtract(cash_outs or {})
        hand = table.hand
        if hand and hand.steps[-1].action is Action.ACCEPT and before.hand.asker is not None:
            self.compared.add(frozenset([before.hand.asker, before.hand.to_act]))
        if table.phase is Phase.ENDED and table.turn != before.turn:
            assert sum(win.amount for win in hand.result.winners) + hand.result.rake == hand.pot
            assert all(not hand.at(win.seat).folded for win in hand.result.winners)
            self.owed.update({p.id: hand.result.won_by(p.seat) - p.put_in for p in hand.players if not p.is_bot})
            record = Record.read(Record.of(UUID(int=0), table.deal, hand, self.now, None).text)
            assert record.last_state(f"seed {record.number}").result == hand.result

    @rule(player=st.sampled_from(PEOPLE), chips=STACKS)
    def join(self, player, chips):
        try:
            table = tables.join(self.table, player, chips)
        except Refusal as refusal:
            assert refusal.code is Code.TABLE_FULL  # noqa: PT017
            assert all(self.table.seats)
        else:
            self.owed[player] += chips
            self.change(table)

    @rule(player=st.sampled_from(PEOPLE))
    def leave(self, player):
        if (seat := self.table.seat_of(player)) is not None:
            table, chips = tables.leave(self.table, seat)
            self.change(table, {player: chips})

    @precondition(lambda self: self.table.deadline)
    @rule()
    def let_the_deadline_pass(self):
        self.now = max(self.now, clock.wake_at(self.table))
        if self.table.phase is Phase.BETTING:
            self.change(*clock.force_turn(self.table, self.now, self.luck))
            return
        table, cash_outs = clock.make_ready(self.table, [], self.now)
        if table.is_ready:
            self.compared = set()
            table = tables.deal(table, UUID(int=1), f"seed {table.hands_dealt + 1}", "hash")
        self.change(table, cash_outs)

    @precondition(lambda self: self.table.phase is Phase.BETTING)
    @rule(luck=st.randoms(use_true_random=True), moves=st.integers(1, 8))
    def bet(self, luck, moves):
        for _ in range(moves):
            if self.table.phase is Phase.BETTING:
                self.move(luck)
                self.next_actions_are_exactly_what_is_accepted()
                self.no_view_holds_a_hidden_card()

    def move(self, luck):
        player = self.table.taken[self.table.hand.to_act].player
        seen = view(self.table, player)
        weights = {Action.RAISE: 6, Action.SEE: 6, Action.SIDESHOW: 8, Action.ACCEPT: 3}
        (action,) = luck.choices(seen.options, [weights.get(option, 1) for option in seen.options])
        amount = luck.choice(seen.raise_range) if action is Action.RAISE else 0
        self.change(tables.act(self.table, player, action, amount, seen.scene.turn))

    @invariant()
    def chips_are_conserved(self):
        held = Counter({seat.player: self.table.chips(number) for number, seat in self.table.people.items()})
        if self.table.phase is Phase.BETTING:
            held.update({player.id: player.put_in for player in self.table.hand.players if not player.is_bot})
            assert all(player.chips >= 0 for player in self.table.hand.players)
        assert held == self.owed

    @invariant()
    def next_actions_are_exactly_what_is_accepted(self):
        for player in PEOPLE:
            seen = view(self.table, player)
            least, most = seen.raise_range or (BOOT, BOOT)
            assert [a for a in MOVES if self.accepts(player, a, least, seen.scene.turn)] == list(seen.options)
            assert not self.accepts(player, Action.FOLD, 0, seen.scene.turn - 1)
            if seen.raise_range:
                tried = [
                    self.accepts(player, Action.RAISE, amount, seen.scene.turn)
                    for amount in (least - 1, most, most + 1)
                ]
                assert tried == [False, True, False]

    def accepts(self, player, action, amount, turn):
        try:
            tables.act(self.table, player, action, amount, turn)
        except (Refusal, betting.OutOfRange):
            return False
        return True

    @invariant()
    def no_view_holds_a_hidden_card(self):
        hand = self.table.hand
        showing = Showing.of(self.table, Denomination("FUN", 3).text)
        for viewer in [*PEOPLE, None] if hand else ():
            text = wire.dumps(showing.view_for(viewer)).decode()
            mine = next((player.seat for player in hand.players if player.id == viewer), None)
            for owner in hand.players:
                allowed = (
                    (owner.seat == mine and owner.seen)
                    or frozenset([owner.seat, mine]) in self.compared
                    or (hand.result and len(hand.still_in) > 1 and not owner.folded)
                )
                assert allowed or not any(f'"{card}"' in text for card in owner.cards)

    def teardown(self):
        """Every hand ends: left alone, the table empties and everybody has their chips back."""
        if hasattr(self, "table"):
            for _ in range(2000):
                if self.table.deadline:
                    self.let_the_deadline_pass()
            assert (self.table.taken, self.table.hand) == ({}, None)
            assert not any(self.owed.values())


TestTables = TableMachine.TestCase
TestTables.settings = settings(max_examples=80, stateful_step_count=25)


@pytest.fixture
def betting_table():
    table = Table((None,) * 3, Terms(BOOT), "hash")
    for player in 1, 2, 3:
        table = tables.join(table, player, 1000)
    return clock.wind(table, tables.deal(table, UUID(int=1), "seed", "hash"), datetime(2030, 1, 1, tzinfo=UTC))


def test_a_deadline_found_more_than_five_seconds_late_is_renewed(betting_table):
    late = betting_table.deadline + timedelta(seconds=6)

    table, _ = clock.force_turn(betting_table, late, Random(0))

    assert table == replace(betting_table, deadline=late + timedelta(seconds=25))


def test_the_button_moves_left_and_play_starts_left_of_it(betting_table):
    table = betting_table
    for player in 2, 3:
        table = tables.act(table, player, Action.FOLD, turn=table.turn)

    following = tables.deal(table, UUID(int=2), "seed", "hash")

    assert (betting_table.button, betting_table.hand.to_act) == (0, 1)
    assert (following.button, following.hand.to_act) == (1, 2)
    assert following.turn > table.turn > betting_table.turn


def test_a_table_that_deals_nothing_for_ten_minutes_stands_everyone_up():
    empty, now = Table((None,) * 3, Terms(BOOT), "hash"), datetime(2030, 1, 1, tzinfo=UTC)
    table = clock.wind(empty, tables.join(empty, 1, 500), now)

    assert table.deadline == now + timedelta(minutes=10)
    assert clock.make_ready(table, [], table.deadline)[1] == {1: 500}
