import { casino } from "./api.js";
import { visitor } from "./visitor.js";

/** Done before the first bet: a client seed that the server chose would prove nothing. */
export async function chooseOwnSeed() {
  if (!visitor.unchosenSeeds) return;
  try {
    await casino.changeSeeds({ replaces: visitor.unchosenSeeds });
  } catch (refusal) {
    if (refusal.code !== "ID_REUSED") throw refusal; // Another tab has chosen one.
  }
}
