// Tells the player, as often as they have chosen, how long they have played and to what end.

import { signed } from "./amounts.js";
import { casino } from "./api.js";
import { recall, remember } from "./preferences.js";
import { $ } from "./ui.js";
import { visitor } from "./visitor.js";

const dialog = $("#reminder");

/** Play that goes on by itself waits for this. */
export const reminderRead = () =>
  dialog.open && new Promise((resume) => dialog.addEventListener("close", resume, { once: true }));

async function check() {
  const spell = await casino.get("/api/player/reminder");
  const every = 60 * spell.every_minutes;
  if (!every) return;
  const due = Math.floor(spell.seconds / every);
  const name = `${spell.began_at} ${due}`;
  if (due && recall("reminded") !== name) {
    remember("reminded", name);
    $("#reminder-minutes").textContent = Math.floor(spell.seconds / 60);
    $("#reminder-net").textContent = `${signed(BigInt(spell.net))} ${visitor.currency}`;
    dialog.showModal();
  }
  setTimeout(check, 1000 * (every - (spell.seconds % every)));
}

check();
