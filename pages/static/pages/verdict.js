// How a round against the house is told: in words, to the eye, the ear and a screen reader.

import { money } from "./amounts.js";
import { play } from "./sound.js";
import { $, announce } from "./ui.js";
import { _ } from "./words.js";

export function clearVerdict() {
  Object.assign($("#verdict"), { className: "verdict", textContent: "" });
}

/** `story` is what a screen reader hears first, in place of seeing the cards. */
export function showVerdict(text, net, story) {
  Object.assign($("#verdict"), { className: net > 0n ? "verdict won" : "verdict", textContent: text });
  announce(`${story} ${text}`);
  if (net) play(net > 0n ? "win" : "lose");
}

export function inWords(stake, payout) {
  if (payout > stake) return _("You win %(amount)s", { amount: money(payout - stake) });
  return payout < stake ? _("You lose %(amount)s", { amount: money(stake - payout) }) : _("Stake returned");
}
