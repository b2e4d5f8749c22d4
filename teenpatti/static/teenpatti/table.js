// The page of one table.

import { figure, fromWire, least, most, toWire } from "../pages/amounts.js";
import { casino, unlessRefused } from "../pages/api.js";
import { balance, keepBalanceFresh, showBalance } from "../pages/balance.js";
import { dropQuery } from "../pages/navigation.js";
import { $, announce, attempt, onPress, onSubmit, typedIn } from "../pages/ui.js";
import { _ } from "../pages/words.js";
import { log, tellChanges } from "./events.js";
import { Moves } from "./moves.js";
import { drawTable } from "./seats.js";

const USUAL_BUY_IN_BOOTS = 100n;

const room = $("#room").dataset;
let view = null;
let seededFor = null;

const table = casino.teenPatti.connect(room.table, {
  onOpen: sitIfInvited,
  onView: take,
  onRefused: () => location.reload(), // The page then says why.
});
const moves = new Moves(table);

const maySit = () => view.you === null && !view.closed;

function take(next, handId) {
  const before = view;
  view = next;
  if (view.balance) showBalance(fromWire(view.balance));
  if (!before) log(_("The seed of each hand opens %(when)s.", { when: afterwards(view.table.revealAfterSeconds) }));
  drawTable(view);
  tellChanges(before, view, handId);
  moves.offer(view);

  const seated = view.you !== null;
  $("#sit").hidden = !maySit();
  $("#other-tables").hidden = !view.closed;
  if (seated) $("#stood-up").hidden = true;
  $("#add").hidden = $("#leave").hidden = !seated;
  if (!seated && before?.you !== null) {
    $("#buyIn").value = figure(usualBuyIn());
    if (before) tellStoodUp();
    if (!view.balance) table.state().catch(unlessRefused);
  }
  if (seated && view.nextClientSeed === null && seededFor !== view.nextSeedHash) {
    seededFor = view.nextSeedHash; // Only a seed made after the server's commitment proves anything.
    table.seed().catch(unlessRefused);
  }
}

/** Not only in the log, which a phone hides. */
function tellStoodUp() {
  const textContent = _("You have left the table, and your chips are back in your balance.");
  Object.assign($("#stood-up"), { textContent, hidden: false });
  log(textContent, "headline");
}

function afterwards(seconds) {
  const [unit, length] = [["hour", 3600], ["minute", 60], ["second", 1]].find(([, length]) => seconds % length === 0);
  const time = (seconds / length).toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
  return seconds ? _("%(time)s after it ends", { time }) : _("as soon as it ends");
}

function usualBuyIn() {
  const { boot, minBuyIn } = view.table;
  return most(least(fromWire(boot) * USUAL_BUY_IN_BOOTS, balance / 2n), fromWire(minBuyIn));
}

const join = (amount) => table.join(toWire(amount));

function sitIfInvited() {
  const invited = "sit" in room;
  delete room.sit;
  dropQuery(); // A reload after leaving must not buy in again.
  if (invited && maySit() && usualBuyIn() <= balance / 2n) attempt($("#sit"), () => join(usualBuyIn()));
}

onSubmit($("#sit"), async ({ buyIn }) => {
  await join(typedIn(buyIn));
  $("[data-action=SEE]").focus();
});
onSubmit($("#add-chips form"), async ({ extra }) => {
  await join(typedIn(extra));
  $("#add-chips").close();
});
const leave = () => attempt($("#moves"), table.leave);
$("#leave").addEventListener("click", () => (view.chaal ? $("#leaving").showModal() : leave()));
$("#leave-anyway").addEventListener("click", leave);
keepBalanceFresh();
$("#open-log").addEventListener("click", () => {
  $("#open-log").setAttribute("aria-expanded", $("#log").classList.toggle("open"));
  $("#log").scrollTop = $("#log").scrollHeight;
});
onPress($("#copy"), () => {
  $("#invite-link").select();
  // Over plain HTTP there is no navigator.clipboard. This works there too.
  if (document.execCommand("copy")) announce(($("#copy").textContent = _("Copied")));
});
