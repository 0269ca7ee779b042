import type { MessageInitShape } from "@bufbuild/protobuf";
import { timestampFromMs, timestampMs, type Timestamp } from "@bufbuild/protobuf/wkt";
import type { Color } from "./gen/arbiter/v1/board_pb.js";
import type { EventSchema, Event_MakeMoveSchema } from "./gen/arbiter/v1/event_pb.js";
import type { ApplyEventsRequestSchema, ApplyEventsResponse, Game, IncludeSchema, Ruling } from "./gen/arbiter/v1/game_pb.js";
import type { CallOptions } from "./unary.js";

// A store that refuses this many tokens in a row is not going to take one.
const MOST_CONFLICTS = 10;

type Init<T> = Exclude<T, { $typeName: string }>;
type EventInit = MessageInitShape<typeof EventSchema>;
type ApplyEvents = (request: MessageInitShape<typeof ApplyEventsRequestSchema>, options?: CallOptions) => Promise<ApplyEventsResponse>;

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

/** True once `earlier` is done; false if the caller's deadline or signal comes first. */
function hasTurn(earlier: Promise<unknown>, { deadline, signal }: CallOptions = {}): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (inTime: boolean): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      resolve(inTime);
    };
    const giveUp = (): void => end(false);
    const left = Number(deadline ?? Infinity) - Date.now();
    const timer = left < 2 ** 31 ? setTimeout(giveUp, Math.max(left, 0)) : undefined;
    if (signal?.aborted) return giveUp();
    signal?.addEventListener("abort", giveUp);
    void earlier.then(() => end(true));
  });
}

/** One game. Its calls run one at a time, in order, and one that fails applies none of its events. */
export class GameHandle {
  /** The game's token. */
  state: Uint8Array;
  /** All that the last answer showed of it. */
  game: Game;
  /** What `StartGame` dropped or assumed. */
  readonly notes: string[];
  #last: Promise<unknown> = Promise.resolve();

  /** Use the client's `newGame` or `openGame`. */
  constructor(
    private readonly applyEvents: ApplyEvents,
    answer: { state: Uint8Array; game?: Game; notes?: string[] },
    public include?: MessageInitShape<typeof IncludeSchema>,
    private readonly store?: Store,
  ) {
    [this.state, this.game, this.notes] = [answer.state, answer.game as Game, answer.notes ?? []];
  }

  /** `more` are the move's other fields, such as `lag`. */
  async move(player: Color, text: string, more?: Init<MessageInitShape<typeof Event_MakeMoveSchema>>, options?: CallOptions): Promise<Ruling> {
    return (await this.send([{ player, action: { case: "move", value: { ...more, text } } }], options))[0];
  }

  /** Lets time pass. Call it at `game.flagTime`. */
  async tick(options?: CallOptions): Promise<Ruling> {
    return (await this.send([{ action: { case: "tick", value: {} } }], options))[0];
  }

  /** An event with no `time` gets the present. A deadline or signal also covers the wait for earlier calls. */
  send(events: EventInit[], options?: CallOptions): Promise<Ruling[]> {
    const arrived = Date.now();
    const earlier = this.#last;
    const done = hasTurn(earlier, options).then(async (inTime) => {
      if (inTime) return this.#apply(events, arrived, options);
      // A call that cannot succeed gives the usual error.
      return (await this.applyEvents({}, options?.signal?.aborted ? options : { deadline: 0 })).rulings;
    });
    this.#last = Promise.allSettled([earlier, done]).then(() => undefined);
    return done;
  }

  async #apply(events: EventInit[], arrived: number, options?: CallOptions): Promise<Ruling[]> {
    const { include, store } = this;
    for (let attempt = 0; attempt < MOST_CONFLICTS; attempt++) {
      const answer = await this.applyEvents({ state: this.state, events: this.#stamped(events, arrived), include }, options);
      const isKept = !store || (await store.save(answer.state, answer.game as Game, this.game.sequence));
      const newest = isKept ? answer : await this.applyEvents({ state: await store.load(), include }, options);
      [this.state, this.game] = [newest.state, newest.game as Game];
      if (isKept) return answer.rulings;
    }
    throw new ConflictError("The store kept refusing the game's new token.");
  }

  /** Machines' clocks may disagree, so the present is never put before the game's last event. */
  #stamped(events: EventInit[], arrived: number): EventInit[] {
    let latest = this.game.time;
    return events.map((event) => {
      const isLater = !latest || arrived > timestampMs({ ...latest, seconds: latest.seconds ?? 0n, nanos: latest.nanos ?? 0 });
      latest = (event.time as Timestamp | undefined) ?? (isLater ? timestampFromMs(arrived) : latest);
      return { ...event, time: latest } as EventInit;
    });
  }
}
