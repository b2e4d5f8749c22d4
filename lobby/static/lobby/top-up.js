import { money } from "../pages/amounts.js";
import { post } from "../pages/api.js";
import { $, announce, balance, onPress, showBalance } from "../pages/ui.js";
import { _ } from "../pages/words.js";

onPress($("#top-up"), async () => {
  showBalance((await post("/api/player/top_up")).balance);
  announce(_("Your balance is %(amount)s.", { amount: money(balance) }));
  $("#run-out").remove();
});
