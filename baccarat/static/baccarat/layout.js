// The chips on the five spots.

import { figure, fromWire, signed, sum, toWire } from "../pages/amounts.js";
import { flyChips } from "../pages/motion.js";
import { play } from "../pages/sound.js";
import { $, $$, element, enable, onPress, typedIn } from "../pages/ui.js";
import { _ } from "../pages/words.js";

const SHORT = { notation: "compact", maximumSignificantDigits: 3 };

const spots = $$("[data-spot]");
const chips = $$("[data-amount]");
const fieldOf = (spot) => `${spot.dataset.spot}BetAmount`;
const valueOf = (chip) => figure(BigInt(chip.dataset.amount));

let steps = []; // the layout after each change, for Undo
let lastBet = null;
let locked = true;

const current = () => steps.at(-1) ?? {};

export const total = (bets = current()) => sum(Object.values(bets));
export const forWire = () => Object.fromEntries(Object.entries(current()).map(([field, n]) => [field, toWire(n)]));

/** The five amounts of a message, or those that an autobet began with. */
export function betsIn(data, prefix = "") {
  const named = (field) => (prefix ? prefix + field[0].toUpperCase() + field.slice(1) : field);
  return Object.fromEntries(spots.map(fieldOf).map((field) => [field, fromWire(data[named(field)])]));
}

export function lock(isLocked) {
  locked = isLocked;
  draw();
}

/** Show the bets of a round that is being dealt. They stay on the spots afterwards, for the next. */
export function showPlayed(bets) {
  steps = [(lastBet = bets)];
  clearResults();
  draw();
}

/** Light the spots that won, pay their chips out, and sweep those that lost to the dealer. */
export function showResults(winners, payouts) {
  for (const spot of spots) {
    const stake = current()[fieldOf(spot)];
    const net = fromWire(payouts[spot.dataset.spot] ?? "0") - stake;
    spot.classList.toggle("winner", winners.includes(spot.dataset.spot) || net > 0n);
    spot.classList.toggle("lost", net < 0n);
    $(".net", spot).textContent = net > 0n ? signed(net) : "";
    if (net) flyChips(spot, net > 0n ? $("#balance") : $(".roads"), net > 0n ? 3 : 1);
  }
}

function clearResults() {
  for (const spot of spots) {
    spot.classList.remove("winner", "lost");
    $(".net", spot).textContent = "";
  }
}

function change(bets) {
  steps.push(bets);
  clearResults();
  play("chip");
  draw();
}

function draw() {
  for (const spot of spots) {
    const amount = current()[fieldOf(spot)];
    const stack = $(".stack", spot);
    enable(spot, !locked);
    if (stack.textContent === (amount ? figure(amount) : "")) continue;
    const chip = element("span", "chip");
    chip.dataset.rank = chips.findLast((button) => BigInt(button.dataset.amount) <= amount)?.dataset.rank ?? 0;
    stack.replaceChildren(...(amount ? [chip, figure(amount)] : []));
  }
  enable($("#undo"), !locked && steps.length > 0);
  enable($("#rebet"), !locked && lastBet !== null && total(lastBet) > 0n && current() !== lastBet);
  for (const button of $$("#clear, #double")) enable(button, !locked && total() > 0n);
  for (const button of $$("#deal, #auto")) enable(button, !locked);
  $("#deal").textContent = total() ? _("Deal for %(amount)s", { amount: figure(total()) }) : $("#deal").dataset.idle;
}

function markChip() {
  for (const chip of chips) chip.setAttribute("aria-pressed", valueOf(chip) === $("#chip").value.trim());
}

for (const spot of spots) {
  onPress(spot, () => change({ ...current(), [fieldOf(spot)]: (current()[fieldOf(spot)] ?? 0n) + typedIn($("#chip")) }));
}
for (const chip of chips) {
  chip.textContent = Number(toWire(BigInt(chip.dataset.amount))).toLocaleString("en", SHORT).replace(/^0/, "");
  chip.classList.toggle("long", chip.textContent.length > 4);
  onPress(chip, () => {
    $("#chip").value = valueOf(chip);
    markChip();
  });
}
onPress($("#undo"), () => {
  steps.pop();
  draw();
});
onPress($("#clear"), () => change({}));
onPress($("#rebet"), () => change(lastBet));
onPress($("#double"), () => change(Object.fromEntries(Object.entries(current()).map(([field, n]) => [field, 2n * n]))));
$("#chip").addEventListener("input", markChip);
markChip();
draw();
