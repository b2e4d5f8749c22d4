/** A whole number of the currency's smallest unit. Replies hold it as a number, which is exact up to the limit. */
export type Units = number | bigint;
/** An amount in the currency, such as "16.788". The sockets speak these. */
export type Decimal = string;
/** Suit and face: "HT" is the ten of hearts. */
export type Card = string;
export type Game = "hilo" | "baccarat" | "teenpatti";

/** Every call rejects with one of these. Nothing was changed, unless `code` is OUTCOME_UNKNOWN or SOCKET_CLOSED. */
export class Refusal extends Error {
  constructor(message: string, details?: { code?: string; field?: string });
  code?: string;
  /** The input at fault, if one is. */
  field?: string;
}

/** 128 random bits, as hex. */
export function randomId(): string;
/** Exact: throws a RangeError for what is negative, malformed or finer than `decimals`. */
export function toUnits(text: Decimal, decimals: number): bigint;
export function toDecimal(units: Units, decimals: number): Decimal;

export interface Options {
  /** The casino's origin. By default, the one that served this module. */
  url?: string;
  token?: string;
  /** Of refusals: "en" or "hi". */
  language?: string;
  /** Called when the token is refused. Give a new one for the same player, and what was refused is sent again. */
  renewToken?: () => string | void | Promise<string | void>;
  /** Called with false when a request or a socket is cut off, and with true when all are back. */
  onConnection?: (up: boolean) => void;
  /** Called with the reason while a request waits out RATE_LIMITED, and then with null. */
  onWait?: (reason: string | null) => void;
}

export interface Waiting {
  /** Gives up a request that is waiting out RATE_LIMITED. One that may have been played is always seen through. */
  signal?: AbortSignal;
}

export class Casino {
  constructor(options?: Options);
  /** A new house player with play money. Keep `token` to come back as them. */
  static guest(options?: Omit<Options, "token"> & { name?: string }): Promise<Casino>;
  readonly token: string | undefined;

  /** Any path of the API, or the `next` of a list. */
  get<Reply = unknown>(path: string): Promise<Reply>;
  /** Unless it is `repeatable`, a request whose reply is lost rejects with OUTCOME_UNKNOWN. */
  post<Reply = unknown>(path: string, body?: object, options?: Waiting & { repeatable?: boolean }): Promise<Reply>;

  player(): Promise<Player>;
  rounds(filter?: { game?: Game; cursor?: string }): Promise<{ results: Round[]; next: string | null }>;
  topUp(): Promise<{ balance: number }>;
  seeds(): Promise<Seeds>;
  /** Reveals the server seed in use. By default the new client seed is random. */
  changeSeeds(change?: { clientSeed?: string; replaces?: string }): Promise<Required<Seeds>>;

  hilo: {
    config(): Promise<HiLoConfig>;
    deal(): Promise<HiLoBatch>;
    bet(batch: Pick<HiLoBatch, "batch_id">, guess: Guess, stake: Units, options?: Waiting): Promise<HiLoResult>;
  };
  baccarat: {
    config(): Promise<BaccaratConfig>;
    connect(listeners?: Listeners & { onConfig?: (config: BaccaratConfig) => void }): BaccaratTable;
  };
  teenPatti: {
    tables(): Promise<{ results: TableListing[]; yours: TableListing[] }>;
    /** Finds a table. It takes no seat. */
    quickJoin(wanted?: { boot?: Units; variant?: Variant }): Promise<TableListing>;
    openTable(shape: TableShape): Promise<TableListing>;
    /** `onView` gets each view that is no older than the last, and the first before `onOpen`. */
    connect(id: string, listeners?: Listeners & { onView?: (view: View, handId: string | null) => void }): TeenPattiTable;
  };
}

export interface Player {
  name: string;
  currency: string;
  decimals: number;
  balance: number;
}

