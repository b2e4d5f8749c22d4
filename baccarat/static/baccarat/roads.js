// The roads: where each result goes on the five scoreboards. A result is "player", "banker" or "tie".

export const ROWS = 6;

export const beadPlate = (results) =>
  results.map((result, n) => ({ column: Math.floor(n / ROWS), row: n % ROWS, result }));

/** A tie marks the cell before it. Ties that come before anything else mark the first cell. */
export function bigRoad(results) {
  const marks = [];
  let early = 0;
  for (const result of results) {
    if (result !== "tie") marks.push({ result, ties: marks.length ? 0 : early });
    else if (marks.length) marks.at(-1).ties++;
    else early++;
  }
  return layOut(marks);
}

/** k is 1 for Big Eye Boy, 2 for the Small Road and 3 for the Cockroach Pig. Red means that the pattern held. */
export function derivedRoad(results, k) {
  const lengths = streaks(bigRoad(results)).map((streak) => streak.length);
  const marks = [];
  lengths.forEach((length, c) => {
    if (c > k) marks.push(lengths[c - 1] === lengths[c - 1 - k] ? "red" : "blue");
    for (let r = 1; r < length && c >= k; r++) marks.push(lengths[c - k] === r ? "blue" : "red");
  });
  return layOut(marks.map((result) => ({ result })));
}

function streaks(marks) {
  const found = [];
  for (const mark of marks) {
    if (found.at(-1)?.[0].result === mark.result) found.at(-1).push(mark);
    else found.push([mark]);
  }
  return found;
}

/** Each streak starts a column and goes down. One that runs out of room turns right, and keeps going that way. */
function layOut(marks) {
  const taken = new Set();
  let start = -1;
  return streaks(marks).flatMap((streak) => {
    do start++;
    while (taken.has(`${start},0`));
    let [column, row] = [start, -1];
    return streak.map((mark) => {
      if (column === start && row < ROWS - 1 && !taken.has(`${column},${row + 1}`)) row++;
      else column++;
      taken.add(`${column},${row}`);
      return { ...mark, column, row };
    });
  });
}
