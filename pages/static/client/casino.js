// The casino's client: tokens, reconnects and safe retries. It depends on nothing, and casino.d.ts describes it.

const PATIENCE_MS = 8000;
const NOT_PLAYED_YET = ["BUSY", "RATE_LIMITED"];
const LOST = { code: "OUTCOME_UNKNOWN", message: "No reply came, so this may or may not have been done." };
const CLOSED = { code: "SOCKET_CLOSED", message: "This socket is closed." };
const BACCARAT = "og-baccarat";
const HOME = new URL(import.meta.url).origin;

export class Refusal extends Error {
  name = "Refusal";

  constructor(message, { code, field } = {}) {
    super(message);
    Object.assign(this, { code, field });
  }
}

/** Not `crypto.randomUUID`, which browsers withhold over plain HTTP. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function toUnits(text, decimals) {
  const [, whole, part = ""] = /^(?=\.?\d)(\d*)(?:\.(\d*?)0*)?$/.exec(text) ?? [];
  if (whole === undefined || part.length > decimals) throw new RangeError(`${text} is no amount of ${decimals} decimals.`);
  return BigInt(whole + part.padEnd(decimals, "0"));
}

export function toDecimal(units, decimals) {
  const amount = BigInt(units);
  if (amount < 0n) return `-${toDecimal(-amount, decimals)}`;
  const digits = amount.toString().padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/0*$/, "").replace(/\.$/, "");
}

const refusalOf = (error) => new Refusal(error.message, error);
const toJson = (body) => JSON.stringify(body, (key, value) => (typeof value === "bigint" ? String(value) : value));
const query = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null));
const backOffMs = (failures) => Math.min(250 * 2 ** failures, 3000) * (0.75 + Math.random() / 2);

function sleep(ms, signal) {
  return new Promise((resume) => {
    if (signal?.aborted) return resume();
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resume();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

/** Calls `send`, which gives a `reply` or an `error`, for as long as the same request is worth sending again. */
async function persist(send, { repeatable, signal }, onWait) {
  for (let failures = 0; ; failures++) {
    const { reply, error } = await send();
    if (!error) return reply;
    if (!NOT_PLAYED_YET.includes(error.code) && !(repeatable && error.code === LOST.code)) throw refusalOf(error);
    // A repeat is answered before the rate is checked, so only this code proves that no earlier try was played.
    const wayOut = error.code === "RATE_LIMITED" ? signal : undefined;
    if (error.code === "RATE_LIMITED") onWait?.(error.message);
    await sleep(error.retry_after_ms ?? backOffMs(failures), wayOut);
    if (error.code === "RATE_LIMITED") onWait?.(null);
    if (wayOut?.aborted) throw refusalOf(error);
  }
}

/** What a client's requests and sockets share: the token, and whether any of them is cut off. */
class Session {
  #renewToken;
  #onConnection;
  #renewal = null;
  #down = new Set();

  constructor({ url = HOME, token, language, renewToken, onConnection, onWait }) {
    Object.assign(this, { url: new URL(url).origin, token, language, onWait });
    this.#renewToken = renewToken;
    this.#onConnection = onConnection;
  }

