import * as grpc from "@grpc/grpc-js";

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

/** For what the client finds out by itself. */
export function ownError(code: grpc.status, details: string): ArbiterError {
  return new ArbiterError(Object.assign(new Error(details), { code, details, metadata: new grpc.Metadata() }));
}

export function invalidError(field: string, cause: string): ArbiterError {
  return Object.assign(ownError(grpc.status.INVALID_ARGUMENT, `${field}: ${cause}`), { field, reason: "INVALID_VALUE" });
}

export const closedError = (): ArbiterError => ownError(grpc.status.CANCELLED, "the client is closed");

export const isUnreachable = (error: unknown): boolean => error instanceof ArbiterError && error.code === grpc.status.UNAVAILABLE && !error.reason;
