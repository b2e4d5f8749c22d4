// How a round against the house is told: on the felt, in the list of rounds, and to a screen reader.

import { figure, money, signed } from "./amounts.js";
import { play } from "./sound.js";
import { $, announce, element } from "./ui.js";
import { _ } from "./words.js";

const LISTED = 20;

export function clearVerdict() {
  Object.assign($("#verdict"), { className: "verdict", textContent: "" });
}

/** `story` is what a screen reader hears first, in place of seeing the cards. */
export function showVerdict(text, stake, payout, story) {
  Object.assign($("#verdict"), { className: payout > stake ? "verdict won" : "verdict", textContent: text });
  announce(`${story} ${text}`);
  if (payout !== stake) play(payout > stake ? "win" : "lose");
  listRound({ stake, payout });
}

/** A payout that is less than the stake is a loss, and is called one. */
export function inWords(stake, payout) {
  if (payout > stake) return _("You win %(amount)s", { amount: money(payout) });
  return payout < stake ? _("You lose %(amount)s", { amount: money(stake - payout) }) : _("You break even");
}

export function listRound(round) {
  const [stake, payout] = [BigInt(round.stake), BigInt(round.payout)];
  if (!stake) return;
  const row = $("#my-rounds").insertRow(0);
  const net = element("td", payout > stake ? "good" : "muted", signed(payout - stake));
  row.append(element("td", "", figure(stake)), element("td", "", figure(payout)), net);
  $("#my-rounds").rows[LISTED]?.remove();
}
