// Keeps the returns in the odds grid in step with what is typed. The server works them out.

const editor = document.querySelector(".odds-editor");
const form = editor.closest("form");
const wanted = editor.querySelector("#wanted-return");
const problem = editor.querySelector("#odds-problem");
let latest = 0;

async function ask(fillIn) {
  const asked = ++latest;
  const query = new URLSearchParams(new FormData(form));
  query.delete("csrfmiddlewaretoken");
  if (fillIn) query.set("return", wanted.value);
  const reply = await fetch(`../returns/?${query}`)
    .then((response) => response.json())
    .catch(() => ({ problem: "The returns could not be fetched, so those shown are out of date. Reload the page." }));
  if (asked !== latest) return;
  problem.textContent = reply.problem ?? "";
  reply.rows?.forEach((row, place) => {
    const line = editor.querySelector("tbody").rows[place];
    if (fillIn) line.querySelector("input").value = row.odds;
    line.querySelector(".chance").textContent = row.chance;
    line.querySelector(".says").textContent = row.says;
    line.querySelector(".says").classList.toggle("alarm", row.alarm);
  });
}

form.addEventListener("input", ({ target }) => target !== wanted && ask(false));
editor.querySelector("#fill-in").addEventListener("click", () => ask(true));
wanted.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // which would save the odds as they stand
  ask(true);
});
