// The page of limits and breaks.

import { Refusal } from "../client/casino.js";
import { casino } from "../pages/api.js";
import { $, $$, attempt, onPress, onSubmit, typedIn } from "../pages/ui.js";
import { _ } from "../pages/words.js";

/** All are read before any is sent, so that a slip in one changes none. */
async function save(inputs) {
  const limits = inputs.map((input) => {
    const [measure, period] = input.name.split("-");
    return { measure, period, amount: input.value.trim() ? typedIn(input) : null };
  });
  for (const limit of limits) await casino.post("/api/player/limits", limit, { repeatable: true });
  location.reload();
}

onSubmit($("#limits"), () => save($$("#limits input").filter((input) => input.value !== input.defaultValue)));

for (const button of $$("[data-keeps]")) {
  const input = $(`#${button.dataset.keeps}`);
  onPress(button, () => save([Object.assign(input, { value: input.defaultValue })]));
}

$("#reminders select").addEventListener("change", ({ target }) =>
  attempt(target.form, async () => {
    await casino.post("/api/player/reminder", { every_minutes: target.value }, { repeatable: true });
    $("#reminder-saved").textContent = _("Saved.");
  }),
);

onSubmit($("#break"), async ({ days, understood }) => {
  if (!understood.checked) throw new Refusal(_("First confirm that nobody can end it early."));
  await casino.post("/api/player/exclusion", days.value ? { days: days.value } : { permanent: true }, { repeatable: true });
  scrollTo(0, 0);
  location.reload();
});
