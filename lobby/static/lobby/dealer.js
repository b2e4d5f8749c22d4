// The dealing scheme, written a second time on purpose: a verifier that shared the server's code would prove less.
// Hashes come from a library, since browsers withhold crypto.subtle over plain HTTP.

import { hmac } from "./vendor/noble-hashes/hmac.js";
import { sha256 as hash } from "./vendor/noble-hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "./vendor/noble-hashes/utils.js";

export const DECK = [..."23456789TJQKA"].flatMap((face) => [..."DHSC"].map((suit) => suit + face));

export const sha256 = (text) => bytesToHex(hash(utf8ToBytes(text)));

/** A function that picks one of the cards that it is given, by the next four bytes that these seeds yield. */
export function picker(serverSeed, clientSeed, nonce) {
  let [picks, block] = [0, null];
  return (cards) => {
    if (picks % 8 === 0) block = hmac(hash, utf8ToBytes(serverSeed), utf8ToBytes(`${clientSeed}:${nonce}:${picks / 8}`));
    const number = new DataView(block.buffer, block.byteOffset).getUint32(4 * (picks++ % 8));
    return cards[Math.floor((number * cards.length) / 2 ** 32)];
  };
}

export function withWinnings(stake, odds) {
  const [whole, part = ""] = odds.split(".");
  return BigInt(stake) + (BigInt(stake) * BigInt(whole + part)) / 10n ** BigInt(part.length);
}

/** A game's verifier has `deal`, and may have `payout`, `cardsMatch` and `checkRecord`. */
export const verifierOf = (game) => import(`../${game}/verify.js`);
