// Tells what changed between two views: in the log, aloud, and by chips that fly.

import { flyChips, pause } from "../pages/motion.js";
import { recall, remember } from "../pages/preferences.js";
import { play } from "../pages/sound.js";
import { $, announce, element } from "../pages/ui.js";
import { _ } from "../pages/words.js";
import { seatElement } from "./seats.js";
import { actionInWords, holdingInWords, realWinners, winInWords } from "./story.js";

const LOG_LINES = 200;
const HASHES_KEPT = 500;

export function log(text, className = "") {
  const lines = $("#log");
  lines.append(element("li", className, text));
  if (lines.children.length > LOG_LINES) lines.firstChild.remove();
  lines.scrollTop = lines.scrollHeight;
  announce(text);
}

export function tellChanges(before, view, handId) {
  const sameHand = before?.seedHash === view.seedHash;
  const at = (number, where = view) => where?.seats.find((seat) => seat.seat === number);
  if (view.seedHash && !sameHand) {
    log(_("New hand."), "headline");
    play("card");
  }
  for (const step of view.actions.filter(({ n }) => !sameHand || n > before.actions.at(-1).n)) {
    const seat = step.action === "LEAVE" ? at(step.seat, before) : at(step.seat);
    if (step.action !== "BOOT") log(actionInWords(step, seat));
    if (step.amount !== "0" && before) {
      flyChips(seatElement(step.seat), $("#pot"), step.action === "BOOT" ? 1 : 3);
      play("chip");
    }
  }
  for (const seat of view.seats) {
    if (seat.cards && !(sameHand && at(seat.seat, before)?.cards)) log(holdingInWords(seat));
  }
  if (view.phase === "ended" && !(sameHand && before.phase === "ended")) tellEnd(view, handId);
  if (view.toAct !== null && view.toAct === view.you && view.turn !== before?.turn) {
    announce(view.asker === null ? _("Your turn.") : _("You are asked for a sideshow."));
    play("turn");
  }
  showStatus(view);
}

async function tellEnd(view, handId) {
  // The history page checks each record against the hash that was given when its hand ended.
  remember("recordHashes", [...(recall("recordHashes") ?? []), [handId, view.recordHash]].slice(-HASHES_KEPT));
  for (const win of view.winners) log(winInWords(win, view), "headline");
  await pause(450);
  for (const win of view.winners) flyChips($("#pot"), seatElement(win.seat), 6);
  if (realWinners(view).some((win) => win.seat === view.you)) play("win");
}

function showStatus(view) {
  const verdict = $("#verdict");
  const mine = realWinners(view).find((win) => win.seat === view.you);
  verdict.classList.toggle("won", Boolean(mine));
  if (view.closed) verdict.textContent = _("This table has been closed.");
  else if (view.phase === "ended") verdict.textContent = winInWords(mine ?? realWinners(view)[0] ?? view.winners[0], view);
  else if (view.phase === "waiting") verdict.textContent = view.secondsLeft === null ? _("Waiting for players") : _("Dealing soon");
  else if (view.asker !== null) verdict.textContent = _("Sideshow?");
  else verdict.textContent = view.toAct === view.you ? _("Your turn") : "";
}
