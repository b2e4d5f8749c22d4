import { $, $$ } from "./ui.js";
import { visitor } from "./visitor.js";
import { _ } from "./words.js";

const NAMES = JSON.parse($("#card-names").textContent);

export const nameOf = (code) => NAMES[code];

/** A card, face down unless `code` is given. One that is `dealt` slides in. */
export function newCard(code, { dealt = false } = {}) {
  const card = $("#card").content.firstElementChild.cloneNode(true);
  card.className = dealt ? "card dealt" : "card";
  card.setAttribute("aria-label", _("Face-down card"));
  $(".face", card).hidden = true;
  if (code) turnUp(card, code);
  return card;
}

export function turnUp(card, code) {
  const [suit, face] = code;
  card.dataset.suit = suit;
  card.setAttribute("aria-label", nameOf(code));
  for (const index of $$("b", card)) index.textContent = face.replace("T", "10");
  $("img", card).src = `${visitor.static}pages/cards/${code}.${"JQK".includes(face) ? "webp" : "svg"}`;
  $(".face", card).hidden = false;
  card.getBoundingClientRect(); // The face must be laid out face down first, or there is nothing to animate.
  card.classList.add("up");
}
