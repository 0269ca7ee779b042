import type * as grpc from "@grpc/grpc-js";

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
