// Verify: recomputes a round in this browser, without asking the server.

import { casino } from "../pages/api.js";
import { $, $$, element, onPress } from "../pages/ui.js";
import { _ } from "../pages/words.js";
import { picker, sha256, verifierOf } from "./dealer.js";

const localTime = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

const revealed = new Map(); // server seeds that have opened since the page was made, by their hash

/** Each check is whether it passed (or null, if it cannot be made yet), and what it claims. */
async function checksOf(round) {
  const game = await verifierOf(round.game);
  const checks = game.checkRecord?.(round) ?? [];
  const seed = round.server_seed ?? revealed.get(round.server_seed_hash);
  if (!seed) {
    const opens = round.reveal_at
      ? _("The cards can be checked once the seed opens: %(time)s.", { time: localTime(round.reveal_at) })
      : _("This server seed is still in use. Change seeds to reveal it.");
    return [...checks, [null, opens]];
  }
  const cards = game.deal(picker(seed, round.client_seed, round.nonce));
  checks.push([sha256(seed) === round.server_seed_hash, _("The server seed has the hash that was promised.")]);
  checks.push([game.cardsMatch?.(cards, round) ?? String(cards) === String(round.cards), _("The seeds deal these cards.")]);
  if (game.payout) checks.push([game.payout(cards, round) === BigInt(round.payout), _("The payout follows from the cards and the odds.")]);
  return checks;
}

async function verify(row, round) {
  const checks = await checksOf(round);
  const line = ([passed, claim]) =>
    passed === null
      ? element("li", "muted", claim)
      : element("li", passed ? "good" : "bad", passed ? `✓ ${claim}` : `✗ ${_("Not true: %(claim)s", { claim })}`);
  $(".checks", row).replaceChildren(...checks.map(line));
  $(".reveal", row).hidden = Boolean(round.reveal_at) || checks.every(([passed]) => passed !== null);
}

for (const row of $$("[data-round]")) {
  const round = JSON.parse(row.dataset.round);
  $("time", row).textContent = localTime(round.time);
  onPress($(".verify", row), () => verify(row, round));
  onPress($(".reveal", row), async () => {
    const { previous } = await casino.changeSeeds({ replaces: round.server_seed_hash });
    revealed.set(round.server_seed_hash, previous.server_seed);
    await verify(row, round);
    $(".verify", row).focus();
  });
}
