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
import { Unfinished, bindUnary, type CallOptions } from "./unary.js";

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
  /** Calls that have been made go on to their end. */
  close(): void;
};

function bindStream(channel: grpc.Client, method: DescMethod): unknown {
  const path = `/${ArbiterService.typeName}/${method.name}`;
  const encode = (request: Record<string, unknown>): Buffer =>
    Buffer.from(toBinary(method.input, create(method.input, request)));
  const decode = (bytes: Buffer): unknown => fromBinary(method.output, bytes);
  return async function* (requests: Source<unknown>, options: grpc.CallOptions = {}) {
    const call = channel.makeBidiStreamRequest(path, encode, decode, options);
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
  };
}

/** Connects with a 30 s deadline, retries, round robin and keepalive. Plaintext without `tls`. */
export function connect(target: string, tls?: Tls, { batching = true, injectTrace }: ClientOptions = {}): Client {
  const credentials = tls
    ? grpc.credentials.createSsl(tls.roots, tls.key, tls.chain)
    : grpc.credentials.createInsecure();
  const channel = new grpc.Client(target, credentials, {
    "grpc.service_config": JSON.stringify(serviceConfig),
    "grpc.max_receive_message_length": 64 << 20,
    "grpc.per_rpc_retry_buffer_size": 5 << 20,
    "grpc.retry_buffer_size": 256 << 20,
    "grpc.keepalive_time_ms": 30_000,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
  });
  const currentTrace =
    injectTrace &&
    ((): Trace => {
      const carrier: Record<string, string> = {};
      injectTrace(carrier);
      return { traceparent: carrier.traceparent, tracestate: carrier.tracestate };
    });
  const unfinished = new Unfinished();
  const bind = (method: DescMethod): unknown => {
    if (method.methodKind !== "unary") return bindStream(channel, method);
    const hasBatch = batching && ArbiterService.methods.some(({ name }) => name === `Batch${method.name}`);
    const batcher = hasBatch ? new Batcher(channel, `/${ArbiterService.typeName}/Batch${method.name}`) : undefined;
    return bindUnary(channel, method, unfinished, batcher, currentTrace);
  };
  const client = Object.fromEntries(ArbiterService.methods.map((method) => [method.localName, bind(method)])) as Client;
  client.newGame = async (request = {}) => {
    const answer = await client.startGame({ ...request, time: request.time ?? timestampNow() } as typeof request);
    return new GameHandle(client.applyEvents, answer, request.include);
  };
  client.openGame = async (state, { include, store } = {}) =>
    new GameHandle(client.applyEvents, await client.applyEvents({ state, include }), include, store);
  client.close = () => unfinished.whenNone(() => channel.close());
  return client;
}
