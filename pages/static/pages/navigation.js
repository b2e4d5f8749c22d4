// Going from page to page. In a frame the address stays that of the shell, and its history entry names the page.

import { keep, kept } from "./kept.js";
import { recall } from "./preferences.js";

export const isFramed = () => Boolean(kept().pass);

/** `address` as the page means it. */
export const resolve = (address) => new URL(address, new URL(kept().path ?? "", location.href));

export function go(address) {
  if (!isFramed()) return location.assign(address);
  keep({ path: resolve(address).href });
  location.reload();
}

export function dropQuery() {
  if (isFramed()) keep({ path: resolve("").pathname });
  else history.replaceState(history.state, "", location.pathname);
}

export function fetchPage(address, options) {
  const headers = isFramed() ? { "Casino-Pass": kept().pass } : {};
  if (isFramed() && recall("language")) headers["Accept-Language"] = recall("language");
  return fetch(address, { ...options, headers, mode: "same-origin" });
}