export interface Round {
  id: string;
  game: Game;
  time: string;
  cards: Card[];
  stake: number;
  payout: number;
  odds: Decimal | Partial<Record<Spot, Decimal>> | null;
  config_version: number;
  nonce: number;
  client_seed: string;
  server_seed_hash: string;
  reveal_at: string | null;
  server_seed?: string;
  [fieldOfItsGame: string]: unknown;
}

export interface Seeds {
  server_seed_hash: string;
  next_server_seed_hash: string;
  client_seed: string;
  nonce: number;
  previous?: { server_seed: string; client_seed: string; nonce: number };
}

// Sockets

export interface Message {
  eventType: string;
  eventId?: string | null;
  data?: unknown;
  [field: string]: unknown;
}

export interface Listeners {
  /** After each connection, the first and every later one. */
  onOpen?: () => void;
  /** Every reply and all news, in the order of arrival. */
  onMessage?: (message: Message) => void;
  /** The casino will not have this socket, which is now closed. */
  onRefused?: (refusal: Refusal) => void;
}

/** Connects again by itself. A request made while the line is down is sent when it is back. */
export interface GameSocket {
  ask(eventType: string, fields?: object, options?: Waiting): Promise<Message>;
  /** A request made straight after this is sent at once. */
  connected(): Promise<void>;
  /** What is unanswered rejects with SOCKET_CLOSED. */
  close(): void;
}

// Hi-Lo

export type Guess = "HI" | "LO";

export interface HiLoConfig {
  active: boolean;
  bet_min: number;
  bet_max: number;
  /** For the faces 2 to Q. */
  odds: Record<Guess, Decimal[]>;
}

export interface HiLoBatch {
  batch_id: number;
  first_card: Card;
  odds: Record<Guess, Decimal>;
  chances: Record<Guess, string>;
  expires_at: string;
  nonce: number;
  server_seed_hash: string;
}

export interface HiLoResult {
  first_cards: Card;
  second_card: Card;
  game_type: Guess;
  /** A win, a loss or a draw. */
  game_result: 1 | 2 | 3;
  bet_amount: number;
  /** With the stake. */
  reward_amount: number;
  balance: number;
  round_id: string;
}

// Baccarat

export type Spot = "player" | "banker" | "tie" | "dragon7" | "panda";
export type Bets = Record<`${Spot}BetAmount`, Decimal>;

export interface Plan {
  autobetMax: number;
  /** By what percentage the bets grow. At "0" they go back to the first. */
  onWin: Decimal;
  onLoss: Decimal;
  stopOnProfit: Decimal;
  stopOnLoss: Decimal;
}

export interface BaccaratTable extends GameSocket {
  bet(bets: Partial<Bets>, options?: Waiting): Promise<Coup>;
  /** Plays the first round. Ask for each of the others with `nextBet`, until `roundEnded`. */
  autobet(plan: Partial<Bets & Plan>, options?: Waiting): Promise<AutobetCoup>;
  nextBet(options?: Waiting): Promise<AutobetCoup>;
  endAutobet(): Promise<{ balance: Decimal }>;
  /** The last round of an autobet that is still running. */
  state(): Promise<AutobetCoup | null>;
}

export interface BaccaratConfig {
  id: number;
  gameId: string;
  active: boolean;
  minBet: Decimal;
  maxBet: Decimal;
  customProps: { odds: Record<Spot, Decimal>; maxSideBet: Decimal; dragon7Push: boolean; autobet: boolean };
}

export interface BaccaratHand {
  /** Suits are hearts, diamonds, clubs and spades, and `index` runs from 0 for an Ace to 12 for a King. */
  cards: { value: number; suit: 0 | 1 | 2 | 3; index: number }[];
  handValue: number;
}

export interface Coup extends Bets {
  playerHand: BaccaratHand;
  bankerHand: BaccaratHand;
  outcome: Spot;
  payouts: Partial<Record<Spot, Decimal>>;
  totalBetAmount: Decimal;
  /** Without the two side bets. */
  totalPayout: Decimal;
  dragon7Sidebet: { payout: Decimal; status?: "sidebetWon" | "sidebetLost" };
  pandaSidebet: Coup["dragon7Sidebet"];
  balance: Decimal;
  nextActions: "NewBet"[];
  roundEnded: boolean;
}

