// Small things that this browser remembers. Storage may be forbidden, and then they last as long as the history entry.

import { keep, kept } from "./kept.js";

export function recall(name) {
  try {
    return JSON.parse(kept().unsaved?.[name] ?? localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(name, text);
  } catch {
    // Browsers limit how often an entry may be changed.
    if (kept().unsaved?.[name] !== text) keep({ unsaved: { ...kept().unsaved, [name]: text } });
  }
}
