package arbiter.client;

import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;

/** Ends a unary call whose answer was held back until it was whole. */
final class Answers {
  private Answers() {}

  /** The headers and the answer may be null. As in gRPC, a listener that throws cancels its call. */
  static <A> void deliver(
      ClientCall.Listener<A> listener, Metadata headers, A answer, Status status, Metadata trailers) {
    try {
      if (headers != null) {
        listener.onHeaders(headers);
      }
      if (answer != null) {
        listener.onMessage(answer);
      }
    } catch (RuntimeException error) {
      listener.onClose(Status.CANCELLED.withCause(error), trailers);
      return;
    }
    listener.onClose(status, trailers);
  }
}
