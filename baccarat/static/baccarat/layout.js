// The chips on the five spots.

import { figure, fromWire, sum, toWire } from "../pages/amounts.js";
import { play } from "../pages/sound.js";
import { $, $$, element, enable, onPress, typedIn } from "../pages/ui.js";
import { _ } from "../pages/words.js";

const spots = $$("[data-spot]");
const chips = $$("[data-amount]");
const fieldOf = (spot) => `${spot.dataset.spot}BetAmount`;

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
  draw();
}

export function showWinners(names) {
  for (const spot of spots) spot.classList.toggle("winner", names.includes(spot.dataset.spot));
}

function change(bets) {
  steps.push(bets);
  showWinners([]);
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
  enable($("#deal"), !locked);
  $("#deal").textContent = total() ? _("Deal for %(amount)s", { amount: figure(total()) }) : _("Deal");
}

function markChip() {
  for (const chip of chips) chip.setAttribute("aria-pressed", chip.textContent === $("#chip").value.trim());
}

for (const spot of spots) {
  onPress(spot, () => change({ ...current(), [fieldOf(spot)]: (current()[fieldOf(spot)] ?? 0n) + typedIn($("#chip")) }));
}
for (const chip of chips) {
  onPress(chip, () => {
    $("#chip").value = chip.textContent;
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
