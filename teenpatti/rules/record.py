"""The record of a finished hand. It holds no hidden card, and the hash of the record before it."""

import hashlib
from collections import deque
from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

import msgspec
from msgspec import Struct

from cards.dealing import Dealer, Seeds
from cards.deck import Card
from core.amounts import Amount
from teenpatti.rules import betting
from teenpatti.rules.hand import Action, Hand, Player, Step, Terms, Win
from teenpatti.rules.table import Deal
from teenpatti.rules.view import may_see


class Entrant(Struct, frozen=True):
    seat: int
    player: int
    chips: Amount  # before the boot
    put_in: Amount
    shown: tuple[Card, ...] | None


class Record(Struct, frozen=True):
    id: UUID
    table: UUID
    number: int
    ended_at: datetime
    terms: Terms
    server_seed_hash: str
    client_seed: str
    joker: Card | None
    players: tuple[Entrant, ...]  # in dealing order: the last has the button
    actions: tuple[Step, ...]
    winners: tuple[Win, ...]
    rake: Amount
    previous_hash: str | None

    @classmethod
    def of(cls, table_id: UUID, deal: Deal, hand: Hand, ended_at: datetime, previous_hash: str | None) -> "Record":
        assert hand.result is not None
        players = tuple(
            Entrant(p.seat, p.id, p.chips + p.put_in, p.put_in, p.cards if may_see(hand, None, p) else None)
            for p in hand.players
        )
        return cls(
            id=deal.id,
            table=table_id,
            number=deal.number,
            ended_at=ended_at,
            terms=hand.terms,
            server_seed_hash=deal.seed_hash,
            client_seed=deal.client_seed,
            joker=hand.joker,
            players=players,
            actions=hand.steps,
            winners=hand.result.winners,
            rake=hand.result.rake,
            previous_hash=previous_hash,
        )

    @classmethod
    def read(cls, text: str) -> "Record":
        return msgspec.json.decode(text, type=cls)

    @property
    def text(self) -> str:
        """With sorted keys and no spaces, so that anyone can write the same bytes again."""
        return msgspec.json.encode(self, order="sorted").decode()

    @property
    def deal(self) -> Deal:
        return Deal(self.id, self.number, self.server_seed_hash, self.client_seed)

    def replay(self, server_seed: str, turns_before: int = 0) -> Iterator[Hand]:
        """The hand as it was dealt, and then after each action."""
        deck = Dealer(Seeds(server_seed, self.client_seed, self.number)).shuffled()
        hand = betting.deal(self.terms, [Player(p.seat, p.player, p.chips) for p in self.players], deck, turns_before)
        yield hand
        for step in self.actions[len(self.players) :]:
            if step.action is Action.LEAVE:
                hand = betting.leave(hand, step.seat)
            elif step.action is Action.CLOSE:
                hand = betting.call_off(hand)
            else:
                hand = betting.act(hand, step.seat, step.action, step.amount, timed_out=step.timed_out)
            yield hand

    def last_state(self, server_seed: str, turns_before: int = 0) -> Hand:
        return deque(self.replay(server_seed, turns_before), maxlen=1).pop()


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
