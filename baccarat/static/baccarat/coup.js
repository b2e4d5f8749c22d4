// Deals a round that the server has settled, and tells it in words.

import { fromWire, sum } from "../pages/amounts.js";
import { showBalance } from "../pages/balance.js";
import { nameOf, newCard, turnUp } from "../pages/cards.js";
import { pause } from "../pages/motion.js";
import { play } from "../pages/sound.js";
import { $, $$ } from "../pages/ui.js";
import { clearVerdict, inWords, showVerdict } from "../pages/verdict.js";
import { _ } from "../pages/words.js";
import { betsIn, showPlayed, showResults } from "./layout.js";
import { addResults, winnerOf } from "./scoreboard.js";

const codeOf = ({ suit, index }) => "HDCS"[suit] + "A23456789TJQK"[index];
const totalOf = (cards) => cards.reduce((total, card) => total + card.value, 0) % 10;

export async function showCoup(data) {
  const hands = { player: data.playerHand.cards, banker: data.bankerHand.cards };
  sweep();
  showPlayed(betsIn(data));
  for (const [side, n] of [["player", 0], ["player", 1], ["banker", 0], ["banker", 1], ["player", 2], ["banker", 2]]) {
    if (!hands[side][n]) continue;
    if (n === 2) await pause(70);
    const card = $(`#${side}-hand .cards`).appendChild(newCard(null, { dealt: true }));
    play("card");
    await pause(90);
    turnUp(card, codeOf(hands[side][n]));
    $(`#${side}-hand .total`).textContent = totalOf(hands[side].slice(0, n + 1));
  }
  await pause(200);
  settle(data, hands);
}

function sweep() {
  clearVerdict();
  for (const hand of $$(".hand")) hand.classList.remove("winner");
  for (const holder of $$(".hand .cards, .hand .total, #reason")) holder.replaceChildren();
}

function settle(data, hands) {
  const winner = winnerOf(data.outcome);
  const stake = fromWire(data.totalBetAmount);
  const payout = sum(Object.values(data.payouts).map((amount) => fromWire(amount)));
  const result = { player: _("Player wins"), banker: _("Banker wins"), tie: _("Tie"), panda: _("Panda"), dragon7: _("Dragon 7") };
  const [player, banker] = Object.values(hands).map((cards) => `${cards.map(codeOf).map(nameOf).join(", ")}: ${totalOf(cards)}`);
  const story = _("Player has %(player)s. Banker has %(banker)s.", { player, banker });
  $("#reason").textContent = reason(hands);
  $(`#${winner}-hand`)?.classList.add("winner");
  showResults(data.outcome === "dragon7" ? [data.outcome] : [winner, data.outcome], data.payouts);
  showVerdict(result[data.outcome] + (stake ? ` · ${inWords(stake, payout)}` : ""), stake, payout, story);
  showBalance(fromWire(data.balance));
  addResults([data.outcome]);
}

/** Why each hand took a third card or did not, read off what was dealt. */
function reason({ player, banker }) {
  const [mine, theirs] = [player, banker].map((cards) => totalOf(cards.slice(0, 2)));
  if (Math.max(mine, theirs) >= 8) return _("A natural %(total)s: no more cards.", { total: Math.max(mine, theirs) });
  if (!player[2]) {
    const stands = _("Player stands on %(total)s.", { total: mine });
    const values = { total: theirs };
    return `${stands} ${banker[2] ? _("Banker draws on %(total)s.", values) : _("Banker stands on %(total)s.", values)}`;
  }
  const values = { total: theirs, third: player[2].value };
  const answer = banker[2]
    ? _("Banker draws on %(total)s against a third card of %(third)s.", values)
    : _("Banker stands on %(total)s against a third card of %(third)s.", values);
  return `${_("Player draws on %(total)s.", { total: mine })} ${answer}`;
}
