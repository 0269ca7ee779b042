package arbiter.client;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;

/** One unary call. It is held until it is whole, and then goes in a batch or by itself. */
final class BatchedCall<Q, A> extends ClientCall<Q, A> {
  private static final Set<String> TRACE_HEADERS = Set.of("traceparent", "tracestate");
  private static final int LARGEST_ITEM = 8 << 10;
  private static final int LONGEST_TRACE = 220;

  private final Batcher batcher;
  private final MethodDescriptor<Q, A> method;
  private final CallOptions options;
  private final Channel channel;
  private final Context context = Context.current();
  private final Context.CancellationListener onCancelled = cancelled -> goAlone(() -> {});

  private Listener<A> listener;
  private Metadata headers;
  private Q request;
  private int requested;
  private Future<?> timer;
  private boolean settled;
  private ClientCall<Q, A> alone;

  BatchedCall(Batcher batcher, MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    this.batcher = batcher;
    this.method = method;
    this.options = options;
    this.channel = next;
  }

  @Override
  public synchronized void start(Listener<A> listener, Metadata headers) {
    this.listener = listener;
    this.headers = headers;
  }

  @Override
  public synchronized void request(int messages) {
    requested += messages;
    if (alone != null) {
      alone.request(messages);
    }
  }

  @Override
  public synchronized void sendMessage(Q message) {
    request = message;
  }

  @Override
  public void halfClose() {
    if (!canShare()) {
      goAlone(() -> {});
    } else if (!batcher.sendIfAlone(this)) {
      watch();
      batcher.add(this);
    }
  }

  @Override
  public synchronized void cancel(String message, Throwable cause) {
    if (listener != null) {
      goAlone(() -> {});
    }
    if (alone != null) {
      alone.cancel(message, cause);
    }
  }

  MessageLite message() {
    return (MessageLite) request;
  }

  String header(String name) {
    return Objects.toString(headers.get(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER)), "");
  }

  /** {@link DefaultDeadline} has seen to it that there is one. */
  Deadline deadline() {
    Deadline own = options.getDeadline();
    Deadline inherited = context.getDeadline();
    return own == null ? inherited : inherited == null ? own : own.minimum(inherited);
  }

  synchronized boolean isSettled() {
    return settled;
  }

  /** Makes the call by itself, unless it is settled. Either way {@code ended} runs afterwards. */
  void goAlone(Runnable ended) {
    if (!startAlone(ended)) {
      ended.run();
    }
  }

  void answer(ByteString bytes) {
    A response;
    try {
      response = method.parseResponse(bytes.newInput());
    } catch (RuntimeException unreadable) {
      goAlone(() -> {});
      return;
    }
    deliver(() -> Answers.deliver(listener, new Metadata(), response, Status.OK, new Metadata()));
  }

  void fail(Status status, Metadata shared) {
    Metadata trailers = new Metadata();
    trailers.merge(shared);
    deliver(() -> listener.onClose(status, trailers));
  }

  private synchronized boolean canShare() {
    return !settled
        && requested > 0
        && request instanceof MessageLite
        && message().getSerializedSize() <= LARGEST_ITEM
        && TRACE_HEADERS.containsAll(headers.keys())
        && header("traceparent").length() + header("tracestate").length() <= LONGEST_TRACE;
  }

  private synchronized void watch() {
    timer = deadline().runOnExpiration(() -> goAlone(() -> {}), Threads.TIMERS);
    context.addListener(onCancelled, Threads.CALLBACKS);
  }

  private synchronized boolean settle() {
    if (settled) {
      return false;
    }
    settled = true;
    if (timer != null) {
      timer.cancel(false);
      context.removeListener(onCancelled);
    }
    return true;
  }

  private void deliver(Runnable callbacks) {
    if (settle()) {
      Objects.requireNonNullElse(options.getExecutor(), Threads.CALLBACKS)
          .execute(context.wrap(callbacks));
    }
  }

  private synchronized boolean startAlone(Runnable ended) {
    if (!settle()) {
      return false;
    }
    context.run(() -> alone = channel.newCall(method, options));
    alone.start(
        new SimpleForwardingClientCallListener<A>(listener) {
          @Override
          public void onClose(Status status, Metadata trailers) {
            ended.run();
            super.onClose(status, trailers);
          }
        },
        headers);
    alone.request(requested);
    if (request != null) {
      alone.sendMessage(request);
      alone.halfClose();
    }
    return true;
  }
}
