// This page's client of the casino.

import { Casino, Refusal } from "../client/casino.js";
import { visitor } from "./visitor.js";
import { _ } from "./words.js";

export const casino = new Casino({
  token: visitor?.token,
  language: visitor?.language,
  renewToken: () => location.reload(), // which leads to the front door
  onConnection: (up) => (document.getElementById("offline").textContent = up ? "" : _("Connection lost. Reconnecting…")),
});

export function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}
