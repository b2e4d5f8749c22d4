// The one document that a partner may frame. It fetches the page that its history entry names, and becomes that page.

import { keep, kept } from "./kept.js";
import { fetchPage, isFramed } from "./navigation.js";
import { meetParent, tellParent } from "./parent.js";
import { steer } from "./steering.js";

const RETRY_MS = 3000;

const { address, launch, spent, origins } = JSON.parse(document.getElementById("shell").textContent);
const reveal = (id) => (document.getElementById(id).hidden = false);

function end() {
  reveal("ended");
  tellParent("leave", { reason: "ended" });
}

async function open() {
  const { path, form } = kept();
  keep({ form: null }); // A reload must not send it again.
  const sending = form && { method: "POST", body: new URLSearchParams(form.fields) };
  const response = await fetchPage(form?.action ?? path, sending);
  if (response.status === 401) return end();
  if (!response.headers.has("Casino-Page")) {
    if (response.status <= 500) keep({ path: "/" }); // Unlike an outage this will not pass, and here there is no menu.
    throw new Error(`${response.url} answered ${response.status}.`);
  }
  const page = await response.text();
  if (response.redirected) keep({ path: response.url });
  document.open(); // This drops all listeners. The page's own scripts would come too late for an early click.
  steer();
  document.write(page);
  document.close();
}

function keepTrying() {
  open().catch(() => {
    reveal("unreachable");
    setTimeout(keepTrying, RETRY_MS);
  });
}

meetParent(origins);
if (launch && window === top) {
  location.replace(launch.path); // Outside a frame, the cookie serves.
} else if (launch) {
  // This copy may come from the cache. The shell's own address says who may frame it now.
  history.replaceState(launch, "", address);
  location.reload();
} else if (spent || !isFramed()) {
  end();
} else {
  history.scrollRestoration = "manual";
  keepTrying();
}
