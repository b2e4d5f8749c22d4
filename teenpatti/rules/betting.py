"""How a hand is played. `options` says what a player may do, and `act` accepts exactly that."""

from collections.abc import Sequence

from msgspec.structs import replace

from cards.deck import Card
from core.amounts import Amount
from core.phrases import Phrase
from core.refusals import Code, Refusal
from teenpatti.rules.hand import Action, Hand, Player, Step, Terms
from teenpatti.rules.pots import award, refund
from teenpatti.rules.ranking import Variant

MAX_BLIND_BETS = 4


def deal(terms: Terms, players: Sequence[Player], deck: Sequence[Card], turn: int = 0) -> Hand:
    """`players` are in dealing order. Each posts the boot and gets three cards, one at a time."""
    count = len(players)
    dealt = tuple(
        replace(
            player, cards=tuple(deck[place : 3 * count : count]), chips=player.chips - terms.boot, put_in=terms.boot
        )
        for place, player in enumerate(players)
    )
    boots = tuple(Step(player.seat, Action.BOOT, terms.boot) for player in players)
    joker = deck[3 * count] if terms.variant is Variant.JOKER else None
    return _pass_on(Hand(terms, dealt, terms.boot, turn, boots, joker), after=players[-1].seat)


def chaal(hand: Hand, player: Player) -> Amount:
    return hand.stake * 2 if player.seen else hand.stake


def raise_range(hand: Hand, player: Player) -> tuple[Amount, Amount]:
    """The least and the most. A player who cannot cover the chaal may put in all that they have."""
    least, limit = chaal(hand, player), hand.terms.bet_limit
    return min(least, player.chips), player.chips if limit is None else min(2 * least, limit, player.chips)


def options(hand: Hand, seat: int) -> list[Action]:
    player = hand.at(seat)
    if hand.result or player.folded:
        return []
    allowed = [] if player.seen else [Action.SEE]
    if seat != hand.to_act:
        return allowed
    if hand.asker is not None:
        return [*allowed, Action.ACCEPT, Action.DECLINE]
    allowed += [Action.RAISE, Action.FOLD]
    right = _on_the_right(hand, seat)
    if player.chips > chaal(hand, player) and not right.all_in:
        if len(hand.still_in) == 2:
            allowed.append(Action.SHOW)
        elif player.seen and right.seen:
            allowed.append(Action.SIDESHOW)
    return allowed


def act(hand: Hand, seat: int, action: Action, amount: Amount = 0, *, timed_out: bool = False) -> Hand:
    if not (allowed := options(hand, seat)):
        raise Refusal(Code.INVALID_NEXT_ACTION, Phrase("You have no move to make."))
    if action not in allowed:
        message = Phrase("That move is not allowed now. Allowed: %(moves)s.", moves=", ".join(allowed))
        raise Refusal(Code.INVALID_NEXT_ACTION, message)
    player = hand.at(seat)
    if action is Action.RAISE:
        least, most = raise_range(hand, player)
        if not least <= amount <= most:
            raise OutOfRange(least, most)
    else:
        amount = chaal(hand, player) if action in (Action.SHOW, Action.SIDESHOW) else 0
    hand = _take_step(hand, Step(seat, action, amount, timed_out))
    match action:
        case Action.SEE:
            return hand.changing(seat, seen=True)
        case Action.RAISE:
            return _pass_on(_raise_stake(hand, player, amount), after=seat)
        case Action.FOLD:
            return _pass_on(hand.changing(seat, folded=True), after=seat)
        case Action.SHOW:
            return _end(hand, asker=seat)
        case Action.SIDESHOW if _is_over(hand):
            return _end(hand)
        case Action.SIDESHOW:
            return replace(hand, asker=seat, to_act=_on_the_right(hand, seat).seat, turn=hand.turn + 1)
        case _:
            assert hand.asker is not None
            return _pass_on(_compare(hand, hand.asker, seat) if action is Action.ACCEPT else hand, after=hand.asker)


def leave(hand: Hand, seat: int) -> Hand:
    """Fold, in turn or out of it, and take the chips that are not in the pot away."""
    hand = _take_step(hand, Step(seat, Action.LEAVE)).changing(seat, folded=True, left=True)
    if _is_over(hand):
        return _end(hand)
    if hand.asker is not None and (seat in (hand.asker, hand.to_act) or len(hand.still_in) == 2):
        return _pass_on(hand, after=hand.asker)  # the sideshow lapses
    return _pass_on(hand, after=seat) if seat == hand.to_act else hand


def call_off(hand: Hand) -> Hand:
    assert hand.to_act is not None
    hand = _take_step(hand, Step(hand.to_act, Action.CLOSE))
    return replace(hand, result=refund(hand), to_act=None, asker=None, turn=hand.turn + 1)


class OutOfRange(Exception):
    """Not yet a Refusal, because the rules do not know how the currency is written."""

    def __init__(self, least: Amount, most: Amount) -> None:
        self.least, self.most = least, most


def _take_step(hand: Hand, step: Step) -> Hand:
    hand = replace(hand, steps=(*hand.steps, step))
    if not step.amount:
        return hand
    player = hand.at(step.seat)
    chips, put_in = player.chips - step.amount, player.put_in + step.amount
    return hand.changing(step.seat, chips=chips, put_in=put_in, last_bet_at=len(hand.steps))


def _raise_stake(hand: Hand, player: Player, amount: Amount) -> Hand:
    stake, limit = max(hand.stake, (amount + 1) // 2 if player.seen else amount), hand.terms.bet_limit
    hand = replace(hand, stake=stake if limit is None else min(stake, limit // 2))
    if player.seen:
        return hand
    return hand.changing(player.seat, blind_bets=player.blind_bets + 1, seen=player.blind_bets + 1 == MAX_BLIND_BETS)


def _compare(hand: Hand, asker: int, asked: int) -> Hand:
    loser = asked if hand.strength(hand.at(asker)) > hand.strength(hand.at(asked)) else asker
    for seat, other in (asker, asked), (asked, asker):
        hand = hand.changing(seat, compared_with=(*hand.at(seat).compared_with, other), folded=seat == loser)
    return hand


def _on_the_right(hand: Hand, seat: int) -> Player:
    return next(player for player in reversed(hand.leftwards_from(seat)) if not player.folded)


def _is_over(hand: Hand) -> bool:
    limit, bettors = hand.terms.pot_limit, hand.can_bet
    if len(hand.still_in) == 1 or (limit is not None and hand.pot >= limit):
        return True
    return len(bettors) <= 1 and not any(_is_owed_a_last_turn(hand, player) for player in bettors)


def _is_owed_a_last_turn(hand: Hand, player: Player) -> bool:
    return any(other.put_in > player.put_in and other.last_bet_at > player.last_bet_at for other in hand.still_in)


def _pass_on(hand: Hand, after: int) -> Hand:
    if _is_over(hand):
        return _end(hand)
    bettors = hand.can_bet
    following = next(player for player in (*hand.leftwards_from(after), hand.at(after)) if player in bettors)
    return replace(hand, to_act=following.seat, asker=None, turn=hand.turn + 1)


def _end(hand: Hand, asker: int | None = None) -> Hand:
    return replace(hand, result=award(hand, asker=asker), to_act=None, asker=None, turn=hand.turn + 1)
