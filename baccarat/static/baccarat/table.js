// The Baccarat page.

import { get } from "../pages/api.js";
import { holdingBalance, keepBalanceFresh } from "../pages/balance.js";
import { chooseOwnSeed } from "../pages/seeds.js";
import { GameSocket } from "../pages/socket.js";
import { $, $$, attempt, onPress } from "../pages/ui.js";
import { listRound } from "../pages/verdict.js";
import { visitor } from "../pages/visitor.js";
import { Autobet } from "./autobet.js";
import { showCoup } from "./coup.js";
import * as layout from "./layout.js";
import { addResults } from "./scoreboard.js";

const GAME_ID = "og-baccarat";

function showConfig({ customProps }) {
  for (const spot of $$("[data-spot]")) $(".odds", spot).textContent = customProps.odds[spot.dataset.spot];
  $("#auto").hidden = !customProps.autobet;
}

const socket = new GameSocket("/v1/ws", {
  // The odds may have changed while there was no socket to hear of it.
  onOpen: () => get(`/v1/games/configs?game_id=${GAME_ID}&game_session_id=${visitor.token}`).then(showConfig),
  onMessage: ({ eventType, data }) => eventType === "UpdateConfig" && showConfig(data),
});

const act = async (action, data = {}) => (await socket.ask("RoundAction", { gameId: GAME_ID, action, data })).data;
const autobet = new Autobet(act, () => socket.connected());

onPress($("#deal"), async () => {
  layout.lock(true);
  $("#stopped").textContent = "";
  try {
    await holdingBalance(async () => showCoup(await act("Bet", layout.forWire())));
  } finally {
    layout.lock(false);
  }
});

keepBalanceFresh();
attempt($("#deal"), async () => {
  const asked = [get("/api/player/rounds?game=baccarat"), socket.ask("RoundState"), chooseOwnSeed()];
  const [history, state] = await Promise.all(asked);
  addResults(history.results.reverse().map((round) => round.outcome));
  history.results.forEach(listRound);
  if (state.data) autobet.offer(state.data);
  else layout.lock(false);
});
