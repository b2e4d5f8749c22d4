// Draws the roads.

import { $, $$ } from "../pages/ui.js";
import { _ } from "../pages/words.js";
import { ROWS, beadPlate, bigRoad, derivedRoad } from "./roads.js";

const KEPT = 240;
const CELL = 10;
const WINNERS = { panda: "player", dragon7: "banker" };
const LETTERS = { player: _("P"), banker: _("B"), tie: _("T") };

const results = [];

export const winnerOf = (outcome) => WINNERS[outcome] ?? outcome;

export function addResults(outcomes) {
  results.push(...outcomes.map(winnerOf));
  if (results.length > KEPT) results.splice(0, KEPT / 2);
  drawAll();
}

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

const ring = () => [shape("circle", { class: "ring", r: 3.5 })];
const dot = () => [shape("circle", { class: "solid", r: 4.4 })];
const slash = (colour = "") => [shape("path", { class: `slash ${colour}`, d: "M-3.5 3.5 3.5-3.5" })];
const bead = ({ result }) => [...dot(), shape("text", { y: 2.3 }, LETTERS[result])];
const ringWithTies = ({ ties }) => [
  ...ring(),
  ...(ties ? slash("tie") : []),
  ...(ties > 1 ? [shape("text", { class: "count", y: 2.3 }, ties)] : []),
];

/** As many of the latest columns as fit. */
function draw(board, cells, mark) {
  const { width, height } = board.getBoundingClientRect();
  const columns = Math.max(1, Math.floor((ROWS * width) / height) || 1);
  const first = Math.max(0, Math.max(0, ...cells.map((cell) => cell.column)) + 1 - columns);
  const across = Array.from({ length: ROWS - 1 }, (unused, n) => `M0 ${(n + 1) * CELL}h${(columns + 1) * CELL}`);
  const down = Array.from({ length: columns }, (unused, n) => `M${(n + 1) * CELL} 0v${ROWS * CELL}`);
  board.setAttribute("viewBox", `0 0 ${columns * CELL} ${ROWS * CELL}`);
  board.setAttribute("preserveAspectRatio", "xMinYMid");
  board.replaceChildren(shape("path", { class: "grid", d: [...across, ...down].join("") }));
  for (const cell of cells.filter(({ column }) => column >= first)) {
    const transform = `translate(${(cell.column - first + 0.5) * CELL} ${(cell.row + 0.5) * CELL})`;
    board.appendChild(shape("g", { class: cell.result, transform })).append(...mark(cell));
  }
}

function drawAll() {
  draw($("#bead-plate"), beadPlate(results), bead);
  draw($("#big-road"), bigRoad(results), ringWithTies);
  $$(".derived").forEach((board, n) => draw(board, derivedRoad(results, n + 1), [ring, dot, () => slash()][n]));
}

new ResizeObserver(drawAll).observe($(".roads"));
