// Hi-Lo, worked out again with no help from the server.

import { DECK, withWinnings } from "../lobby/dealer.js";

const value = (card) => "A23456789TJQK".indexOf(card[1]);

export function deal(pick) {
  const first = pick(DECK.slice(0, 44));
  return [first, pick(DECK.filter((card) => card !== first))];
}

export function payout([first, second], round) {
  const rise = value(second) - value(first);
  if (rise === 0) return BigInt(round.stake);
  return rise > 0 === (round.game_type === "HI") ? withWinnings(round.stake, round.odds) : 0n;
}
