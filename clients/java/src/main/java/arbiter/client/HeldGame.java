package arbiter.client;

import arbiter.v1.ApplyEventsRequest;
import arbiter.v1.ApplyEventsResponse;
import arbiter.v1.Color;
import arbiter.v1.Event;
import arbiter.v1.Game;
import arbiter.v1.Include;
import arbiter.v1.Phase;
import arbiter.v1.Ruling;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** What the handles of one game share: its token, and the way to a new one. A deadline may be null. */
final class HeldGame {
  // A store that refuses this many tokens in a row is not going to take one.
  private static final int MOST_CONFLICTS = 10;
  // Events that take longer than this were held up, and are sent again to say so, but only so often.
  private static final Duration PROMPT = Duration.ofSeconds(1);
  private static final int MOST_REPEATS = 2;
  // Between attempts, while a proxy says that Arbiter cannot be reached.
  private static final long PAUSE_MILLIS = 100;
  // After an outage, how long another process may need to get a waiting move through.
  private static final long GRACE_MILLIS = 3000;

  private final ArbiterClient client;
  private final Include include;
  private final GameHandle.Store store;
  private final boolean alwaysLoads;
  private final Lock turn = new ReentrantLock(true);
  // When its last call succeeded. Waiting behind such calls is no outage.
  private Instant answered = Instant.EPOCH;
  private volatile ApplyEventsResponse last;

  /** The store may be null. If {@code first} is, the token is loaded for each call. */
  HeldGame(ArbiterClient client, ApplyEventsResponse first, Include include, GameHandle.Store store) {
    this.client = client;
    this.include = include;
    this.store = store;
    alwaysLoads = first == null;
    last = alwaysLoads ? ApplyEventsResponse.getDefaultInstance() : first;
  }

  ApplyEventsResponse last() {
    return last;
  }

  Game view(Color viewer, Deadline deadline) {
    ApplyEventsRequest.Builder request = ApplyEventsRequest.newBuilder().setInclude(include.toBuilder().setPremove(viewer));
    return client.underWay(() -> {
      request.setState(store == null ? last.getState() : store.load()).setReceived(Times.of(Instant.now()));
      return apply(request.build(), deadline).getGame();
    });
  }

  List<Ruling> tell(ApplyEventsRequest.Builder request, Instant arrived, boolean isHeld, Deadline given) {
    request.setInclude(include);
    if (request.hasFromPlayer() || !request.getEventsList().stream().allMatch(Event::hasTime)) {
      request.setReceived(Times.of(arrived));
    }
    Deadline deadline = given == null ? Context.current().getDeadline() : given;
    Deadline waitsUntil = deadline == null ? Deadline.after(DefaultDeadline.SECONDS, TimeUnit.SECONDS) : deadline;
    return client.underWay(() -> {
      takeTurn(deadline);
      try {
        Instant since = isHeld ? Instant.EPOCH : answered.isAfter(arrived) ? answered : arrived;
        for (int attempt = 0; attempt < MOST_CONFLICTS; attempt++) {
          request.setState(alwaysLoads || attempt > 0 ? store.load() : last.getState());
          ApplyEventsResponse answer = ask(request, since, deadline, waitsUntil);
          Game game = answer.getGame();
          if (store == null || store.save(answer.getState(), game, game.getSequence() - request.getEventsCount())) {
            last = answer;
            answered = Instant.now();
            return answer.getRulingsList();
          }
        }
      } finally {
        turn.unlock();
      }
      throw new ConcurrentModificationException("The store kept refusing the game's new token.");
    });
  }

  private void takeTurn(Deadline deadline) {
    try {
      if (!turn.tryLock(deadline == null ? Long.MAX_VALUE : deadline.timeRemaining(TimeUnit.NANOSECONDS), TimeUnit.NANOSECONDS)) {
        String cause = "the deadline passed while an earlier call of this game was under way";
        throw ArbiterException.from(Status.DEADLINE_EXCEEDED.withDescription(cause).asRuntimeException());
      }
    } catch (InterruptedException interruption) {
      throw ArbiterException.interrupted(interruption);
    }
  }

  /** Waits out an outage, and then tells Arbiter how long the events were held up. */
  private ApplyEventsResponse ask(ApplyEventsRequest.Builder request, Instant since, Deadline deadline, Deadline waitsUntil) {
    for (int repeats = 0; ; ) {
      Instant accounted = since;
      if (request.hasReceived() && isLongAgo(since)) {
        accounted = Instant.now();
        request.setHeldUntil(Times.of(accounted));
      }
      ApplyEventsResponse answer;
      try {
        answer = apply(request.build(), deadline);
      } catch (ArbiterException error) {
        if (!error.isUnreachable() || waitsUntil.timeRemaining(TimeUnit.MILLISECONDS) <= PAUSE_MILLIS) {
          throw error;
        }
        pause(PAUSE_MILLIS);
        continue;
      }
      if (!request.hasReceived() || !isLongAgo(since)) {
        return answer;
      }
      if (isLongAgo(accounted) && answer.getGame().getPhase() != Phase.PHASE_OVER && repeats++ < MOST_REPEATS) {
        continue;
      }
      // A flag gives way to a move that waited too.
      if (store != null && answer.getRulingsList().stream().anyMatch(ruling -> ruling.getEndedGame() && !ruling.hasMove())) {
        pause(Math.min(GRACE_MILLIS, waitsUntil.timeRemaining(TimeUnit.MILLISECONDS) / 2));
      }
      return answer;
    }
  }

  private ApplyEventsResponse apply(ApplyEventsRequest request, Deadline deadline) {
    return client.callAdmitted(stub -> stub.withDeadline(deadline).applyEvents(request));
  }

  private static boolean isLongAgo(Instant time) {
    return time.plus(PROMPT).isBefore(Instant.now());
  }

  private static void pause(long millis) {
    try {
      TimeUnit.MILLISECONDS.sleep(millis);
    } catch (InterruptedException interruption) {
      throw ArbiterException.interrupted(interruption);
    }
  }
}
