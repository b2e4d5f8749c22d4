// Draws a view: the seats round the oval, with the viewer at the bottom, and the pot.

import { figure, fromWire } from "../pages/amounts.js";
import { newCard, turnUp } from "../pages/cards.js";
import { $, $$ } from "../pages/ui.js";
import { _ } from "../pages/words.js";
import { HANDS, nameOf, realWinners } from "./story.js";

// Of the six places round the oval, those that a table of each size uses.
const PLACES = { 2: [0, 3], 3: [0, 2, 4], 4: [0, 1, 3, 5], 5: [0, 1, 2, 4, 5], 6: [0, 1, 2, 3, 4, 5] };
const STATUSES = { waiting: _("Waiting"), blind: _("Blind"), seen: _("Seen"), allIn: _("All-in"), folded: _("Packed") };
const HURRY_SECONDS = 6;

export const seatElement = (number) => $("#seats").children[number];
export const shown = (amount) => figure(fromWire(amount));

let clock = null;
let bottomSeat = 0; // stays where it was when the viewer stands up

export function drawTable(view) {
  const count = view.table.seats;
  while ($("#seats").children.length < count) $("#seats").append($("#seat").content.firstElementChild.cloneNode(true));
  clock = null;
  bottomSeat = view.you ?? bottomSeat;
  for (let number = 0; number < count; number++) {
    seatElement(number).dataset.place = PLACES[count][(number - bottomSeat + count) % count];
    drawSeat(seatElement(number), view.seats.find((seat) => seat.seat === number), view);
  }
  $("#pot").hidden = view.phase === "waiting";
  $("#pot b").textContent = shown(view.pot);
  $("#side-pots").textContent = view.pots.length > 1 ? sidePots(view.pots.map((pot) => shown(pot.amount))) : "";
  $("#joker").hidden = !view.joker;
  $("#joker .card")?.remove();
  if (view.joker) $("#joker").append(newCard(view.joker));
  drawClock();
}

const sidePots = ([main, ...sides]) => _("Main pot %(main)s, side pots %(sides)s", { main, sides: sides.join(" + ") });

function drawSeat(place, seat, view) {
  const won = realWinners(view).find((win) => win.seat === seat?.seat);
  const toAct = seat && seat.seat === view.toAct;
  const states = [seat?.status ?? "empty", seat && seat.seat === view.you ? "mine" : "small", won && "winner", toAct && "to-act"];
  place.className = ["seat", ...states.filter(Boolean)].join(" ");
  $(".plate", place).dataset.label = _("Empty");
  $(".dealer", place).hidden = !seat || view.phase === "waiting" || seat.seat !== view.button;
  drawCards($(".cards", place), seat, view);
  if (!seat) return;
  place.style.setProperty("--hue", (Math.abs(seat.player) * 67) % 360);
  $(".avatar", place).textContent = seat.bot ? "⚙" : [...seat.name][0].toUpperCase();
  $(".name", place).textContent = nameOf(seat);
  $(".stack", place).textContent = shown(seat.chips) + (seat.addedChips === "0" ? "" : ` +${shown(seat.addedChips)}`);
  const status = seat.hand && seat.status !== "folded" ? HANDS[seat.hand] : STATUSES[seat.status];
  $(".status", place).textContent = won ? `${seat.hand ? status : ""} +${shown(won.amount)}`.trim() : status;
  if (toAct) clock = { place, endsAt: performance.now() + view.secondsLeft * 1000, seconds: view.table.turnSeconds };
}

function drawCards(holder, seat, view) {
  const holds = seat && seat.status !== "waiting" && (seat.status !== "folded" || seat.cards);
  const hand = holds ? view.seedHash : "";
  if (holder.dataset.hand !== hand) {
    holder.dataset.hand = hand;
    holder.replaceChildren(...(holds ? [0, 1, 2].map(() => newCard(null, { dealt: true })) : []));
  }
  $$(".card:not(.up)", holder).forEach((card, n) => seat.cards && turnUp(card, seat.cards[n]));
}

function drawClock() {
  if (!clock) return;
  const left = Math.max(0, clock.endsAt - performance.now()) / 1000;
  clock.place.style.setProperty("--left", left / clock.seconds);
  clock.place.classList.toggle("hurry", left < HURRY_SECONDS);
  $(".avatar", clock.place).textContent = Math.ceil(left);
}

setInterval(drawClock, 100);
