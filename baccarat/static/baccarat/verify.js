// Baccarat, worked out again with no help from the server.

import { DECK, withWinnings } from "../lobby/dealer.js";

const value = (card) => "A23456789".indexOf(card[1]) + 1;
const total = (hand) => hand.reduce((sum, card) => sum + value(card), 0) % 10;

function play(draw) {
  const [player, banker] = [[draw(), draw()], [draw(), draw()]];
  if (total(player) < 8 && total(banker) < 8) {
    if (total(player) <= 5) player.push(draw());
    const against = ["0123456789", "0123456789", "0123456789", "012345679", "234567", "4567", "67", ""][total(banker)];
    if (player[2] ? against.includes(value(player[2])) : total(banker) <= 5) banker.push(draw());
  }
  return { player, banker };
}

export function deal(pick) {
  const { player, banker } = play(() => pick(DECK));
  return [...player.slice(0, 2), ...banker.slice(0, 2), ...player.slice(2), ...banker.slice(2)];
}

export function payout(cards, { bets, odds, dragon7_push: dragonPushes }) {
  const left = [...cards];
  const { player, banker } = play(() => left.shift());
  const lead = total(player) - total(banker);
  const dragon7 = lead < 0 && banker.length === 3 && total(banker) === 7;
  const panda = lead > 0 && player.length === 3 && total(player) === 8;
  const pushed = { player: lead === 0, banker: lead === 0 || (dragon7 && dragonPushes) };
  const won = { player: lead > 0, banker: lead < 0, tie: lead === 0, dragon7, panda };
  const paid = (spot) => (pushed[spot] ? BigInt(bets[spot]) : won[spot] ? withWinnings(bets[spot], odds[spot]) : 0n);
  return Object.keys(bets).reduce((sum, spot) => sum + paid(spot), 0n);
}
