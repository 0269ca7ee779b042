package arbiter.client;

import com.google.protobuf.ByteString;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Gathers the calls of one method while an earlier one is under way. */
final class Batcher {
  // What the server answers as promptly as a single call, less room for traces.
  private static final int MOST_ITEMS = 256;
  private static final int MOST_BYTES = 184 << 10;
  // The longest that calls gather. A single call may be a long search; a batch holds none, and is
  // late only if a machine is busy.
  private static final int MILLIS_FOR_CALL = 1;
  private static final int MILLIS_FOR_BATCH = 5;
  // After a server has refused a batch as too large, they are smaller for this long.
  private static final long NANOS_SMALLER = TimeUnit.MINUTES.toNanos(1);
  private static final Set<Status.Code> TOO_MUCH =
      Set.of(Status.Code.INVALID_ARGUMENT, Status.Code.RESOURCE_EXHAUSTED, Status.Code.UNIMPLEMENTED);

  private final Channel channel;
  private final MethodDescriptor<ByteString, ByteString> method;
  private final CallOptions options;
  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private final AtomicInteger batchesUnderWay = new AtomicInteger();

  // No call's lock is taken while this object's is held.
  private List<BatchedCall<?, ?>> gathering = new ArrayList<>();
  private int size;
  private int mostItems = MOST_ITEMS;
  private int underWay;
  private long smallerUntil = System.nanoTime();
  private boolean draining;
  private Future<?> timer;

  Batcher(Channel channel, String path, boolean waitForReady) {
    this.channel = channel;
    method = BatchWire.method(path);
    options = waitForReady ? CallOptions.DEFAULT.withWaitForReady() : CallOptions.DEFAULT;
  }

  /** Sends the call at once if nothing else is pending, and says whether it did. */
  boolean sendIfAlone(BatchedCall<?, ?> call) {
    synchronized (this) {
      if (underWay > 0 || !gathering.isEmpty()) {
        return false;
      }
      underWay++;
    }
    call.goAlone(this::land);
    return true;
  }

  void add(BatchedCall<?, ?> call) {
    List<BatchedCall<?, ?>> ready = null;
    synchronized (this) {
      gathering.add(call);
      size += call.message().getSerializedSize();
      if (gathering.size() >= mostItems || size >= MOST_BYTES || underWay == 0) {
        ready = take();
      } else if (gathering.size() == 1) {
        int wait = batchesUnderWay.get() > 0 ? MILLIS_FOR_BATCH : MILLIS_FOR_CALL;
        timer = Threads.TIMERS.schedule(this::flush, wait, TimeUnit.MILLISECONDS);
      }
    }
    fly(ready);
  }

  /** Completes when nothing is gathering or under way. */
  synchronized CompletableFuture<Void> drain() {
    if (underWay == 0) {
      return CompletableFuture.completedFuture(null);
    }
    draining = true;
    return drained;
  }

  private void flush() {
    fly(take());
  }

  /** The calls gathered, now counted as under way; or null. */
  private synchronized List<BatchedCall<?, ?>> take() {
    if (gathering.isEmpty()) {
      return null;
    }
    if (timer != null) {
      timer.cancel(false);
    }
    List<BatchedCall<?, ?>> ready = gathering;
    gathering = new ArrayList<>();
    size = 0;
    if (System.nanoTime() - smallerUntil > 0) {
      mostItems = MOST_ITEMS;
    }
    underWay++;
    return ready;
  }

  private void land() {
    List<BatchedCall<?, ?>> ready;
    boolean isDrained;
    synchronized (this) {
      ready = --underWay == 0 ? take() : null;
      isDrained = draining && underWay == 0;
    }
    if (isDrained) {
      drained.complete(null);
    }
    fly(ready);
  }

  private void fly(List<BatchedCall<?, ?>> calls) {
    if (calls == null) {
      return;
    }
    calls.removeIf(BatchedCall::isSettled);
    if (calls.isEmpty()) {
      land();
    } else if (calls.size() == 1) {
      calls.get(0).goAlone(this::land);
    } else {
      Deadline latest =
          calls.stream().map(BatchedCall::deadline).max(Comparator.naturalOrder()).orElseThrow();
      batchesUnderWay.incrementAndGet();
      // It belongs to no one caller, and so to nobody's context.
      Context.ROOT.run(
          () ->
              ClientCalls.asyncUnaryCall(
                  channel.newCall(method, options.withDeadline(latest)),
                  BatchWire.request(calls),
                  new Landing(calls)));
    }
  }

  private final class Landing implements StreamObserver<ByteString> {
    private final List<BatchedCall<?, ?>> calls;
    private List<ByteString> responses = List.of();

    Landing(List<BatchedCall<?, ?>> calls) {
      this.calls = calls;
    }

    @Override
    public void onNext(ByteString batch) {
      responses = BatchWire.responses(batch);
    }

    @Override
    public void onError(Throwable cause) {
      ArbiterException error = ArbiterException.from(cause);
      Status.Code code = error.getStatus().getCode();
      if (TOO_MUCH.contains(code)) {
        synchronized (Batcher.this) {
          mostItems = Math.min(mostItems, calls.size() / 2);
          smallerUntil = System.nanoTime() + NANOS_SMALLER;
        }
      }
      // It has been retried already, and sending each call again would only add to the load.
      if (code == Status.Code.UNAVAILABLE && !error.getReason().equals("NEWER_STATE")) {
        Metadata trailers = error.getTrailers();
        calls.forEach(call -> call.fail(error.getStatus(), trailers));
      }
      onCompleted();
    }

    @Override
    public void onCompleted() {
      batchesUnderWay.decrementAndGet();
      for (int i = 0; i < calls.size(); i++) {
        if (i < responses.size() && !responses.get(i).isEmpty()) {
          calls.get(i).answer(responses.get(i));
        } else {
          calls.get(i).goAlone(() -> {});
        }
      }
      land();
    }
  }
}
