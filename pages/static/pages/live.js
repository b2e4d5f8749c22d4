// Keeps each [data-live] element filled with the fragment that it names.

import { fetchPage } from "./navigation.js";

const EVERY_MS = 4000;

for (const holder of document.querySelectorAll("[data-live]")) {
  let shown;
  const refresh = async () => {
    if (document.hidden || holder.contains(document.activeElement)) return;
    const response = await fetchPage(holder.dataset.live).catch(() => null);
    const fragment = response?.ok ? await response.text() : shown;
    if (fragment !== shown) holder.innerHTML = shown = fragment;
  };
  refresh();
  setInterval(refresh, EVERY_MS);
}
