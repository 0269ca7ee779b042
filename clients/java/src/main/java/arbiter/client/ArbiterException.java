package arbiter.client;

import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/** A failed call. The field and the reason are empty if it never reached Arbiter. */
public final class ArbiterException extends StatusRuntimeException {
  private static final long serialVersionUID = 1L;

  ArbiterException(Status status, Metadata trailers) {
    super(status, trailers);
  }

  /** Types an error from any of the generated stubs. */
  public static ArbiterException from(Throwable error) {
    Metadata trailers = Status.trailersFromThrowable(error);
    return new ArbiterException(
        Status.fromThrowable(error), trailers == null ? new Metadata() : trailers);
  }

  static ArbiterException invalid(String field, Exception cause) {
    Metadata facts = new Metadata();
    facts.put(key("arbiter-field"), field);
    facts.put(key("arbiter-reason"), "INVALID_VALUE");
    return new ArbiterException(Status.INVALID_ARGUMENT.withDescription(field + ": " + cause.getMessage()), facts);
  }

  static ArbiterException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new ArbiterException(Status.CANCELLED.withCause(cause), new Metadata());
  }

  /** The path of the field at fault, such as "position.moves[3]". */
  public String getField() {
    return trailer("arbiter-field");
  }

  /** The kind of fault, such as "INVALID_FEN". */
  public String getReason() {
    return trailer("arbiter-reason");
  }

  /** Whether the answer broke off midway. gRPC's own retries stop once its headers have come. */
  boolean wasCutOff() {
    Status.Code code = getStatus().getCode();
    boolean byServer = code == Status.Code.CANCELLED && !Thread.currentThread().isInterrupted();
    return getReason().isEmpty()
        && (code == Status.Code.UNKNOWN || code == Status.Code.INTERNAL || byServer);
  }

  boolean isUnreachable() {
    return getStatus().getCode() == Status.Code.UNAVAILABLE && getReason().isEmpty();
  }

  private static Metadata.Key<String> key(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }

  private String trailer(String name) {
    String value = getTrailers().get(key(name));
    return value == null ? "" : value;
  }
}
