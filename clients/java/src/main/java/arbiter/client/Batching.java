package arbiter.client;

import arbiter.v1.ServiceProto;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes calls that are pending together travel as one batch.
 *
 * <p>A batch gives a call its answer or nothing. Whatever is unusual, such as an error, a long
 * search or a deadline that has passed, the caller finds out by making the call by itself, so that
 * it is just as without batching.
 */
final class Batching implements ClientInterceptor {
  private final Map<List<?>, Batcher> batchers = new ConcurrentHashMap<>();
  private volatile boolean closed;

  @Override
  public <Q, A> ClientCall<Q, A> interceptCall(
      MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    String name = "Batch" + method.getBareMethodName();
    if (closed
        || ServiceProto.getDescriptor().getServices().get(0).findMethodByName(name) == null
        || !canShare(options)) {
      return next.newCall(method, options);
    }
    boolean waits = options.isWaitForReady();
    Batcher batcher =
        batchers.computeIfAbsent(
            List.of(name, waits),
            key -> new Batcher(next, method.getServiceName() + "/" + name, waits));
    return new BatchedCall<>(batcher, method, options, next);
  }

  /** Batches no more, and runs {@code onIdle} once no call could still need to go by itself. */
  void close(Runnable onIdle) {
    closed = true;
    CompletableFuture.allOf(batchers.values().stream().map(Batcher::drain).toArray(CompletableFuture<?>[]::new))
        .thenRun(onIdle);
  }

  private static boolean canShare(CallOptions options) {
    return options.getAuthority() == null
        && options.getCompressor() == null
        && options.getCredentials() == null
        && options.getMaxInboundMessageSize() == null
        && options.getMaxOutboundMessageSize() == null
        && options.getStreamTracerFactories().isEmpty();
  }
}
