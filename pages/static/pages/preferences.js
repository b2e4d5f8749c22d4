// Small things that this browser remembers. Storage may be forbidden, and then they last as long as the page.

const unsaved = new Map();

export function recall(name) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
