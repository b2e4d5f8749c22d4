// What happens at the table, in words.

import { fromWire, money } from "../pages/amounts.js";
import { nameOf as cardName } from "../pages/cards.js";
import { _ } from "../pages/words.js";

export const HANDS = {
  trail: _("Trail"),
  pureSequence: _("Pure sequence"),
  sequence: _("Sequence"),
  colour: _("Colour"),
  pair: _("Pair"),
  highCard: _("High card"),
};

const NAME_LENGTH = 16;

export function nameOf(seat) {
  if (!seat) return _("A player");
  if (seat.bot) return _("Bot %(number)s", { number: seat.seat + 1 });
  // Direction marks in a name would turn round the sentence that holds it.
  const letters = [...seat.name.replace(/\p{Bidi_Control}/gu, "")];
  return letters.slice(0, NAME_LENGTH).join("") + (letters.length > NAME_LENGTH ? "…" : "");
}

export function actionInWords(step, seat) {
  const values = { name: nameOf(seat), amount: money(fromWire(step.amount)) };
  if (step.timedOut) return _("%(name)s ran out of time.", values);
  return {
    SEE: _("%(name)s looks at their cards.", values),
    RAISE: _("%(name)s bets %(amount)s.", values),
    FOLD: _("%(name)s packs.", values),
    SHOW: _("%(name)s pays %(amount)s for a show.", values),
    SIDESHOW: _("%(name)s pays %(amount)s to ask for a sideshow.", values),
    ACCEPT: _("%(name)s accepts the sideshow.", values),
    DECLINE: _("%(name)s declines the sideshow.", values),
    LEAVE: _("%(name)s leaves.", values),
    CLOSE: _("The casino has closed this table, and the hand is called off."),
  }[step.action];
}

export const holdingInWords = (seat) =>
  _("%(name)s holds %(cards)s: %(hand)s.", { name: nameOf(seat), cards: seat.cards.map(cardName).join(", "), hand: HANDS[seat.hand] });

export const realWinners = (view) => view.winners.filter((win) => !view.returnedTo.includes(win.seat));

export function winInWords(win, view) {
  const values = { name: nameOf(view.seats.find((seat) => seat.seat === win.seat)), amount: money(fromWire(win.amount)) };
  if (view.actions.at(-1).action === "CLOSE") return _("%(name)s gets back %(amount)s.", values);
  if (view.returnedTo.includes(win.seat)) return _("%(name)s gets back %(amount)s that nobody matched.", values);
  return win.seat === view.you ? _("You win %(amount)s", values) : _("%(name)s wins %(amount)s", values);
}
