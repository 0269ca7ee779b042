// What a player or a backend usually does, as methods of the game handle.

import { fromJsonString, type MessageInitShape } from "@bufbuild/protobuf";
import { durationFromMs, type Duration, type DurationSchema } from "@bufbuild/protobuf/wkt";
import { invalidError } from "./error.js";
import { Color } from "./gen/arbiter/v1/board_pb.js";
import { EventSchema, type Event, type Event_MakeMoveSchema } from "./gen/arbiter/v1/event_pb.js";
import type { Ruling } from "./gen/arbiter/v1/game_pb.js";
import type { Result } from "./gen/arbiter/v1/rules_pb.js";
import type { CallOptions } from "./unary.js";

export type EventInit = MessageInitShape<typeof EventSchema>;
type Init<T> = Exclude<T, { $typeName: string }>;
type MoveDetails = Omit<Init<MessageInitShape<typeof Event_MakeMoveSchema>>, "lag"> & { lag?: number | MessageInitShape<typeof DurationSchema> };

export interface EventOptions extends CallOptions {
  /** When the backend got the message. The default is now. */
  received?: Date | number;
}

// The conversion does not round, and a measured time has more digits than the wire.
const lengthOf = (milliseconds: number): Duration => durationFromMs(Math.round(milliseconds));

/** What one call of a handle tells Arbiter. */
export interface Telling {
  events: EventInit[];
  /** The player whose own words the events are. */
  from?: Color;
  /** They count as held up, however short the time. */
  isHeld?: boolean;
  /** The same as `events`, if that is one well-formed move with nothing but its text. */
  bareMove?: { player: Color; text: string };
}

/** Each method sends the event of its name, and gives the ruling. */
export abstract class Actions {
  protected abstract tell(telling: Telling, options?: EventOptions): Promise<Ruling[]>;

  async #one(telling: Telling, options?: EventOptions): Promise<Ruling> {
    return (await this.tell(telling, options))[0];
  }

  #do(player: Color | undefined, name: Event["action"]["case"], options?: EventOptions, value = {}): Promise<Ruling> {
    return this.#one({ events: [{ player, action: { case: name, value } } as EventInit] }, options);
  }

  /** Passes on an `Event` that a player sent as JSON. It can do only what that player may. */
  async forward(player: Color, message: string, options?: EventOptions): Promise<Ruling> {
    let event;
    try {
      event = fromJsonString(EventSchema, message);
    } catch (error) {
      throw invalidError("message", (error as Error).message);
    }
    return this.#one({ events: [event], from: player }, options);
  }

  /** `more` has the move's other fields, such as `ply`, or `lag` in milliseconds. The options may go there too. */
  move(player: Color, text: string, more?: MoveDetails & Pick<EventOptions, "received" | "deadline" | "signal" | "trace">, options?: EventOptions): Promise<Ruling> {
    if (!more && typeof text === "string" && (player === Color.WHITE || player === Color.BLACK)) {
      return this.#one({ events: [{ player, action: { case: "move", value: { text } } }], bareMove: { player, text } }, options);
    }
    const { received, deadline, signal, trace, lag, ...fields } = more ?? {};
    return this.#do(player, "move", { received, deadline, signal, trace, ...options }, { ...fields, text, lag: typeof lag === "number" ? lengthOf(lag) : lag });
  }

  /** Lets time pass. Call it at `flagTime`. */
  tick(options?: EventOptions): Promise<Ruling> {
    return this.#do(undefined, "tick", options);
  }

  /** The players could not reach the backend from `since` until now. Online, no clock ran. */
  excuse(since: Date | number, options?: CallOptions): Promise<Ruling> {
    return this.#one({ events: [{ action: { case: "tick", value: {} } }], isHeld: true }, { ...options, received: since });
  }

  /** With no moves, it cancels them. */
  premove(player: Color, [text, ...then]: string[], { ply, ...options }: EventOptions & { ply?: number } = {}): Promise<Ruling> {
    return this.#do(player, "premove", options, { text, then, ply });
  }

  giveTime(player: Color, milliseconds: number, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "giveTime", options, { amount: lengthOf(milliseconds) });
  }

  claimAbandonment(player: Color, { draw, ...options }: EventOptions & { draw?: boolean } = {}): Promise<Ruling> {
    return this.#do(player, "claimAbandonment", options, { draw });
  }

  declareResult(result: Result, { reason, ...options }: EventOptions & { reason?: string } = {}): Promise<Ruling> {
    return this.#do(undefined, "declareResult", options, { result, reason });
  }

  resign(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "resign", options);
  }

  abort(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "abort", options);
  }

  abandon(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "abandon", options);
  }

  berserk(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "berserk", options);
  }

  offerDraw(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "offerDraw", options);
  }

  acceptDraw(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "acceptDraw", options);
  }

  declineDraw(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "declineDraw", options);
  }

  claimDraw(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "claimDraw", options);
  }

  offerTakeback(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "offerTakeback", options);
  }

  acceptTakeback(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "acceptTakeback", options);
  }

  declineTakeback(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "declineTakeback", options);
  }

  pressClock(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "pressClock", options);
  }

  claimFlag(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "claimFlag", options);
  }

  disconnect(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "disconnect", options);
  }

  reconnect(player: Color, options?: EventOptions): Promise<Ruling> {
    return this.#do(player, "reconnect", options);
  }

  stopClocks(options?: EventOptions): Promise<Ruling> {
    return this.#do(undefined, "stopClocks", options);
  }

  resumeClocks(options?: EventOptions): Promise<Ruling> {
    return this.#do(undefined, "resumeClocks", options);
  }
}
