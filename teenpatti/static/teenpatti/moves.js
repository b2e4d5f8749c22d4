// The buttons. They offer only what the view allows.

import { figure, fromWire, least, toWire } from "../pages/amounts.js";
import { SETTLE_MS } from "../pages/motion.js";
import { $, $$, enable, onPress } from "../pages/ui.js";
import { _ } from "../pages/words.js";

const buttons = Object.fromEntries($$("[data-action]").map((button) => [button.dataset.action, button]));

export class Moves {
  #view = null;
  #amounts = [];
  #choice = 0;
  #settling = null;
  #sending = false;

  constructor(table) {
    for (const [action, button] of Object.entries(buttons)) onPress(button, () => this.#send(table, action));
    onPress($("#less"), () => this.#choose(-1));
    onPress($("#more"), () => this.#choose(+1));
  }

  offer(view) {
    const priceOf = (seen) => JSON.stringify([seen?.turn, seen?.raise]);
    if (priceOf(view) !== priceOf(this.#view)) {
      this.#amounts = view.raise ? doublings(fromWire(view.raise.min), fromWire(view.raise.max)) : [];
      this.#choice = 0;
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => {
        this.#settling = null;
        this.#draw();
      }, SETTLE_MS);
    }
    this.#view = view;
    this.#draw();
  }

  async #send(table, action) {
    const amount = action === "RAISE" ? toWire(this.#amounts[this.#choice]) : undefined;
    this.#sending = true;
    this.#draw();
    try {
      await table.move(action, amount);
    } finally {
      this.#sending = false;
      this.#draw();
    }
  }

  #choose(step) {
    this.#choice += step;
    this.#draw();
  }

  #draw() {
    const view = this.#view;
    const me = view.seats.find((seat) => seat.seat === view.you);
    $("#moves").hidden = !me;
    if (!me) return;
    for (const [action, button] of Object.entries(buttons)) {
      enable(button, view.nextActions.includes(action) && !this.#sending && (action === "SEE" || !this.#settling));
    }
    const stillIn = view.seats.filter((seat) => !["waiting", "folded"].includes(seat.status));
    buttons.SHOW.hidden = stillIn.length > 2;
    buttons.SIDESHOW.hidden = !buttons.SHOW.hidden;
    $("#answering").hidden = !view.nextActions.includes("ACCEPT");
    $("#betting").hidden = !$("#answering").hidden;
    enable($("#less"), this.#choice > 0);
    enable($("#more"), this.#choice < this.#amounts.length - 1);
    const chaal = view.chaal && fromWire(view.chaal);
    const amount = this.#amounts[this.#choice] ?? (chaal && least(chaal, fromWire(me.chips)));
    buttons.SHOW.textContent = priced(_("Show"), view.nextActions.includes("SHOW") && chaal);
    const word = amount === fromWire(me.chips) ? _("All-in") : me.status === "blind" ? _("Blind") : _("Chaal");
    buttons.RAISE.textContent = priced(word, amount);
  }
}

const priced = (word, amount) => (amount ? `${word} ${figure(amount)}` : word);

function doublings(from, to) {
  const amounts = [from];
  while (amounts.at(-1) < to) amounts.push(least(2n * amounts.at(-1), to));
  return amounts;
}
