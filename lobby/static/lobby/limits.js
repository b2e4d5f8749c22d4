// The page of limits and breaks.

import { post } from "../pages/api.js";
import { Refusal } from "../pages/refusal.js";
import { $, $$, attempt, onPress, onSubmit, typedIn } from "../pages/ui.js";
import { _ } from "../pages/words.js";

/** All are read before any is sent, so that a slip in one changes none. */
async function save(inputs) {
  const limits = inputs.map((input) => {
    const [measure, period] = input.name.split("-");
    return { measure, period, amount: input.value.trim() ? typedIn(input) : null };
  });
  for (const limit of limits) await post("/api/player/limits", limit);
  location.reload();
}

onSubmit($("#limits"), () => save($$("#limits input").filter((input) => input.value !== input.defaultValue)));

for (const button of $$("[data-keeps]")) {
  const input = $(`#${button.dataset.keeps}`);
  onPress(button, () => save([Object.assign(input, { value: input.defaultValue })]));
}

$("#reminders select").addEventListener("change", ({ target }) =>
  attempt(target.form, async () => {
    await post("/api/player/reminder", { every_minutes: target.value });
    $("#reminder-saved").textContent = _("Saved.");
  }),
);

onSubmit($("#break"), async ({ days, understood }) => {
  if (!understood.checked) throw new Refusal(_("First confirm that nobody can end it early."));
  await post("/api/player/exclusion", days.value ? { days: days.value } : { permanent: true });
  scrollTo(0, 0);
  location.reload();
});
