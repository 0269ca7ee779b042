import { Readable, type Writable } from "node:stream";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import type { DescMethod, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { timestampNow } from "@bufbuild/protobuf/wkt";
import * as grpc from "@grpc/grpc-js";
import { Batcher, type Trace } from "./batching.js";
import { ArbiterError } from "./error.js";
import { GameHandle, type Store } from "./game.js";
import { ArbiterService } from "./gen/arbiter/v1/service_pb.js";
import serviceConfig from "./gen/service_config.json" with { type: "json" };
import { Lines } from "./lines.js";
import { bindUnary, type CallOptions, type Unary } from "./unary.js";
import { UnderWay } from "./under_way.js";

/** PEM data. Without `roots` the system's are trusted; `key` and `chain` are for mutual TLS. */
export interface Tls {
  roots?: Buffer;
  key?: Buffer;
  chain?: Buffer;
}

export interface ClientOptions {
  /** Whether calls that are made together travel as one batch. They do by default. */
  batching?: boolean;
  /** Called in each call's context to fill in its `traceparent`, as OpenTelemetry's `propagation.inject` does. */
  injectTrace?: (carrier: Record<string, string>) => void;
}

type Source<T> = Iterable<T> | AsyncIterable<T>;
type Methods = typeof ArbiterService.method;
type Request<K extends keyof Methods> = MessageInitShape<Methods[K]["input"]>;
type Response<K extends keyof Methods> = MessageShape<Methods[K]["output"]>;

/** The service's methods, which fail with `ArbiterError`. */
export type Client = {
  [K in keyof Methods]: Methods[K]["methodKind"] extends "unary"
    ? (request: Request<K>, options?: CallOptions) => Promise<Response<K>>
    : (requests: Source<Request<K>>, options?: grpc.CallOptions) => AsyncIterable<Response<K>>;
} & {
  /** Starts a game, now unless the request has a `time`. Its `include` holds for every later call. */
  newGame(request?: Request<"startGame">): Promise<GameHandle>;
  /** Takes up a game from its token. With `store`, each new token is saved before it counts. */
  openGame(state: Uint8Array, options?: { include?: GameHandle["include"]; store?: Store }): Promise<GameHandle>;
  /** Takes up a game with no call. Each of the handle's calls loads the newest token. */
  storedGame(store: Store, include?: GameHandle["include"]): GameHandle;
  /** Calls that have been made go on to their end. Later ones fail as `CANCELLED`. */
  close(): void;
  /** The same, but it cancels the calls that are under way. */
  closeNow(): void;
};

const CHANNEL_OPTIONS = {
  "grpc.service_config": JSON.stringify(serviceConfig),
  "grpc.max_receive_message_length": 64 << 20,
  "grpc.per_rpc_retry_buffer_size": 5 << 20,
  "grpc.retry_buffer_size": 256 << 20,
  "grpc.keepalive_time_ms": 30_000,
  "grpc.keepalive_permit_without_calls": 1,
  "grpc.initial_reconnect_backoff_ms": 100,
  "grpc.max_reconnect_backoff_ms": 1000,
  "grpc.dns_min_time_between_resolutions_ms": 250,
  "grpc.use_local_subchannel_pool": 1, // A new line must not inherit a stalled connection.
};

const pathOf = (name: string): string => `/${ArbiterService.typeName}/${name}`;
const bytesOf = (method: DescMethod, request: Record<string, unknown>): Uint8Array => toBinary(method.input, create(method.input, request));

function withMessages(unary: Unary, method: DescMethod, underWay: UnderWay): unknown {
  return async (request: Record<string, unknown>, options?: CallOptions) => {
    underWay.add();
    try {
      return fromBinary(method.output, await unary(bytesOf(method, request), options));
    } finally {
      underWay.remove();
    }
  };
}

function bindStream(lines: Lines, method: DescMethod, underWay: UnderWay): unknown {
  const encode = (request: Record<string, unknown>): Buffer => Buffer.from(bytesOf(method, request));
  const decode = (bytes: Buffer): unknown => fromBinary(method.output, bytes);
  return async function* (requests: Source<unknown>, options: grpc.CallOptions = {}) {
    underWay.add();
    try {
      const call = lines.start((client) => client.makeBidiStreamRequest(pathOf(method.name), encode, decode, options));
      const source = Readable.from(requests).on("error", () => call.cancel());
      source.pipe(call as Writable);
      try {
        yield* call;
      } catch (error) {
        throw source.errored ?? new ArbiterError(error as grpc.ServiceError);
      } finally {
        source.destroy();
        call.on("error", () => undefined).cancel();
      }
    } finally {
      underWay.remove();
    }
  };
}

/** Connects with a 30 s deadline, retries, round robin and keepalive. Plaintext without `tls`. */
export function connect(target: string, tls?: Tls, { batching = true, injectTrace }: ClientOptions = {}): Client {
  const credentials = tls
    ? grpc.credentials.createSsl(tls.roots, tls.key, tls.chain)
    : grpc.credentials.createInsecure();
  const lines = new Lines(() => new grpc.Client(target, credentials, CHANNEL_OPTIONS));
  const currentTrace =
    injectTrace &&
    ((): Trace => {
      const carrier: Record<string, string> = {};
      injectTrace(carrier);
      return { traceparent: carrier.traceparent, tracestate: carrier.tracestate };
    });
  const underWay = new UnderWay();
  const unaries: Record<string, Unary> = {};
  const bind = (method: DescMethod): unknown => {
    if (method.methodKind !== "unary") return bindStream(lines, method, underWay);
    const hasBatch = batching && ArbiterService.methods.some(({ name }) => name === `Batch${method.name}`);
    const batcher = hasBatch ? new Batcher(lines, pathOf(`Batch${method.name}`)) : undefined;
    unaries[method.name] = bindUnary(lines, pathOf(method.name), batcher, currentTrace);
    return withMessages(unaries[method.name], method, underWay);
  };
  const client = Object.fromEntries(ArbiterService.methods.map((method) => [method.localName, bind(method)])) as Client;
  const calls = { applyEvents: unaries.ApplyEvents, underWay };
  client.newGame = async (request = {}) => {
    const answer = await client.startGame({ ...request, time: request.time ?? timestampNow() } as typeof request);
    return new GameHandle(calls, answer, request.include);
  };
  client.openGame = async (state, { include, store } = {}) => new GameHandle(calls, await client.applyEvents({ state, include }), include, store);
  client.storedGame = (store, include) => new GameHandle(calls, undefined, include, store);
  client.close = () => underWay.whenNone(() => lines.close());
  client.closeNow = () => {
    client.close();
    lines.close();
  };
  return client;
}
