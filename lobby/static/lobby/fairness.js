// The fairness page: change seeds, and deal from any.

import { Refusal, randomId } from "../client/casino.js";
import { casino } from "../pages/api.js";
import { newCard } from "../pages/cards.js";
import { $, element, onSubmit, typedIn } from "../pages/ui.js";
import { _ } from "../pages/words.js";
import { picker, sha256, verifierOf } from "./dealer.js";

$("#client_seed").value = randomId();

onSubmit($("#change"), async ({ client_seed: seed }) => {
  if (!seed.value) throw new Refusal(_("Type a client seed: anything will do."), { field: seed.name });
  await casino.changeSeeds({ clientSeed: seed.value, replaces: $("#change").dataset.replaces });
  location.reload();
});

onSubmit($("#redeal"), async ({ game, server, client, nonce }) => {
  const seed = server.value.trim();
  const cards = (await verifierOf(game.value)).deal(picker(seed, client.value, typedIn(nonce, 0)));
  const hash = element("p", "muted", `${_("Server seed hash")}: `);
  hash.append(element("code", "", sha256(seed)));
  $("#dealt").replaceChildren(...cards.map((code) => newCard(code)), hash);
});
