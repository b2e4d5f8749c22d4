// Sheets that open and close, and the switches in the menu.

import { recall, remember } from "./preferences.js";

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const opener = target.closest("[data-opens]");
  if (opener && opener.ariaDisabled !== "true") document.getElementById(opener.dataset.opens).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog").close();
  if (target.matches("dialog")) {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
  }
});

for (const box of document.querySelectorAll("[data-preference]")) {
  const name = box.dataset.preference;
  const apply = () => document.documentElement.classList.toggle(name, box.checked);
  box.checked = Boolean(recall(name));
  apply();
  box.addEventListener("change", () => {
    remember(name, box.checked);
    apply();
  });
}

// A page that comes back from the browser's cache would show an old balance.
addEventListener("pageshow", (event) => event.persisted && location.reload());