export interface AutobetCoup extends Coup, Plan, Record<`original${Capitalize<Spot>}BetAmount`, Decimal> {
  autobetCount: number;
  autobetAmount: Decimal;
  autobetPayout: Decimal;
  lastBetStatus: "win" | "loss" | "push";
  nextBet?: Bets;
  stopReason?: "autobetMax" | "stopOnProfit" | "stopOnLoss" | "betLimit" | "insufficientFunds";
}

// Teen Patti

export type Variant = "classic" | "muflis" | "ak47" | "joker";
export type Move = "SEE" | "RAISE" | "FOLD" | "SHOW" | "SIDESHOW" | "ACCEPT" | "DECLINE";

export interface TeenPattiTable extends GameSocket {
  readonly view: View | null;
  state(): Promise<View>;
  /** Sits down, or adds chips. */
  join(buyIn: Decimal, clientSeed?: string): Promise<View>;
  /** Send one for each new `nextSeedHash`. By default it is random. */
  seed(clientSeed?: string): Promise<View>;
  leave(): Promise<View>;
  /** For the turn in `view`: if that has passed, it is refused with STALE_TURN. */
  move(action: "RAISE", amount: Decimal): Promise<View>;
  move(action: Exclude<Move, "RAISE">): Promise<View>;
}

export interface TableShape {
  boot: Units;
  seats?: number;
  variant?: Variant;
  no_limit?: boolean;
  bots?: boolean;
  turn_seconds?: number;
  pause_seconds?: number;
  reveal_after_seconds?: number;
}

export interface TableListing {
  id: string;
  variant: Variant;
  boot: number;
  seats: number;
  seated: number;
  private: boolean;
  no_limit: boolean;
  min_buy_in: number;
  max_buy_in: number;
}

export interface Seat {
  seat: number;
  player: number;
  name: string;
  bot: boolean;
  chips: Decimal;
  addedChips: Decimal;
  putIn: Decimal;
  status: "waiting" | "blind" | "seen" | "allIn" | "folded";
  leaving: boolean;
  cards: Card[] | null;
  hand: "highCard" | "pair" | "colour" | "sequence" | "pureSequence" | "trail" | null;
}

export interface View {
  version: number;
  turn: number;
  phase: "waiting" | "betting" | "ended";
  closed: boolean;
  you: number | null;
  toAct: number | null;
  asker: number | null;
  button: number | null;
  secondsLeft: number | null;
  nextActions: Move[];
  raise: { min: Decimal; max: Decimal } | null;
  chaal: Decimal | null;
  seats: Seat[];
  pot: Decimal;
  pots: { amount: Decimal; seats: number[] }[];
  stake: Decimal;
  joker: Card | null;
  actions: { n: number; seat: number; action: Move | "BOOT" | "LEAVE" | "CLOSE"; amount: Decimal; timedOut: boolean }[];
  winners: { seat: number; amount: Decimal }[];
  returnedTo: number[];
  rake: Decimal;
  recordHash: string | null;
  seedHash: string | null;
  nextSeedHash: string;
  nextClientSeed: string | null;
  table: {
    variant: Variant;
    boot: Decimal;
    seats: number;
    noLimit: boolean;
    minBuyIn: Decimal;
    maxBuyIn: Decimal;
    rakePercent: Decimal;
    rakeCap: Decimal | null;
    turnSeconds: number;
    revealAfterSeconds: number;
  };
  /** In a reply, and not in news. */
  balance?: Decimal;
}

// Embedding

/** What a framed page posts to its parent. */
export type FrameMessage =
  | { type: "casino:balance"; balance: number; currency: string; decimals: number }
  | { type: "casino:leave"; reason: "back" | "deposit" | "ended" };
