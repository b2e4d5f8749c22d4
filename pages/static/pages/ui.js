// The few things that every page does to its elements.

import { figure, readTyped } from "./amounts.js";
import { Refusal } from "./refusal.js";
import { visitor } from "./visitor.js";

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

export let balance = BigInt(visitor?.balance ?? 0);

export function showBalance(amount) {
  balance = BigInt(amount);
  $("#balance").textContent = figure(balance);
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
    $(":scope > .refusal", around).textContent = error.message;
  }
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
    sending = true;
    await attempt(form, () => work(form.elements)).finally(() => (sending = false));
  });
}
