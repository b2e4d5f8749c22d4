// The Baccarat page.

import { casino, unlessRefused } from "../pages/api.js";
import { holdingBalance, keepBalanceFresh } from "../pages/balance.js";
import { chooseOwnSeed } from "../pages/seeds.js";
import { $, $$, attempt, onPress } from "../pages/ui.js";
import { listRound } from "../pages/verdict.js";
import { Autobet } from "./autobet.js";
import { showCoup } from "./coup.js";
import * as layout from "./layout.js";
import { addResults } from "./scoreboard.js";

function showConfig({ customProps }) {
  for (const spot of $$("[data-spot]")) $(".odds", spot).textContent = customProps.odds[spot.dataset.spot];
  $("#auto").hidden = !customProps.autobet;
}

const table = casino.baccarat.connect({
  // The odds may have changed while there was no socket to hear of it.
  onOpen: () => casino.baccarat.config().then(showConfig, unlessRefused),
  onConfig: showConfig,
});
const autobet = new Autobet(table);

onPress($("#deal"), async () => {
  layout.lock(true);
  $("#stopped").textContent = "";
  try {
    await holdingBalance(async () => showCoup(await table.bet(layout.forWire())));
  } finally {
    layout.lock(false);
  }
});

keepBalanceFresh();
attempt($("#deal"), async () => {
  const asked = [casino.rounds({ game: "baccarat" }), table.state(), chooseOwnSeed()];
  const [history, run] = await Promise.all(asked);
  addResults(history.results.reverse().map((round) => round.outcome));
  history.results.forEach(listRound);
  if (run) autobet.offer(run);
  else layout.lock(false);
});
