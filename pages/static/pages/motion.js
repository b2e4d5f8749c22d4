// Timing and flight, both of which vanish for a player who asks for instant dealing or reduced motion.

import { element } from "./ui.js";

// A button whose meaning has just changed is dead for this long, so that a tap meant for the old one costs nothing.
export const SETTLE_MS = 500;

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const isInstant = () => reduced.matches || document.hidden || document.documentElement.matches(".instant");
export const wait = (ms) => new Promise((resume) => setTimeout(resume, ms));
export const pause = (ms) => (isInstant() ? Promise.resolve() : wait(ms));

export function flyChips(from, to, count = 3) {
  if (isInstant()) return;
  const path = [from, to].map((place) => {
    const { x, y, width, height } = place.getBoundingClientRect();
    return { translate: `${x + width / 2}px ${y + height / 2}px` };
  });
  for (let n = 0; n < count; n++) {
    const chip = document.body.appendChild(element("span", "chip flying"));
    chip.dataset.rank = 1 + (n % 4);
    chip.animate(path, { duration: 420, delay: 50 * n, easing: "ease-in-out", fill: "both" }).onfinish = () => chip.remove();
  }
}
