// One unary method, from bytes to bytes: its deadline, cancellation and trace, in a batch or by itself.

import * as grpc from "@grpc/grpc-js";
import { LARGEST_ITEM, type Batcher, type Trace } from "./batching.js";
import { ArbiterError, invalidError } from "./error.js";
import type { Lines } from "./lines.js";

export const DEFAULT_TIMEOUT_MS = 30_000;
// As much of a trace as a batch has room for.
const SHORT_TEXT = /^[ -~]{0,220}$/;

/** gRPC's options, of which any but `deadline` keeps a call out of batches, and two more. */
export interface CallOptions extends grpc.CallOptions {
  /** Cancels the call, which then fails as `CANCELLED`. */
  signal?: AbortSignal;
  trace?: Trace;
}

export type Unary = (request: Uint8Array, options?: CallOptions) => Promise<Buffer>;

/** Whether the answer broke off midway. gRPC's own retries stop once its headers have come. */
function wasCutOff(error: unknown): boolean {
  if (!(error instanceof ArbiterError) || error.reason) return false;
  return [grpc.status.UNKNOWN, grpc.status.INTERNAL, grpc.status.CANCELLED].includes(error.code);
}

const isBatchable = ({ traceparent = "", tracestate = "" }: Trace): boolean =>
  typeof traceparent === "string" && typeof tracestate === "string" && SHORT_TEXT.test(traceparent + tracestate);

/** In milliseconds since 1970. */
export function deadlineOf(options?: CallOptions): number {
  const deadline = Number(options?.deadline ?? Date.now() + DEFAULT_TIMEOUT_MS);
  if (Number.isNaN(deadline)) throw invalidError("deadline", "it is not a time");
  return deadline;
}

export function bindUnary(lines: Lines, path: string, batcher?: Batcher, currentTrace?: () => Trace): Unary {
  const alone = async (bytes: Uint8Array, options: grpc.CallOptions & { deadline: number }, trace?: Trace, signal?: AbortSignal): Promise<Buffer> => {
    const request = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const headers = new grpc.Metadata();
    for (const name of ["traceparent", "tracestate"] as const) if (trace?.[name]) headers.set(name, trace[name]);
    try {
      return await lines.call(path, request, headers, options, signal);
    } catch (error) {
      if (!wasCutOff(error) || signal?.aborted) throw error;
      return await lines.call(path, request, headers, options, signal);
    }
  };

  return (request, given) =>
    new Promise((resolve, reject) => {
      const deadline = deadlineOf(given);
      const { signal, trace = currentTrace?.(), ...others } = given ?? {};
      let isSettled = false;
      const settle = (outcome?: Buffer | ArbiterError): void => {
        if (isSettled) return;
        isSettled = true;
        signal?.removeEventListener("abort", leave);
        if (outcome instanceof ArbiterError) reject(outcome);
        else resolve(outcome ?? alone(request, { ...others, deadline }, trace, signal));
      };
      const leave = (): void => settle();
      const fits = request.length <= LARGEST_ITEM && (!trace || isBatchable(trace));
      if (!batcher || !fits || signal?.aborted || (given && Object.keys(others).some((name) => name !== "deadline"))) return leave();
      signal?.addEventListener("abort", leave);
      batcher.add({ request, deadline, trace, signal, settle });
    });
}
