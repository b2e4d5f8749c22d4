// The page that finds a table, or opens one.

import { casino } from "../pages/api.js";
import { go } from "../pages/navigation.js";
import { $, onPress, onSubmit, typedIn } from "../pages/ui.js";

const sitAt = (table) => go(`${table.id}/?sit`);

onPress($("#quick-join"), async () => sitAt(await casino.teenPatti.quickJoin()));

onSubmit($("#private form"), async ({ boot, variant, seats, no_limit: noLimit, bots }) => {
  const shape = { boot: typedIn(boot), variant: variant.value, seats: seats.value };
  sitAt(await casino.teenPatti.openTable({ ...shape, no_limit: noLimit?.checked, bots: bots?.checked }));
});
