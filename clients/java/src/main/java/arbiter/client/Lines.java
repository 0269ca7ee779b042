package arbiter.client;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ConnectivityState;
import io.grpc.ForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The client's connections, and how it leaves a replica that is frozen or gone.
 *
 * <p>A line is one gRPC channel. When a call stalls, a new line takes over: it looks the name up
 * afresh, and uses only the replicas that answer its handshake.
 */
final class Lines extends Channel {
  static final Status CLOSED = Status.CANCELLED.withDescription("the client is closed");
  private static final long NANOS_BETWEEN_LINES = TimeUnit.MILLISECONDS.toNanos(500);

  private final Supplier<ManagedChannel> dial;
  private final List<Line> open = new ArrayList<>();
  private Line current;
  private boolean closed;
  private volatile boolean cancelled;

  Lines(Supplier<ManagedChannel> dial) {
    this.dial = dial;
    open.add(current = new Line());
  }

  @Override
  public <Q, A> ClientCall<Q, A> newCall(MethodDescriptor<Q, A> method, CallOptions options) {
    return method.getType() == MethodDescriptor.MethodType.UNARY
        ? new HedgedCall<>(this, method, options)
        : new Attempt<>(method, options);
  }

  @Override
  public synchronized String authority() {
    return current.channel.authority();
  }

  /** Calls that have started go on to their end, unless {@code cancel} is set. */
  synchronized void close(boolean cancel) {
    closed = true;
    cancelled |= cancel;
    for (Line line : open) {
      if (cancel) {
        line.channel.shutdownNow();
      } else {
        line.channel.shutdown();
      }
    }
  }

  private final class Line {
    final ManagedChannel channel = dial.get();
    final long opened = System.nanoTime();
    int users;
  }

  /** A call on the line that is the newest as it starts. */
  final class Attempt<Q, A> extends ForwardingClientCall<Q, A> {
    private final MethodDescriptor<Q, A> method;
    private final CallOptions options;
    private Line line;
    private ClientCall<Q, A> call;
    private boolean released;

    Attempt(MethodDescriptor<Q, A> method, CallOptions options) {
      this.method = method;
      this.options = options;
    }

    @Override
    protected ClientCall<Q, A> delegate() {
      synchronized (Lines.this) {
        if (call == null) {
          line = current;
          line.users++;
          call = line.channel.newCall(method, options);
        }
        return call;
      }
    }

    @Override
    public void start(Listener<A> listener, Metadata headers) {
      ClientCall<Q, A> started = delegate();
      boolean isTooLate = line.channel.isShutdown();
      started.start(
          new SimpleForwardingClientCallListener<A>(listener) {
            @Override
            public void onClose(Status status, Metadata trailers) {
              if (status.getCode() == Status.Code.UNAVAILABLE && !isConnected()) {
                renew();
              }
              release();
              super.onClose(!status.isOk() && (isTooLate || cancelled) ? CLOSED : status, trailers);
            }
          },
          headers);
    }

    /** Its listener may never hear of the end, if the caller's thread has stopped waiting. */
    void abandon() {
      cancel("another attempt took its place", null);
      release();
    }

    boolean isConnected() {
      return line.channel.getState(false) == ConnectivityState.READY;
    }

    /** Whether there is now a newer line. Many calls stall together, and one serves them all. */
    boolean renew() {
      synchronized (Lines.this) {
        if (!closed && line == current && System.nanoTime() - line.opened > NANOS_BETWEEN_LINES) {
          open.add(current = new Line());
          retireIfIdle();
        }
        return !closed && line != current;
      }
    }

    private void release() {
      synchronized (Lines.this) {
        if (!released) {
          released = true;
          line.users--;
          retireIfIdle();
        }
      }
    }

    private void retireIfIdle() {
      if (line.users == 0 && line != current && open.remove(line)) {
        line.channel.shutdown();
      }
    }
  }
}
