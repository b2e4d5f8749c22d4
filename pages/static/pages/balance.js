// The balance in the top bar. A round shows its own result; between rounds this picks up what changed elsewhere.

import { figure } from "./amounts.js";
import { casino, unlessRefused } from "./api.js";
import { tellParent } from "./parent.js";
import { visitor } from "./visitor.js";

const EVERY_MS = 10_000;

export let balance = BigInt(visitor?.balance ?? 0);

let holds = 0;
let changes = 0;
let told = null;

export function showBalance(amount) {
  changes++;
  balance = BigInt(amount);
  document.getElementById("balance").textContent = figure(balance);
  // The parent hears only what the player sees, so it cannot give a result away either.
  if (told !== balance) tellParent("balance", { balance: Number(balance), currency: visitor.currency, decimals: visitor.decimals });
  told = balance;
}

/** While `work` runs, only it may show a new balance: the true one would give away cards that are still face down. */
export async function holdingBalance(work) {
  holds++;
  changes++;
  try {
    return await work();
  } finally {
    holds--;
  }
}

export async function refreshBalance() {
  const before = changes;
  if (holds) return;
  const player = await casino.player();
  if (changes === before) showBalance(player.balance);
}

export function keepBalanceFresh() {
  let asking = null;
  // Nobody asked, so if a partner's wallet is away the old figure stays.
  const refresh = () => document.hidden || (asking ??= refreshBalance().catch(unlessRefused).finally(() => (asking = null)));
  setInterval(refresh, EVERY_MS);
  document.addEventListener("visibilitychange", refresh);
}

// A page does not wait for a partner's wallet, so its balance comes after it.
if (visitor?.balanceIsElsewhere) refreshBalance().catch(unlessRefused);
