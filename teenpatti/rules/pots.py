"""Who can win which chips, and who does."""

from collections import Counter

from msgspec import Struct

from core.amounts import Amount
from teenpatti.rules.hand import Action, Hand, Result, Win


class Pot(Struct, frozen=True):
    amount: Amount
    seats: tuple[int, ...]  # those who can win it, in dealing order


def pots(hand: Hand) -> list[Pot]:
    """The main pot, then the side pots. An all-in wins from each opponent at most what they put in themselves."""
    most = max(player.put_in for player in hand.players)
    caps = sorted({player.put_in for player in hand.still_in if player.all_in} | {most})
    found: list[Pot] = []
    for floor, cap in zip([0, *caps], caps, strict=False):
        amount = sum(max(0, min(player.put_in, cap) - floor) for player in hand.players)
        seats = tuple(player.seat for player in hand.still_in if not player.all_in or player.put_in >= cap)
        if not seats:  # A pot that nobody can win joins the one below it.
            below = found.pop()
            amount, seats = amount + below.amount, below.seats
        found.append(Pot(amount, seats))
    return found


def unanswered(hand: Hand) -> Win:
    """The chips that only one player put in."""
    most, second_most, *_ = sorted(hand.players, key=lambda player: -player.put_in)
    return Win(most.seat, most.put_in - second_most.put_in)


def returned_to(hand: Hand) -> tuple[int, ...]:
    """The winners who won nothing: they got back a bet that nobody answered, or the hand was called off."""
    called_off = hand.steps[-1].action is Action.CLOSE
    return tuple(
        win.seat for win in (hand.result.winners if hand.result else ()) if called_off or win == unanswered(hand)
    )


def rake(hand: Hand) -> Amount:
    due = (hand.pot - unanswered(hand).amount) * hand.terms.rake_basis_points // 10_000
    return due if hand.terms.rake_cap is None else min(due, hand.terms.rake_cap)


def award(hand: Hand, *, asker: int | None = None) -> Result:
    """Pay out the pots. Equal hands split one, unless one of them asked for the show: the asker loses a tie."""
    merit = {player.seat: (hand.strength(player), player.seat != asker) for player in hand.still_in}
    won: Counter[int] = Counter()
    paid_in = raked = 0
    for pot in pots(hand):
        # Each pot bears its own part of the rake, from the main pot up, until all of it is taken.
        paid_in += pot.amount
        its_rake = min(paid_in * hand.terms.rake_basis_points // 10_000, rake(hand)) - raked
        raked += its_rake
        best = max(merit[seat] for seat in pot.seats)
        winners = [seat for seat in pot.seats if merit[seat] == best]
        share, odd_units = divmod(pot.amount - its_rake, len(winners))
        won.update(dict.fromkeys(winners, share))
        won[winners[0]] += odd_units
    paid = (Win(player.seat, won[player.seat]) for player in hand.players if won[player.seat])
    return Result(tuple(paid), raked, shown=len(merit) > 1)


def refund(hand: Hand) -> Result:
    """Everyone takes back what they put in. Those who left have given theirs up, and it is shared by those still in."""
    due = {player.seat: player.put_in for player in hand.players if not player.left}
    share, odd_units = divmod(hand.pot - sum(due.values()), len(hand.still_in))
    for player in hand.still_in:
        due[player.seat] += share
    due[hand.still_in[0].seat] += odd_units
    return Result(tuple(Win(seat, amount) for seat, amount in due.items()), rake=0, shown=False)
