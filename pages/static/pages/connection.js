// What the API and the sockets share: ids, what is worth sending again, and the notice that the line is down.

import { Refusal } from "./refusal.js";
import { _ } from "./words.js";

export const PATIENCE_MS = 8000;

const TRY_AGAIN = ["BUSY", "OUTCOME_UNKNOWN", "RATE_LIMITED"];
const down = new Set();

/** Not `crypto.randomUUID`, which browsers withhold over plain HTTP. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const backOff = (failures) =>
  new Promise((resume) => setTimeout(resume, Math.min(250 * 2 ** failures, 3000) * (0.75 + Math.random() / 2)));

export function setDown(line, isDown) {
  down[isDown ? "add" : "delete"](line);
  document.getElementById("offline").textContent = down.size ? _("Connection lost. Reconnecting…") : "";
}

export const isPassing = (error) => TRY_AGAIN.includes(error.code);

export function refuse(error) {
  if (error.code === "AUTHENTICATION_FAILED") location.reload(); // which leads to the front door
  throw new Refusal(error.message, error);
}
