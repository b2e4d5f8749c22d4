// The autobet panel. The server keeps the run and decides when it ends; this only asks for each next round.

import { Refusal } from "../client/casino.js";
import { figure, fromWire, money, signed, toWire } from "../pages/amounts.js";
import { holdingBalance } from "../pages/balance.js";
import { SETTLE_MS, isInstant, wait } from "../pages/motion.js";
import { reminderRead } from "../pages/reminder.js";
import { $, announce, attempt, onPress, onSubmit, typedIn } from "../pages/ui.js";
import { _ } from "../pages/words.js";
import { showCoup } from "./coup.js";
import * as layout from "./layout.js";

const DECIMALS = { autobetMax: 0, onWin: 6, onLoss: 6, stopOnProfit: undefined, stopOnLoss: undefined };
const REASONS = {
  autobetMax: _("Autobet played all its rounds."),
  stopOnProfit: _("Autobet reached its profit target."),
  stopOnLoss: _("Autobet stopped at its loss limit."),
  betLimit: _("Autobet stopped: the next bet would break the table's limits, or your own."),
  insufficientFunds: _("Autobet stopped: the next bet is more than your balance."),
};

const profitOf = (run) => fromWire(run.autobetPayout) - fromWire(run.autobetAmount);

export class Autobet {
  #table;
  #run = null;
  #playing = Promise.resolve();
  #stopping = false;
  #waiting = new AbortController();

  constructor(table) {
    this.#table = table;
    onSubmit($("#plan form"), (fields) => this.#start(fields));
    onPress($("#resume"), () => this.#keepPlaying());
    onPress($("#stop"), () => this.#stop());
  }

  /** A run that was left going waits for the player to resume it. */
  offer(run) {
    layout.showPlayed(layout.betsIn(run));
    this.#show(run);
    $("#resume").hidden = false;
  }

  async #start(fields) {
    if (!layout.total()) throw new Refusal(_("Place your chips on the table first."));
    const plan = Object.entries(DECIMALS)
      .filter(([name]) => fields[name].value.trim())
      .map(([name, decimals]) => [name, toWire(typedIn(fields[name], decimals), decimals)]);
    layout.lock(true);
    try {
      const first = await holdingBalance(() => this.#table.autobet({ ...layout.forWire(), ...Object.fromEntries(plan) }));
      $("#plan").close();
      attempt($("#stop"), () => this.#keepPlaying(first));
    } catch (refusal) {
      layout.lock(false);
      throw refusal;
    }
  }

  #keepPlaying(first) {
    $("#resume").hidden = true;
    this.#stopping = false;
    this.#waiting = new AbortController();
    this.#show(first ? { ...first, autobetCount: 0, autobetAmount: "0", autobetPayout: "0", nextBet: first } : this.#run);
    $("#stop").focus();
    const playing = holdingBalance(() => this.#play(first));
    this.#playing = playing.catch(() => {});
    return playing;
  }

  async #play(first) {
    for (let round = first; !this.#stopping; round = null) {
      try {
        round ??= await this.#table.nextBet({ signal: this.#waiting.signal });
      } catch (refusal) {
        if (this.#stopping) return; // The bet was waiting for its turn, and Stop came first.
        await this.#table.endAutobet();
        this.#finish(_("Autobet stopped."));
        throw refusal;
      }
      await showCoup(round);
      this.#show(round);
      if (round.roundEnded) return this.#finish(REASONS[round.stopReason]);
      await wait(isInstant() ? 150 : 700);
      await reminderRead();
      await this.#table.connected(); // A bet that waited for the line would outlive a Stop.
    }
  }

  /** No further round is asked for from this moment, whether or not the server can be reached. */
  async #stop() {
    if (this.#stopping) return;
    this.#stopping = true;
    this.#waiting.abort();
    $("#stop").textContent = _("Stopping…");
    await Promise.all([this.#table.endAutobet(), this.#playing]);
    if (!$("#running").hidden) this.#finish(_("You stopped autobet."));
    this.#stopping = false;
    $("#stop").textContent = _("Stop");
  }

  #show(run) {
    const profit = profitOf((this.#run = run));
    layout.lock(true);
    $("#by-hand").hidden = true;
    $("#running").hidden = false;
    $("#stopped").textContent = "";
    $("#rounds").textContent = run.autobetMax ? `${run.autobetCount} / ${run.autobetMax}` : run.autobetCount;
    $("#next-bet").textContent = run.nextBet ? figure(layout.total(layout.betsIn(run.nextBet))) : "–";
    Object.assign($("#profit"), { textContent: signed(profit), className: profit > 0n ? "good" : profit ? "bad" : "" });
  }

  #finish(reason) {
    const run = this.#run;
    const tally = _("Rounds: %(rounds)s. Profit: %(profit)s.", { rounds: run.autobetCount, profit: money(profitOf(run)) });
    announce(($("#stopped").textContent = `${reason} ${tally}`));
    $("#running").hidden = true;
    $("#by-hand").hidden = false;
    layout.showPlayed(layout.betsIn(run, "original"));
    wait(SETTLE_MS).then(() => layout.lock(!$("#running").hidden)); // Deal is now where Stop was.
    $("#auto").focus();
  }
}
