// In a frame, links and forms go by way of the shell: the browser would send them with no pass.

import { keep } from "./kept.js";
import { go, resolve } from "./navigation.js";
import { tellParent } from "./parent.js";
import { remember } from "./preferences.js";

/** Listens on the window, so that a page's own listeners come first. */
export function steer() {
  addEventListener("click", follow);
  addEventListener("submit", submit);
}

function follow(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented) return;
  const address = link.getAttribute("href");
  if (link.dataset.leaves) tellParent("leave", { reason: link.dataset.leaves });
  if (address.startsWith("#")) {
    event.preventDefault(); // The browser would make a new history entry, with no pass in it.
    document.getElementById(address.slice(1))?.scrollIntoView();
  } else if (link.dataset.leaves || resolve(address).origin !== location.origin) {
    link.target ||= "_top";
  } else {
    event.preventDefault();
    go(address);
  }
}

function submit(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method === "dialog") return;
  event.preventDefault();
  const action = resolve(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "");
  const fields = String(new URLSearchParams(new FormData(form, submitter)));
  if (form.method === "get") return go(Object.assign(action, { search: fields }));
  if (submitter?.name === "language") remember("language", submitter.value);
  else keep({ form: { action: action.href, fields } });
  location.reload();
}
