// Amounts are BigInts of the currency's smallest unit. No float ever holds one.

import { Refusal, toDecimal, toUnits } from "../client/casino.js";
import { visitor } from "./visitor.js";
import { _ } from "./words.js";

const GROUPED = /^[1-9](\d{0,2}([, ]\d{3})+|\d?(,\d{2})+,\d{3})(\.\d*)?$/;
const DECIMAL_COMMA = /^(\d+|[1-9]\d{0,2}([. ]\d{3})+),\d+$/;
const THOUSANDS_OR_NOT = /^\s*[1-9]\d{0,2}\.000\s*$/;
const MOST = 10n ** 15n;

/** What a person typed: 10, " 10.50 ", 10,5, 1,000 or 1,00,000. */
export function readTyped(typed, decimals = visitor.decimals) {
  let text = typed.normalize("NFKC").trim().replace(/[०-९]/g, (digit) => "०१२३४५६७८९".indexOf(digit));
  text = text.replace(new RegExp(`\\s*${visitor.currency}$`, "i"), "");
  if (GROUPED.test(text)) text = text.replace(/[, ]/g, "");
  else if (DECIMAL_COMMA.test(text)) text = text.replace(/[. ]/g, "").replace(",", ".");
  if (/^[\d.]+,[\d.,]*$/.test(text) || (decimals < 3 && THOUSANDS_OR_NOT.test(typed))) {
    throw new Refusal(_("“%(typed)s” could mean two things. Use a point for decimals, as in 10.5.", { typed: text }));
  }
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new Refusal(_("Type a number, such as 10 or 1,000."));
  if ((text.split(".")[1] ?? "").replace(/0+$/, "").length > decimals) {
    throw new Refusal(decimals ? _("Use at most %(decimals)s decimals.", { decimals }) : _("Use a whole number."));
  }
  if (fromWire(text, decimals) > MOST) throw new Refusal(_("That number is too large."));
  return fromWire(text, decimals);
}

export const fromWire = (text, decimals = visitor.decimals) => toUnits(text, decimals);
export const toWire = (amount, decimals = visitor.decimals) => toDecimal(amount, decimals);

export function figure(amount) {
  if (amount < 0n) return `−${figure(-amount)}`;
  let [whole, part = ""] = toWire(amount).split(".");
  if (visitor.decimals === 2) part = part.padEnd(2, "0"); // Nobody writes 10.5 dollars.
  return BigInt(whole).toLocaleString("en") + (part ? `.${part}` : "");
}

export const money = (amount) => `${figure(amount)} ${visitor.currency}`;
export const signed = (amount) => (amount > 0n ? "+" : "") + figure(amount);
export const least = (...amounts) => amounts.reduce((a, b) => (b < a ? b : a));
export const most = (...amounts) => amounts.reduce((a, b) => (b > a ? b : a));
export const sum = (amounts) => amounts.reduce((a, b) => a + b, 0n);
