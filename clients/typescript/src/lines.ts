// The client's connections, and how it leaves a replica that is frozen or gone.
//
// A line is one gRPC channel. When a call stalls, a new line takes over: it looks the name up afresh, and uses only
// the replicas that answer its handshake. The call is made there too, and the first answer counts.

import * as grpc from "@grpc/grpc-js";
import { ArbiterError, closedError, isUnreachable } from "./error.js";

const PATIENCE_MS = 1000;
const LEAST_PATIENCE_MS = 100;
// These may rightly take seconds, and a second attempt doubles their work.
const LONG_METHODS = /Winnability|Review/;
const LONG_PATIENCE_MS = 5000;

interface Line {
  client: grpc.Client;
  opened: number;
  calls: Set<grpc.Call>;
}

interface Attempt {
  line: Line;
  call: grpc.Call;
}

const same = (bytes: Buffer): Buffer => bytes;
const isReady = ({ line }: Attempt): boolean => line.client.getChannel().getConnectivityState(false) === grpc.connectivityState.READY;

export class Lines {
  #current: Line;
  readonly #open = new Set<Line>();
  #isClosed = false;

  constructor(private readonly dial: () => grpc.Client) {
    this.#current = this.#dial();
  }

  /** Makes a call on the newest line, which stays open until the call has ended. */
  start<C extends grpc.Call>(begin: (client: grpc.Client) => C): C {
    if (this.#isClosed) throw closedError();
    const line = this.#current;
    const call = begin(line.client);
    line.calls.add(call);
    call.on("status", () => {
      line.calls.delete(call);
      this.#retireIfIdle(line);
    });
    return call;
  }

  /** A unary call, which has at most two attempts under way. */
  call(path: string, request: Buffer, headers: grpc.Metadata, options: grpc.CallOptions & { deadline: number }, signal?: AbortSignal): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      let attempts: Attempt[] = [];
      const abort = (): void => attempts.forEach(({ call }) => call.cancel());
      const attempt = (): void => {
        const land = (cause: grpc.ServiceError | null, response?: Buffer): void => {
          if (!attempts.includes(own)) return;
          attempts = attempts.filter((each) => each !== own);
          const error = cause && new ArbiterError(cause);
          if (error && isUnreachable(error) && attempts.some(isReady)) return;
          clearInterval(timer);
          signal?.removeEventListener("abort", abort);
          attempts.splice(0).forEach(({ call }) => call.cancel());
          if (error) reject(error);
          else resolve(response as Buffer);
        };
        const own = { line: this.#current, call: this.start((client) => client.makeUnaryRequest(path, same, same, request, headers, options, land)) };
        attempts.push(own);
      };
      const tryElsewhere = (): void => {
        const latest = attempts[attempts.length - 1];
        if (this.#isClosed || signal?.aborted || (attempts.length > 1 && isReady(latest))) return;
        this.#renew(latest.line);
        if (latest.line === this.#current) return;
        if (attempts.length > 1) attempts.pop()?.call.cancel();
        attempt();
      };
      attempt();
      const patience = Math.min(LONG_METHODS.test(path) ? LONG_PATIENCE_MS : PATIENCE_MS, (options.deadline - Date.now()) / 2);
      const timer = setInterval(tryElsewhere, Math.max(patience, LEAST_PATIENCE_MS));
      if (signal?.aborted) abort();
      else signal?.addEventListener("abort", abort);
    });
  }

  /** Cancels what is under way. */
  close(): void {
    this.#isClosed = true;
    for (const line of this.#open) {
      line.calls.forEach((call) => call.cancel());
      line.client.close();
    }
    this.#open.clear();
  }

  #dial(): Line {
    const line = { client: this.dial(), opened: performance.now(), calls: new Set<grpc.Call>() };
    this.#open.add(line);
    return line;
  }

  /** Many calls stall together, and one new line serves them all. */
  #renew(stalled: Line): void {
    if (stalled !== this.#current || performance.now() - stalled.opened < PATIENCE_MS / 2) return;
    this.#current = this.#dial();
    this.#retireIfIdle(stalled);
  }

  #retireIfIdle(line: Line): void {
    if (line !== this.#current && line.calls.size === 0 && this.#open.delete(line)) line.client.close();
  }
}
