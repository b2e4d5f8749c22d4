// The page that finds a table, or opens one.

import { post } from "../pages/api.js";
import { $, onPress, onSubmit, typedIn } from "../pages/ui.js";

const API = "/api/game/teen_patti";
const sitAt = (table) => location.assign(`${table.id}/?sit`);

onPress($("#quick-join"), async () => sitAt(await post(`${API}/quick_join`)));

onSubmit($("#private form"), async ({ boot, variant, seats, no_limit: noLimit, bots }) => {
  const shape = { boot: typedIn(boot), variant: variant.value, seats: seats.value };
  sitAt(await post(`${API}/tables`, { ...shape, no_limit: noLimit?.checked, bots: bots?.checked }));
});
