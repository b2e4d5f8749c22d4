// A game's socket. It connects again by itself, and sends what was unanswered again under the same eventId.

import { PATIENCE_MS, backOff, isPassing, randomId, refuse, setDown } from "./connection.js";
import { visitor } from "./visitor.js";

export class GameSocket {
  #url;
  #listeners;
  #socket = null;
  #ready = false;
  #failures = 0;
  #heardAt = 0;
  #unanswered = new Map();

  /** `onMessage` gets every message in the order of arrival. `onOpen` runs after each connection. */
  constructor(path, listeners) {
    const query = new URLSearchParams({ game_session_id: visitor.token, lang: visitor.language });
    this.#url = `${location.origin.replace("http", "ws")}${path}?${query}`;
    this.#listeners = listeners;
    this.#connect();
    addEventListener("offline", () => this.#drop());
    setInterval(() => this.#checkPulse(), PATIENCE_MS / 4);
  }

  async ask(eventType, fields = {}) {
    const eventId = randomId();
    const text = JSON.stringify({ eventType, eventId, ...fields });
    for (let failures = 0; ; failures++) {
      const reply = await new Promise((answer) => {
        this.#unanswered.set(eventId, { text, answer });
        if (this.#ready) this.#socket.send(text);
      });
      if (reply.eventType !== "Error") return reply;
      if (!isPassing(reply)) refuse(reply);
      await backOff(failures);
    }
  }

  /** A request made after this is sent at once, not kept for when the line is back. */
  async connected() {
    while (!this.#ready) await backOff(0);
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#heardAt = performance.now();
    socket.onopen = () => socket.send(JSON.stringify({ eventType: "Authenticate", eventId: "hello" }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#drop();
  }

  #hear(message) {
    this.#heardAt = performance.now();
    if (message.eventId === "hello") return this.#greeted(message);
    this.#listeners.onMessage(message);
    this.#unanswered.get(message.eventId)?.answer(message);
    this.#unanswered.delete(message.eventId);
  }

  #greeted(reply) {
    if (!reply.authenticated) return isPassing(reply) ? this.#drop() : location.reload();
    this.#ready = true;
    this.#failures = 0;
    setDown(this, false);
    for (const { text } of this.#unanswered.values()) this.#socket.send(text);
    this.#listeners.onOpen();
  }

  /** A line can die without closing. A quiet one is asked something, and one that stays quiet is given up. */
  #checkPulse() {
    const quietFor = performance.now() - this.#heardAt;
    if (quietFor > 2 * PATIENCE_MS && this.#unanswered.size + !this.#ready) this.#drop();
    else if (quietFor > PATIENCE_MS && this.#ready && !this.#unanswered.size) this.#sendPulse();
  }

  #sendPulse() {
    this.#heardAt = performance.now() - PATIENCE_MS; // A background tab's timers may have slept for a minute.
    this.ask("GetBalance");
  }

  async #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#ready = false;
    setDown(this, true);
    await backOff(this.#failures++);
    this.#connect();
  }
}
