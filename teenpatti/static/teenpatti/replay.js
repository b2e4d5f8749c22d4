// The admin's replay of a hand: shows the table as the chosen step left it.

const steps = [...document.querySelectorAll(".replay input")];
const tables = document.querySelectorAll(".replay table");

for (const step of steps) {
  step.addEventListener("change", () => tables.forEach((table, place) => (table.hidden = !steps[place].checked)));
}
