// This page's client of the casino.

import { Casino, Refusal } from "../client/casino.js";
import { visitor } from "./visitor.js";
import { _ } from "./words.js";

const notify = (text) => (document.getElementById("offline").textContent = text);

export const casino = new Casino({
  token: visitor?.token,
  language: visitor?.language,
  renewToken: () => location.reload(), // which leads to the front door
  onConnection: (up) => notify(up ? "" : _("Connection lost. Reconnecting…")),
  onWait: notify,
});

export function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}
