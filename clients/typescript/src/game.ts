import { setTimeout as sleep } from "node:timers/promises";
import { create, fromBinary, toJsonString, type MessageInitShape } from "@bufbuild/protobuf";
import { durationMs } from "@bufbuild/protobuf/wkt";
import * as grpc from "@grpc/grpc-js";
import { Actions, type EventInit, type EventOptions, type Telling } from "./actions.js";
import { invalidError, isUnreachable, ownError } from "./error.js";
import { Color } from "./gen/arbiter/v1/board_pb.js";
import { ApplyEventsResponseSchema, GameSchema, Phase } from "./gen/arbiter/v1/game_pb.js";
import type { ApplyEventsResponse, Game, IncludeSchema, Ruling } from "./gen/arbiter/v1/game_pb.js";
import { deadlineOf, type CallOptions, type Unary } from "./unary.js";
import type { UnderWay } from "./under_way.js";
import { encode } from "./wire.js";

// A store that refuses this many tokens in a row is not going to take one.
const MOST_CONFLICTS = 10;
// Events that take longer than this were held up, and are sent again to say so, but only so often.
const PROMPT_MS = 1000;
const MOST_REPEATS = 2;
// Between attempts, while Arbiter cannot be reached.
const PAUSE_MS = 100;
// After an outage, how long another process may need to get a waiting move through.
const GRACE_MS = 3000;

const decode = (bytes: Uint8Array): ApplyEventsResponse => fromBinary(ApplyEventsResponseSchema, bytes);

/** Where a game's token is kept, if more than one process may play it. */
export interface Store {
  /** The newest token. */
  load(): Promise<Uint8Array> | Uint8Array;
  /** Keeps `state` and `game.sequence`, only if the sequence that it has is the one expected. */
  save(state: Uint8Array, game: Game, expectedSequence: bigint): Promise<boolean> | boolean;
}

/** The store kept refusing the new token. The events were not applied. */
export class ConflictError extends Error {
  override readonly name = "ConflictError";
}

/** One game. Its calls run one at a time, in order, and one that fails applies none of its events. */
export class GameHandle extends Actions {
  /** The game's token. */
  state: Uint8Array;
  /** All that the last answer showed of it. */
  game: Game;
  /** What `StartGame` dropped or assumed. */
  readonly notes: string[];
  readonly #alwaysLoads: boolean;
  /** When its last call succeeded. Waiting behind such calls is no outage. */
  #answered = 0;
  #isBusy = false;
  readonly #waiting = new Set<() => void>();

  /** Use the client's `newGame`, `openGame` or `storedGame`. */
  constructor(
    private readonly calls: { applyEvents: Unary; underWay: UnderWay },
    answer?: { state: Uint8Array; game?: Game; notes?: string[] },
    public include?: MessageInitShape<typeof IncludeSchema>,
    private readonly store?: Store,
  ) {
    super();
    this.#alwaysLoads = !answer;
    [this.state, this.game, this.notes] = [answer?.state ?? new Uint8Array(), answer?.game ?? create(GameSchema), answer?.notes ?? []];
  }

  /** When to call `tick`, if ever. */
  get flagTime(): Date | undefined {
    const time = this.game.flagTime;
    return time && new Date(Number(time.seconds) * 1000 + Math.ceil(time.nanos / 1e6)); // Never too early.
  }

  /** The milliseconds on that player's clock, as of the last answer. Nothing in an untimed game. */
  timeLeft(player: Color): number | undefined {
    if (player !== Color.WHITE && player !== Color.BLACK) throw invalidError("player", "it is not White or Black");
    const left = this.game.clock?.[player === Color.WHITE ? "white" : "black"]?.remaining;
    return left && durationMs(left);
  }

  /** `game`, for a browser. */
  json(): string {
    return toJsonString(GameSchema, this.game);
  }

