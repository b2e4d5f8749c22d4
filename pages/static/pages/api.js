// The HTTP API. A request that gets no answer is sent again as it was, which the server plays only once.

import { PATIENCE_MS, backOff, isPassing, refuse, setDown } from "./connection.js";
import { visitor } from "./visitor.js";

export const get = (path) => call("GET", path);
export const post = (path, body = {}) =>
  call("POST", path, JSON.stringify(body, (key, value) => (typeof value === "bigint" ? String(value) : value)));

async function call(method, path, body) {
  const headers = { Authorization: `Bearer ${visitor.token}`, "Accept-Language": visitor.language };
  const line = {};
  for (let failures = 0; ; failures++) {
    let response, reply;
    try {
      response = await fetch(path, { method, headers, body, signal: AbortSignal.timeout(PATIENCE_MS) });
      reply = await response.json();
    } catch {
      reply = null;
    }
    setDown(line, !reply || (isPassing(reply) && response.status !== 429));
    if (reply && !isPassing(reply)) return response.ok ? reply : refuse(reply);
    await backOff(failures);
  }
}
