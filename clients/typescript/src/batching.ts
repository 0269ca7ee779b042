// Gathers the calls that are made to a method together into batches.
//
// A batch gives a call its answer or nothing. Whatever is unusual, such as an error, a long search or a deadline
// that has passed, the caller finds out by making the call by itself, so that it is just as without batching.

import { create, toBinary } from "@bufbuild/protobuf";
import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import * as grpc from "@grpc/grpc-js";
import { ArbiterError } from "./error.js";
import { BatchOptionsSchema } from "./gen/arbiter/v1/service_pb.js";
import type { Lines } from "./lines.js";

// What the server answers as promptly as a single call, less room for traces.
const MOST_ITEMS = 256;
const MOST_BYTES = 192 << 10;
export const LARGEST_ITEM = 8 << 10;
// After a server has refused a batch as too large, they are smaller for this long.
const MS_SMALLER = 60_000;
// While a batch is under way, calls gather until it is answered, but for no longer than this.
const MS_BEHIND_A_BATCH = 5;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const TOO_MUCH = [grpc.status.INVALID_ARGUMENT, grpc.status.RESOURCE_EXHAUSTED, grpc.status.UNIMPLEMENTED];

/** A call's W3C trace headers. */
export interface Trace {
  traceparent?: string;
  tracestate?: string;
}

export interface Member {
  request: Uint8Array;
  deadline: number;
  trace?: Trace;
  signal?: AbortSignal;
  /** Only the first settlement counts. Nothing means that the call is to go by itself. */
  settle(outcome?: Buffer | ArbiterError): void;
}

function encode(members: Member[]): Buffer {
  const writer = new BinaryWriter();
  for (const { request } of members) writer.tag(1, WireType.LengthDelimited).bytes(request);
  const traces = members.flatMap(({ trace }, item) => (trace?.traceparent ? { item, ...trace } : []));
  const options = toBinary(BatchOptionsSchema, create(BatchOptionsSchema, { deferSlow: true, traces }));
  const { buffer, byteOffset, byteLength } = writer.tag(2, WireType.LengthDelimited).bytes(options).finish();
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** Each field 1 of `message`. */
function firstFields(message: Uint8Array): Uint8Array[] {
  const found = [];
  for (const reader = new BinaryReader(message); reader.pos < reader.len; ) {
    const [number, type] = reader.tag();
    if (number === 1) found.push(reader.bytes());
    else reader.skip(type);
  }
  return found;
}

/** A `bytes` field is a view of what was decoded, so each response is copied, lest it keep the whole batch alive. */
function decode(batch: Buffer): (Buffer | undefined)[] {
  return firstFields(batch).map((result) => firstFields(result).map((response) => Buffer.from(response))[0]);
}

export class Batcher {
  #pending: Member[] = [];
  #mostItems = MOST_ITEMS;
  #smallerUntil = 0;
  #flights = 0;
  #takeOff?: NodeJS.Timeout;

  constructor(
    private readonly lines: Lines,
    private readonly path: string,
  ) {}

  add(member: Member): void {
    if (this.#pending.push(member) > 1) return;
    if (this.#flights > 0) this.#takeOff = setTimeout(this.#flush, MS_BEHIND_A_BATCH);
    else setImmediate(this.#flush);
  }

  readonly #flush = (): void => {
    clearTimeout(this.#takeOff);
    if (Date.now() > this.#smallerUntil) this.#mostItems = MOST_ITEMS;
    let batch: Member[] = [];
    let size = 0;
    for (const member of this.#pending.splice(0)) {
      if (member.signal?.aborted) continue;
      size += member.request.length;
      if (size > MOST_BYTES || batch.length === this.#mostItems) {
        this.#launch(batch);
        [batch, size] = [[], member.request.length];
      }
      batch.push(member);
    }
    this.#launch(batch);
  };

  #launch(members: Member[]): void {
    const release = (): void => members.forEach((member) => member.settle());
    if (members.length < 2) return release();
    const deadlines = members.map(({ deadline }) => deadline);
    let timer: NodeJS.Timeout | undefined;
    const expire = (): void => {
      const now = Date.now();
      for (const member of members) if (member.deadline <= now) member.settle();
      const next = Math.min(...deadlines.filter((deadline) => deadline > now));
      timer = setTimeout(expire, Math.min(next - now, LONGEST_TIMER_MS));
    };
    expire();
    this.#flights++;
    this.lines
      .call(this.path, encode(members), new grpc.Metadata(), { deadline: Math.max(...deadlines) })
      .then((batch) => decode(batch).forEach((response, i) => members[i].settle(response)))
      .catch((error) => error instanceof ArbiterError && this.#fail(members, error))
      .finally(() => {
        clearTimeout(timer);
        release(); // Each call that is left will find out why.
        this.#flights--;
        setImmediate(this.#flush); // By then the callers that were answered have joined those that were waiting.
      });
  }

  #fail(members: Member[], error: ArbiterError): void {
    if (TOO_MUCH.includes(error.code)) {
      this.#mostItems = Math.min(this.#mostItems, members.length >> 1);
      this.#smallerUntil = Date.now() + MS_SMALLER;
    }
    // It has been retried already, and sending each call again would only add to the load.
    if (error.code === grpc.status.UNAVAILABLE && error.reason !== "NEWER_STATE") {
      for (const member of members) member.settle(new ArbiterError(error.cause as grpc.ServiceError));
    }
  }
}
