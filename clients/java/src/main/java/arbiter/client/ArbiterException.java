package arbiter.client;

import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/** A failed call. The field and the reason are empty if it never reached Arbiter. */
public final class ArbiterException extends StatusRuntimeException {
  private static final long serialVersionUID = 1L;

  private ArbiterException(Status status, Metadata trailers) {
    super(status, trailers);
  }

  /** Types an error from any of the generated stubs. */
  public static ArbiterException from(Throwable error) {
    Metadata trailers = Status.trailersFromThrowable(error);
    return new ArbiterException(
        Status.fromThrowable(error), trailers == null ? new Metadata() : trailers);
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

  private String trailer(String name) {
    String value = getTrailers().get(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER));
    return value == null ? "" : value;
  }
}
