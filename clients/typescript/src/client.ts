import { Readable, type Writable } from "node:stream";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import type { DescMethod, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import * as grpc from "@grpc/grpc-js";
import { ArbiterService } from "./gen/arbiter/v1/service_pb.js";
import serviceConfig from "./gen/service_config.json" with { type: "json" };

const DEFAULT_TIMEOUT_MS = 30_000;

/** A failed call. `field` and `reason` are empty if it never reached Arbiter. */
export class ArbiterError extends Error {
  override readonly name = "ArbiterError";
  readonly code: grpc.status;
  readonly field: string;
  readonly reason: string;

  constructor(cause: grpc.ServiceError) {
    super(cause.details, { cause });
    this.code = cause.code;
    this.field = String(cause.metadata.get("arbiter-field")[0] ?? "");
    this.reason = String(cause.metadata.get("arbiter-reason")[0] ?? "");
  }
}

/** PEM data. Without `roots` the system's are trusted; `key` and `chain` are for mutual TLS. */
export interface Tls {
  roots?: Buffer;
  key?: Buffer;
  chain?: Buffer;
}

type Source<T> = Iterable<T> | AsyncIterable<T>;
type Methods = typeof ArbiterService.method;
type Request<K extends keyof Methods> = MessageInitShape<Methods[K]["input"]>;
type Response<K extends keyof Methods> = MessageShape<Methods[K]["output"]>;

/** The service's methods, which fail with `ArbiterError`. */
export type Client = {
  [K in keyof Methods]: Methods[K]["methodKind"] extends "unary"
    ? (request: Request<K>, options?: grpc.CallOptions) => Promise<Response<K>>
    : (requests: Source<Request<K>>, options?: grpc.CallOptions) => AsyncIterable<Response<K>>;
} & { close(): void };

/** Whether the answer broke off midway. gRPC's own retries stop once its headers have come. */
function wasCutOff(error: unknown): boolean {
  if (!(error instanceof ArbiterError) || error.reason) return false;
  return [grpc.status.UNKNOWN, grpc.status.INTERNAL, grpc.status.CANCELLED].includes(error.code);
}

function bind(channel: grpc.Client, method: DescMethod): unknown {
  const path = `/${ArbiterService.typeName}/${method.name}`;
  const encode = (request: Record<string, unknown>): Buffer =>
    Buffer.from(toBinary(method.input, create(method.input, request)));
  const decode = (bytes: Buffer): unknown => fromBinary(method.output, bytes);

  if (method.methodKind === "unary") {
    const once = (request: Record<string, unknown>, options: grpc.CallOptions): Promise<unknown> =>
      new Promise((resolve, reject) => {
        channel.makeUnaryRequest(path, encode, decode, request, options, (error, response) =>
          error ? reject(new ArbiterError(error)) : resolve(response),
        );
      });
    return (request: Record<string, unknown>, given: grpc.CallOptions = {}): Promise<unknown> => {
      const options = { ...given, deadline: given.deadline ?? Date.now() + DEFAULT_TIMEOUT_MS };
      return once(request, options).catch((error: unknown) => {
        if (!wasCutOff(error)) throw error;
        return once(request, options);
      });
    };
  }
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
export function connect(target: string, tls?: Tls): Client {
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
  const methods = ArbiterService.methods.map((method) => [method.localName, bind(channel, method)]);
  return { ...Object.fromEntries(methods), close: () => channel.close() } as Client;
}
