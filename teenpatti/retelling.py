"""A finished hand, step by step, for staff. They see a hidden card only once its seed is revealed."""

from django.template.loader import render_to_string

from core.amounts import Denomination
from partners.adminkit.markup import cards
from teenpatti.models import Hand
from teenpatti.names import names_of
from teenpatti.rules import hand as rules
from teenpatti.rules.record import Record
from teenpatti.rules.view import may_see, status_of

STEPS = {
    rules.Action.BOOT: "Everyone posts the boot of {amount}",
    rules.Action.SEE: "{name} looks",
    rules.Action.RAISE: "{name} bets {amount}",
    rules.Action.FOLD: "{name} folds",
    rules.Action.SHOW: "{name} pays {amount} for a show",
    rules.Action.SIDESHOW: "{name} pays {amount} to ask for a sideshow",
    rules.Action.ACCEPT: "{name} accepts the sideshow",
    rules.Action.DECLINE: "{name} declines the sideshow",
    rules.Action.LEAVE: "{name} leaves",
    rules.Action.CLOSE: "The table is closed, and the hand is called off",
}


def retell(hand: Hand, money: Denomination) -> str:
    record, revealed = Record.read(hand.record), bool(hand.seed_pair.revealed_seed)
    names = names_of([entrant.player for entrant in record.players])

    def moment(state: rules.Hand) -> dict[str, object]:
        step = state.steps[-1]
        said = STEPS[step.action].format(name=names[state.at(step.seat).id], amount=money.show(step.amount))
        seats = [
            {
                "name": names[player.id],
                "cards": cards(player.cards) if revealed or may_see(state, None, player) else None,
                "status": status_of(player).name.replace("_", "-").capitalize(),
                "put_in": money.show(player.put_in),
                "chips": money.show(player.chips),
                "won": money.show(won) if state.result and (won := state.result.won_by(player.seat)) else "",
            }
            for player in state.players
        ]
        return {"said": said + ", out of time" * step.timed_out, "pot": money.show(state.pot), "seats": seats}

    context = {
        "hand": hand,
        "moments": list(map(moment, record.replay(hand.seed_pair.server_seed))),
        "joker": record.joker and cards([record.joker]),
        "rake": money.show(hand.rake),
        "revealed": revealed,
    }
    return render_to_string("teenpatti/replay.html", context)
