// One unary method: its deadline, cancellation and trace, in a batch or by itself.

import { create, fromBinary, toBinary, type DescMethod } from "@bufbuild/protobuf";
import * as grpc from "@grpc/grpc-js";
import { LARGEST_ITEM, type Batcher, type Trace } from "./batching.js";
import { ArbiterError } from "./error.js";

const DEFAULT_TIMEOUT_MS = 30_000;
// As much of a trace as a batch has room for.
const SHORT_TEXT = /^[ -~]{0,220}$/;
const BATCHABLE = new Set(["deadline", "signal", "trace"]);

/** gRPC's options, of which any but `deadline` keeps a call out of batches, and two more. */
export interface CallOptions extends grpc.CallOptions {
  /** Cancels the call, which then fails as `CANCELLED`. */
  signal?: AbortSignal;
  trace?: Trace;
}

/** Whether the answer broke off midway. gRPC's own retries stop once its headers have come. */
function wasCutOff(error: unknown): boolean {
  if (!(error instanceof ArbiterError) || error.reason) return false;
  return [grpc.status.UNKNOWN, grpc.status.INTERNAL, grpc.status.CANCELLED].includes(error.code);
}

const isBatchable = ({ traceparent = "", tracestate = "" }: Trace): boolean =>
  typeof traceparent === "string" && typeof tracestate === "string" && SHORT_TEXT.test(traceparent + tracestate);

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Counts a client's calls. One that is in a batch may yet need the channel to go by itself. */
export class Unfinished {
  #count = 0;
  #then?: () => void;

  add(): void {
    this.#count++;
  }

  readonly remove = (): void => {
    if (--this.#count === 0) this.#then?.();
  };

  whenNone(then: () => void): void {
    this.#then = then;
    if (this.#count === 0) then();
  }
}

export function bindUnary(channel: grpc.Client, method: DescMethod, unfinished: Unfinished, batcher?: Batcher, currentTrace?: () => Trace): unknown {
  const path = `/${method.parent.typeName}/${method.name}`;
  const decode = (bytes: Uint8Array): unknown => fromBinary(method.output, bytes);

  const once = (request: Uint8Array, { signal, trace, ...options }: CallOptions): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const headers = new grpc.Metadata();
      for (const name of ["traceparent", "tracestate"] as const) if (trace?.[name]) headers.set(name, trace[name]);
      const cancel = (): void => call.cancel();
      const call = channel.makeUnaryRequest(path, asBuffer, decode, request, headers, options, (error, response) => {
        signal?.removeEventListener("abort", cancel);
        if (error) reject(new ArbiterError(error));
        else resolve(response);
      });
      if (signal?.aborted) cancel();
      else signal?.addEventListener("abort", cancel);
    });

  const alone = async (request: Uint8Array, options: CallOptions): Promise<unknown> => {
    unfinished.add();
    try {
      return await once(request, options);
    } catch (error) {
      if (!wasCutOff(error) || options.signal?.aborted) throw error;
      return await once(request, options);
    } finally {
      unfinished.remove();
    }
  };

  return (fields: Record<string, unknown>, given?: CallOptions): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const request = toBinary(method.input, create(method.input, fields));
      const deadline = Number(given?.deadline ?? Date.now() + DEFAULT_TIMEOUT_MS);
      const [signal, trace] = [given?.signal, given?.trace ?? currentTrace?.()];
      let isSettled = false;
      unfinished.add();
      const settle = (outcome: () => unknown): void => {
        if (isSettled) return;
        isSettled = true;
        signal?.removeEventListener("abort", leave);
        try {
          resolve(outcome());
        } catch (error) {
          reject(error);
        }
        unfinished.remove();
      };
      // A `bytes` field is a view of what was decoded, and must not keep the whole batch alive.
      const finish = (response?: Uint8Array): void =>
        settle(() => (response ? decode(Buffer.from(response)) : alone(request, { ...given, deadline, trace })));
      const leave = (): void => finish();
      const fits = request.length <= LARGEST_ITEM && !Number.isNaN(deadline) && (!trace || isBatchable(trace));
      if (!batcher || !fits || signal?.aborted || (given && Object.keys(given).some((name) => !BATCHABLE.has(name)))) return leave();
      signal?.addEventListener("abort", leave);
      batcher.add({ request, deadline, trace, signal, resolve: finish, reject: (error) => settle(() => Promise.reject(error)) });
    });
}