  /** Whether there is now another token than the one that was refused. All who ask at once share one renewal. */
  async renew(refused) {
    if (this.token === refused) {
      this.#renewal ??= Promise.resolve()
        .then(() => this.#renewToken?.())
        .finally(() => (this.#renewal = null));
      this.token = (await this.#renewal) || this.token;
    }
    return this.token !== refused;
  }

  setDown(line, isDown) {
    const wasUp = !this.#down.size;
    this.#down[isDown ? "add" : "delete"](line);
    if (wasUp !== !this.#down.size) this.#onConnection?.(!wasUp);
  }

  /** `path` is a function where the token goes in it. */
  async request(method, path, body, options) {
    const line = {};
    let renewed = false;
    const send = async () => {
      const { token } = this;
      const answer = await this.#fetch(method, typeof path === "function" ? path(token) : path, body);
      const code = answer.error?.code;
      this.setDown(line, code === LOST.code || code === "BUSY");
      if (code !== "AUTHENTICATION_FAILED" || renewed) return answer;
      renewed = await this.renew(token);
      return renewed ? send() : answer;
    };
    return persist(send, options, this.onWait).finally(() => this.setDown(line, false));
  }

  async #fetch(method, path, body) {
    const { pathname, search } = new URL(path, this.url); // Whatever host a link names, the token goes only to ours.
    const address = Object.assign(new URL(this.url), { pathname, search });
    const headers = new Headers();
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    if (this.language) headers.set("Accept-Language", this.language);
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(address, { method, headers, body, signal });
      const reply = await response.json();
      if (response.ok) return { reply };
      const retry_after_ms = 1000 * response.headers.get("Retry-After") || undefined;
      return { error: reply.code ? { retry_after_ms, ...reply } : LOST }; // With no code, it is a proxy that speaks.
    } catch {
      return { error: LOST };
    }
  }
}

/** Connects again by itself, and sends what was unanswered again under the same eventId. */
class GameSocket {
  #session;
  #path;
  #listeners;
  #socket = null;
  #ready = false;
  #renewed = false;
  #closedBy = null;
  #failures = 0;
  #heardAt = 0;
  #unanswered = new Map();
  #pulse = setInterval(() => this.#checkPulse(), PATIENCE_MS / 4);
  #onOffline = () => this.#drop();

  constructor(session, path, listeners) {
    this.#session = session;
    this.#path = path;
    this.#listeners = listeners;
    this.#connect();
    globalThis.addEventListener?.("offline", this.#onOffline);
  }

  ask(eventType, fields = {}, { signal } = {}) {
    const eventId = randomId();
    const text = toJson({ eventType, eventId, ...fields });
    const send = () =>
      new Promise((answer) => {
        if (this.#closedBy) return answer({ error: this.#closedBy });
        this.#unanswered.set(eventId, { text, answer });
        if (this.#ready) this.#socket.send(text);
      });
    return persist(send, { repeatable: true, signal }, this.#session.onWait);
  }

  async connected() {
    while (!this.#ready) {
      if (this.#closedBy) throw refusalOf(this.#closedBy);
      await sleep(backOffMs(0));
    }
  }

  close() {
    this.#end(CLOSED);
  }

  #connect() {
    const { url, token, language } = this.#session;
    const address = `${url.replace("http", "ws")}${this.#path}?${query({ game_session_id: token, lang: language })}`;
    const socket = (this.#socket = new WebSocket(address));
    this.#heardAt = performance.now();
    socket.onopen = () => socket.send(toJson({ eventType: "Authenticate", eventId: "hello" }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data), token);
    socket.onclose = () => this.#drop();
  }

  #hear(message, token) {
    this.#heardAt = performance.now();
    if (message.code === "AUTHENTICATION_FAILED") return this.#renew(message, token);
    if (message.eventId === "hello") return this.#greeted(message);
    this.#unanswered.get(message.eventId)?.answer(message.eventType === "Error" ? { error: message } : { reply: message });
    this.#unanswered.delete(message.eventId);
    this.#listeners.onMessage?.(message);
  }

  #greeted(reply) {
    const isPassing = [...NOT_PLAYED_YET, LOST.code, "WALLET_UNAVAILABLE"].includes(reply.code);
    if (!reply.authenticated) return isPassing ? this.#drop() : this.#giveUp(reply);
    this.#ready = true;
    this.#renewed = false;
    this.#failures = 0;
    for (const { text } of this.#unanswered.values()) this.#socket.send(text);
    this.#session.setDown(this, false);
    this.#listeners.onOpen?.();
  }

  async #renew(error, token) {
    this.#hangUp();
    this.#renewed = !this.#renewed && (await this.#session.renew(token).catch(() => false));
    if (this.#closedBy) return;
    if (this.#renewed) this.#connect();
    else this.#giveUp(error);
  }

  /** A line can die without closing. A quiet one is asked something, and one that stays quiet is given up. */
  #checkPulse() {
    const quietFor = performance.now() - this.#heardAt;
    if (quietFor > 2 * PATIENCE_MS && this.#unanswered.size + !this.#ready) this.#drop();
    else if (quietFor > PATIENCE_MS && this.#ready && !this.#unanswered.size) this.#sendPulse();
  }

  #sendPulse() {
    this.#heardAt = performance.now() - PATIENCE_MS; // A background tab's timers may have slept for a minute.
    this.ask("GetBalance").catch(() => {}); // A refusal, too, shows that the line is alive.
  }

  async #drop() {
    if (!this.#socket) return;
    this.#hangUp();
    this.#session.setDown(this, true);
    await sleep(backOffMs(this.#failures++));
    if (!this.#closedBy) this.#connect();
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#ready = false;
  }

  #giveUp(error) {
    this.#end(error);
    this.#listeners.onRefused?.(refusalOf(error));
  }

  #end(error) {
    this.#closedBy = error;
    this.#hangUp();
    clearInterval(this.#pulse);
    globalThis.removeEventListener?.("offline", this.#onOffline);
    for (const { answer } of this.#unanswered.values()) answer({ error });
    this.#unanswered.clear();
    this.#session.setDown(this, false);
  }
}

class BaccaratTable extends GameSocket {
  constructor(session, listeners) {
    const onMessage = (message) => {
      if (message.eventType === "UpdateConfig") listeners.onConfig?.(message.data);
      listeners.onMessage?.(message);
    };
    super(session, "/v1/ws", { ...listeners, onMessage });
  }

  bet = (bets, options) => this.#act("Bet", bets, options);
  autobet = (plan, options) => this.#act("Autobet", plan, options);
  nextBet = (options) => this.#act("NewBet", {}, options);
  endAutobet = () => this.#act("EndAutobet", {});
  state = async () => (await this.ask("RoundState")).data ?? null;

  async #act(action, data, options) {
    return (await this.ask("RoundAction", { gameId: BACCARAT, action, data }, options)).data;
  }
}

class TeenPattiTable extends GameSocket {
  view = null;

  constructor(session, id, listeners) {
    const onOpen = () => this.state().then(() => listeners.onOpen?.(), () => {});
    const onMessage = (message) => {
      // A repeat gets its first reply, which may be older than the news that has come since.
      if (message.data?.seats && message.data.version >= (this.view?.version ?? 0)) {
        this.view = message.data;
        listeners.onView?.(message.data, message.roundId);
      }
      listeners.onMessage?.(message);
    };
    super(session, `/v1/ws/teenpatti/${encodeURIComponent(id)}`, { ...listeners, onOpen, onMessage });
  }

  state = async () => (await this.ask("RoundState")).data;
  join = (buyIn, clientSeed = randomId()) => this.#act("JOIN", { buyIn, clientSeed });
  seed = (clientSeed = randomId()) => this.#act("SEED", { clientSeed });
  leave = () => this.#act("LEAVE", {});
  move = (action, amount) => this.#act(action, { turn: this.view?.turn, amount });

  async #act(action, data) {
    return (await this.ask("RoundAction", { action, data })).data;
  }
}

export class Casino {
  #session;

  constructor(options = {}) {
    this.#session = new Session(options);
  }

  static async guest({ name, ...options } = {}) {
    const { token } = await new Casino({ url: options.url, language: options.language }).post("/api/guests", { name });
    return new Casino({ ...options, token });
  }

  get token() {
    return this.#session.token;
  }

  get = (path) => this.#session.request("GET", path, undefined, { repeatable: true });
  post = (path, body = {}, options = {}) => this.#session.request("POST", path, toJson(body), options);

  player = () => this.get("/api/player");
  rounds = (filter = {}) => this.get(`/api/player/rounds?${query(filter)}`);
  topUp = () => this.post("/api/player/top_up");
  seeds = () => this.get("/api/fairness/seeds");

  /** Naming the seed that it replaces is what makes this safe to repeat. */
  changeSeeds = async ({ clientSeed = randomId(), replaces } = {}) => {
    replaces ??= (await this.seeds()).server_seed_hash;
    return this.post("/api/fairness/seeds", { client_seed: clientSeed, replaces }, { repeatable: true });
  };

  hilo = {
    config: () => this.get("/api/game/hi_lo/config"),
    deal: () => this.post("/api/game/hi_lo/gen", {}, { repeatable: true }),
    bet: ({ batch_id }, game_type, bet_amount, { signal } = {}) =>
      this.post("/api/game/hi_lo/bet", { batch_id, game_type, bet_amount }, { repeatable: true, signal }),
  };

  baccarat = {
    config: () => this.get((token) => `/v1/games/configs?${query({ game_id: BACCARAT, game_session_id: token })}`),
    connect: (listeners = {}) => new BaccaratTable(this.#session, listeners),
  };

  teenPatti = {
    tables: () => this.get("/api/game/teen_patti/tables"),
    quickJoin: (wanted = {}) => this.post("/api/game/teen_patti/quick_join", wanted, { repeatable: true }),
    openTable: (shape) => this.post("/api/game/teen_patti/tables", shape),
    connect: (id, listeners = {}) => new TeenPattiTable(this.#session, id, listeners),
  };
}
