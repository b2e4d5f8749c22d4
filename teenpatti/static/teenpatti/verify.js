// Teen Patti, worked out again with no help from the server.

import { DECK, sha256 } from "../lobby/dealer.js";
import { recall } from "../pages/preferences.js";
import { _ } from "../pages/words.js";

export function deal(pick) {
  const left = [...DECK];
  return DECK.map(() => left.splice(left.indexOf(pick(left)), 1)[0]);
}

/** What can be checked before the seed opens. */
export function checkRecord(round) {
  const record = JSON.parse(round.record_text);
  const given = new Map(recall("recordHashes") ?? []).get(round.hand_id);
  const ofThisHand = record.server_seed_hash === round.server_seed_hash && record.client_seed === round.client_seed;
  return [
    [sha256(round.record_text) === round.record_hash && ofThisHand, _("The hand's record has its hash.")],
    ...(given ? [[given === round.record_hash, _("That is the hash that this browser was given when the hand ended.")]] : []),
  ];
}

/** Whether the joker, every hand that was shown, and the player's own all came from this deck. */
export function cardsMatch(deck, round) {
  const { players, joker } = JSON.parse(round.record_text);
  const count = players.length;
  const hands = players.map((player, place) => String([0, 1, 2].map((n) => deck[place + n * count])));
  return (
    (!joker || joker === deck[3 * count]) &&
    players.every((player, place) => !player.shown || String(player.shown) === hands[place]) &&
    (!round.cards.length || hands.includes(String(round.cards)))
  );
}
