// The few things that every page does to its elements.

import { Refusal } from "../client/casino.js";
import { money, readTyped } from "./amounts.js";
import { casino } from "./api.js";
import { balance, showBalance } from "./balance.js";
import { isFramed } from "./navigation.js";
import { visitor } from "./visitor.js";
import { _ } from "./words.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export const element = (tag, className = "", textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export function announce(text) {
  const log = $("#announcer");
  log.append(element("p", "", text));
  if (log.children.length > 8) log.firstChild.remove();
}

export function typedIn(input, decimals) {
  try {
    return readTyped(input.value, decimals);
  } catch (refusal) {
    throw Object.assign(refusal, { field: input.name });
  }
}

/** Run `work`. A refusal is shown beside the field that it names, or else beside `control`. */
export async function attempt(control, work) {
  for (const line of $$(".refusal")) line.textContent = "";
  for (const input of $$("[aria-invalid]")) input.removeAttribute("aria-invalid");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const input = $$("input[name]").find(({ name, offsetParent }) => name === error.field && offsetParent);
    input?.setAttribute("aria-invalid", true);
    let around = input ?? control;
    while (!$(":scope > .refusal", around)) around = around.parentElement;
    const line = $(":scope > .refusal", around);
    line.textContent = error.code === "OUTCOME_UNKNOWN" ? _("No reply came. Check whether it was done before you try again.") : error.message;
    if (error.code === "INSUFFICIENT_FUNDS") line.append(...wayToMoreMoney());
  }
}

function wayToMoreMoney() {
  if (visitor.returnUrl || isFramed()) {
    const link = Object.assign(element("a", "", _("Add money")), { href: visitor.returnUrl || "#" });
    link.dataset.leaves = "deposit";
    return [link];
  }
  if (balance >= BigInt(visitor.topUpBelow)) return [];
  const button = Object.assign(element("button", "", _("Top up")), { type: "button" });
  button.addEventListener("click", () => attempt(button.closest("form, section"), topUp));
  return [button];
}

export async function topUp() {
  showBalance((await casino.topUp()).balance);
  announce(_("Your balance is %(amount)s.", { amount: money(balance) }));
}

export function onPress(button, work) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && attempt(button, work));
}

/** A form is not sent again while it is being sent. */
export function onSubmit(form, work) {
  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    form.ariaBusy = sending = true;
    await attempt(form, () => work(form.elements)).finally(() => (form.ariaBusy = sending = false));
  });
}