  /** The newest game as JSON, with the clocks as they are now and only `viewer`'s premoves. It changes nothing. */
  async view(viewer?: Color, options?: CallOptions): Promise<string> {
    this.calls.underWay.add();
    try {
      const state = (await this.store?.load()) ?? this.state;
      const request = encode(state, { events: [] }, { ...this.include, premove: viewer ?? Color.UNSPECIFIED } as typeof this.include, Date.now());
      return toJsonString(GameSchema, decode(await this.calls.applyEvents(request, options)).game as Game);
    } finally {
      this.calls.underWay.remove();
    }
  }

  /** An event with no `time` gets `received`, or the present. A deadline or signal also covers the wait for earlier calls. */
  send(events: EventInit[], options?: EventOptions): Promise<Ruling[]> {
    return this.tell({ events }, options);
  }

  protected async tell(telling: Telling, { received = Date.now(), ...options }: EventOptions = {}): Promise<Ruling[]> {
    const arrived = Math.floor(Number(received));
    if (!Number.isFinite(arrived)) throw invalidError("received", "it is not a time");
    const deadline = deadlineOf(options);
    this.calls.underWay.add();
    try {
      if (this.#isBusy) await this.#waitForTurn(options);
      this.#isBusy = true;
      try {
        const { store } = this;
        let state = store && this.#alwaysLoads ? await store.load() : this.state;
        for (let attempt = 0; attempt < MOST_CONFLICTS; attempt++) {
          const answer = await this.#ask(state, telling, arrived, deadline, options);
          const game = answer.game as Game;
          if (!store || (await store.save(answer.state, game, game.sequence - BigInt(telling.events.length)))) {
            [this.state, this.game, this.#answered] = [answer.state, game, Date.now()];
            return answer.rulings;
          }
          state = await store.load();
        }
        throw new ConflictError("The store kept refusing the game's new token.");
      } finally {
        const [next] = this.#waiting;
        if (next) next();
        else this.#isBusy = false;
      }
    } finally {
      this.calls.underWay.remove();
    }
  }

  #waitForTurn({ deadline = Infinity, signal }: CallOptions): Promise<void> {
    return new Promise((resolve, reject) => {
      const end = (code?: grpc.status): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        this.#waiting.delete(end);
        if (code) reject(ownError(code, "it ended while an earlier call of this game was under way"));
        else resolve();
      };
      const cancel = (): void => end(grpc.status.CANCELLED);
      const left = Number(deadline) - Date.now();
      const timer = left < 2 ** 31 ? setTimeout(end, Math.max(left, 0), grpc.status.DEADLINE_EXCEEDED) : undefined;
      if (signal?.aborted) return cancel();
      signal?.addEventListener("abort", cancel);
      this.#waiting.add(end);
    });
  }

  /** Waits out an outage, and then tells Arbiter how long the events were held up. */
  async #ask(state: Uint8Array, telling: Telling, arrived: number, deadline: number, options: CallOptions): Promise<ApplyEventsResponse> {
    const isLive = telling.from !== undefined || telling.events.some(({ time }) => !time);
    const since = telling.isHeld ? 0 : Math.max(arrived, this.#answered);
    for (let repeats = 0; ; ) {
      const sent = Date.now();
      const heldUntil = isLive && sent - since > PROMPT_MS ? sent : undefined;
      let answer;
      try {
        answer = decode(await this.calls.applyEvents(encode(state, telling, this.include, isLive ? arrived : undefined, heldUntil), options));
      } catch (error) {
        if (!isUnreachable(error) || deadline - Date.now() <= PAUSE_MS) throw error;
        await sleep(PAUSE_MS);
        continue;
      }
      if (!isLive || Date.now() - since <= PROMPT_MS) return answer;
      const hasGap = Date.now() - (heldUntil ? sent : since) > PROMPT_MS && answer.game?.phase !== Phase.OVER;
      if (hasGap && repeats++ < MOST_REPEATS) continue;
      // A flag gives way to a move that waited too.
      if (this.store && answer.rulings.some(({ endedGame, move }) => endedGame && !move)) await sleep(Math.min(GRACE_MS, Math.max(deadline - Date.now(), 0) / 2));
      return answer;
    }
  }
}
