// What a frame tells the page around it.

let listed = [];

/** The shell calls this. The page that it becomes has the same window, and so the same copy of this module. */
export function meetParent(origins) {
  // Naming an origin that is not the parent's is safe, but it puts an error in the console.
  const actual = location.ancestorOrigins?.[0];
  listed = origins.includes(actual) ? [actual] : origins;
}

export function tellParent(what, details) {
  if (window !== parent) for (const origin of listed) parent.postMessage({ type: `casino:${what}`, ...details }, origin);
}
