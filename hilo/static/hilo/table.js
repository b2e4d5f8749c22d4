// The Hi-Lo page.

import { Refusal } from "../client/casino.js";
import { figure, fromWire, least, money, most } from "../pages/amounts.js";
import { casino } from "../pages/api.js";
import { balance, holdingBalance, keepBalanceFresh, refreshBalance, showBalance } from "../pages/balance.js";
import { nameOf, newCard, turnUp } from "../pages/cards.js";
import { pause } from "../pages/motion.js";
import { recall, remember } from "../pages/preferences.js";
import { chooseOwnSeed } from "../pages/seeds.js";
import { play } from "../pages/sound.js";
import { $, $$, announce, attempt, element, enable, onPress, typedIn } from "../pages/ui.js";
import { clearVerdict, inWords, listRound, showVerdict } from "../pages/verdict.js";
import { visitor } from "../pages/visitor.js";
import { _ } from "../pages/words.js";

const RECENT = 12;
const LOOK_MS = 700;
const STAKE_KEY = `hilo stake in ${visitor.currency}`;

const stake = $("#stake");
const guesses = $$("[data-guess]");
let batch = null;

function setBatch(shown) {
  batch = shown;
  for (const button of guesses) enable(button, batch);
  enable($("#skip"), batch);
}

async function deal() {
  setBatch(null);
  try {
    const shown = await casino.hilo.deal();
    const first = newCard(null, { dealt: true });
    $("#cards").replaceChildren(first, newCard(null, { dealt: true }));
    play("card");
    await pause(140);
    turnUp(first, shown.first_card);
    announce(_("Your card: %(card)s.", { card: nameOf(shown.first_card) }));
    setBatch(shown);
    showOffer();
  } finally {
    enable($("#skip"), true);
  }
}

function showOffer() {
  if (!batch) return;
  const faces = $$("#ladder span");
  const place = faces.findIndex((face) => face.dataset.face === batch.first_card[1]);
  faces.forEach((face, n) => (face.className = n < place ? "lower" : n > place ? "higher" : "same"));
  for (const button of guesses) {
    const { guess } = button.dataset;
    $(".chance", button).textContent = _("%(chance)s chance", { chance: batch.chances[guess] });
    $(".payout", button).textContent = payoutAt(batch.odds[guess]);
  }
}

function payoutAt(odds) {
  try {
    const amount = typedIn(stake);
    return _("Pays %(amount)s", { amount: money(amount + (amount * fromWire(odds, 4)) / 10_000n) });
  } catch {
    return _("%(odds)s to 1", { odds });
  }
}

async function bet(guess) {
  const [shown, amount] = [batch, typedIn(stake)];
  setBatch(null);
  clearVerdict();
  let reply;
  try {
    reply = await casino.hilo.bet(shown, guess, amount);
  } catch (refusal) {
    setBatch(shown);
    if (!refusal.code?.startsWith("BATCH_")) throw refusal;
    await deal();
    throw new Refusal(`${refusal.message} ${_("Here is a new one.")}`);
  }
  turnUp($("#cards").lastChild, reply.second_card);
  play("card");
  await pause(300);
  const payout = BigInt(reply.reward_amount);
  showBalance(reply.balance);
  showVerdict(inWords(amount, payout), amount, payout, `${nameOf(reply.second_card)}.`);
  addRecent([reply.first_cards, reply.second_card], payout - amount);
  remember(STAKE_KEY, stake.value);
  await pause(LOOK_MS);
  $("#verdict").classList.add("past");
  $("#verdict").textContent = _("Last round: %(verdict)s", { verdict: inWords(amount, payout) });
  await deal();
}

function addRecent(cards, net) {
  const item = element("li", net > 0 ? "won" : net < 0 ? "lost" : "");
  const result = net > 0 ? _("Won") : net < 0 ? _("Lost") : _("You break even");
  item.append(...cards.map((code) => newCard(code)), element("span", "unseen", result));
  $("#recent").prepend(item);
  $("#recent").children[RECENT]?.remove();
}

async function changeStake(change) {
  const [limits] = await Promise.all([casino.hilo.config(), refreshBalance()]);
  const top = least(BigInt(limits.bet_max), balance);
  stake.value = figure(most(least(change(top), top), BigInt(limits.bet_min)));
  showOffer();
}

for (const button of guesses) onPress(button, () => holdingBalance(() => bet(button.dataset.guess)));
onPress($("#skip"), () => {
  clearVerdict();
  return deal();
});
onPress($("#half"), () => changeStake(() => typedIn(stake) / 2n));
onPress($("#double"), () => changeStake(() => typedIn(stake) * 2n));
onPress($("#max"), () => changeStake((top) => top));
stake.addEventListener("input", showOffer);

stake.value = recall(STAKE_KEY) ?? stake.value;
keepBalanceFresh();
$("#cards").append(newCard(), newCard());
attempt($("#skip"), async () => {
  const [history] = await Promise.all([casino.rounds({ game: "hilo" }), chooseOwnSeed()]);
  for (const round of history.results.slice(0, RECENT).reverse()) {
    addRecent(round.cards, round.payout - round.stake);
    listRound(round);
  }
  await deal();
});
