package arbiter.client;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A unary call. If it stalls it is also made on a newer line, and the first answer counts. */
final class HedgedCall<Q, A> extends ClientCall<Q, A> {
  private static final long PATIENCE_MILLIS = 1000;
  private static final long LEAST_PATIENCE_MILLIS = 100;
  // For the methods that may rightly take seconds. A second attempt doubles their work.
  private static final long LONG_PATIENCE_MILLIS = 5000;

  private final Lines lines;
  private final MethodDescriptor<Q, A> method;
  private final CallOptions options;
  private final Context context = Context.current();

  private final List<Lines.Attempt<Q, A>> attempts = new ArrayList<>(); // At most two.
  private Listener<A> listener;
  private Metadata headers;
  private Q request;
  private Future<?> timer;
  private boolean ended;

  HedgedCall(Lines lines, MethodDescriptor<Q, A> method, CallOptions options) {
    this.lines = lines;
    this.method = method;
    this.options = options;
  }

  @Override
  public synchronized void start(Listener<A> listener, Metadata headers) {
    this.listener = listener;
    this.headers = headers;
    attempt();
  }

  /** Each attempt asks for the one answer by itself. */
  @Override
  public void request(int messages) {}

  @Override
  public synchronized void sendMessage(Q message) {
    request = message;
    List.copyOf(attempts).forEach(attempt -> attempt.sendMessage(message));
  }

  @Override
  public synchronized void halfClose() {
    List.copyOf(attempts).forEach(ClientCall::halfClose);
    if (!ended) {
      long patience = patienceMillis();
      timer = Threads.TIMERS.scheduleWithFixedDelay(this::tryElsewhere, patience, patience, TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public synchronized void cancel(String message, Throwable cause) {
    end();
    List.copyOf(attempts).forEach(attempt -> attempt.cancel(message, cause));
  }

  private long patienceMillis() {
    String name = method.getFullMethodName();
    long patience = name.contains("Winnability") || name.contains("Review") ? LONG_PATIENCE_MILLIS : PATIENCE_MILLIS;
    for (Deadline deadline : new Deadline[] {options.getDeadline(), context.getDeadline()}) {
      if (deadline != null) {
        patience = Math.min(patience, deadline.timeRemaining(TimeUnit.MILLISECONDS) / 2);
      }
    }
    return Math.max(patience, LEAST_PATIENCE_MILLIS);
  }

  private synchronized void tryElsewhere() {
    if (ended) {
      return;
    }
    Lines.Attempt<Q, A> latest = attempts.get(attempts.size() - 1);
    if ((attempts.size() > 1 && latest.isConnected()) || !latest.renew()) {
      return;
    }
    if (attempts.size() > 1) {
      attempts.remove(1).abandon();
    }
    ClientCall<Q, A> second = attempt();
    second.sendMessage(request);
    second.halfClose();
  }

  private ClientCall<Q, A> attempt() {
    Lines.Attempt<Q, A> attempt = lines.new Attempt<>(method, options);
    attempts.add(attempt);
    Metadata own = new Metadata();
    own.merge(headers);
    context.run(() -> attempt.start(new Outcome(attempt), own));
    attempt.request(1);
    return attempt;
  }

  private void end() {
    ended = true;
    if (timer != null) {
      timer.cancel(false);
    }
  }

  /** Whether the attempt's end is the call's. */
  private synchronized boolean decides(Lines.Attempt<Q, A> attempt, Status status, Metadata trailers) {
    if (!attempts.remove(attempt)) {
      return false;
    }
    boolean isUnreachable = !status.isOk() && new ArbiterException(status, trailers).isUnreachable();
    if (isUnreachable && attempts.stream().anyMatch(Lines.Attempt::isConnected)) {
      return false;
    }
    end();
    List<Lines.Attempt<Q, A>> others = List.copyOf(attempts);
    attempts.clear();
    others.forEach(Lines.Attempt::abandon);
    return true;
  }

  private final class Outcome extends Listener<A> {
    private final Lines.Attempt<Q, A> attempt;
    private Metadata answerHeaders;
    private A answer;

    Outcome(Lines.Attempt<Q, A> attempt) {
      this.attempt = attempt;
    }

    @Override
    public void onHeaders(Metadata received) {
      answerHeaders = received;
    }

    @Override
    public void onMessage(A message) {
      answer = message;
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
      if (decides(attempt, status, trailers)) {
        Answers.deliver(listener, answerHeaders, answer, status, trailers);
      }
    }
  }
}
