package arbiter.client;

import arbiter.v1.ApplyEventsRequest;
import arbiter.v1.ApplyEventsResponse;
import arbiter.v1.Color;
import arbiter.v1.Event;
import arbiter.v1.Game;
import arbiter.v1.Include;
import arbiter.v1.Ruling;
import arbiter.v1.StartGameRequest;
import arbiter.v1.StartGameResponse;
import com.google.protobuf.ByteString;
import com.google.protobuf.Timestamp;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One game. Any thread may use it. Its calls block and run one at a time, in order, and one that
 * fails applies none of its events.
 */
public final class GameHandle {
  /** Where a game's token is kept, if more than one process may play it. */
  public interface Store {
    /** The newest token. */
    ByteString load();

    /** Keeps the token and the game's sequence, only if the one that it has is the one expected. */
    boolean save(ByteString state, Game game, long expectedSequence);
  }

  // A store that refuses this many tokens in a row is not going to take one.
  private static final int MOST_CONFLICTS = 10;

  private final ArbiterClient client;
  private final Include include;
  private final Store store;
  private final List<String> notes;
  private final Lock turn = new ReentrantLock(true);
  private volatile ApplyEventsResponse last;

  GameHandle(ArbiterClient client, StartGameRequest request) {
    StartGameRequest timed =
        request.hasTime() ? request : request.toBuilder().setTime(stamp(Instant.now())).build();
    StartGameResponse answer = client.call(stub -> stub.startGame(timed));
    this.client = client;
    include = request.getInclude();
    store = null;
    notes = answer.getNotesList();
    last = ApplyEventsResponse.newBuilder().setState(answer.getState()).setGame(answer.getGame()).build();
  }

  GameHandle(ArbiterClient client, ByteString state, Include include, Store store) {
    this.client = client;
    this.include = include;
    this.store = store;
    notes = List.of();
    last = apply(state, Instant.now());
  }

  /** The game's token. */
  public ByteString state() {
    return last.getState();
  }

  /** All that the last answer showed of the game. */
  public Game game() {
    return last.getGame();
  }

  /** What StartGame dropped or assumed. */
  public List<String> notes() {
    return notes;
  }

  /** Plays a move now. For its other fields, such as the lag, use {@link #send}. */
  public Ruling move(Color player, String text) {
    Event.MakeMove.Builder move = Event.MakeMove.newBuilder().setText(text);
    return send(Event.newBuilder().setPlayer(player).setMove(move).build()).get(0);
  }

  /** Lets time pass. Call it at the game's flag time. */
  public Ruling tick() {
    return send(Event.newBuilder().setTick(Event.Plain.getDefaultInstance()).build()).get(0);
  }

  /**
   * Rules on events. One with no time gets the present.
   *
   * @throws ConcurrentModificationException if the store keeps refusing the new token
   */
  public List<Ruling> send(Event... events) {
    Instant arrived = Instant.now();
    turn.lock();
    try {
      for (int attempt = 0; attempt < MOST_CONFLICTS; attempt++) {
        ApplyEventsResponse answer = apply(state(), arrived, events);
        if (store == null || store.save(answer.getState(), answer.getGame(), game().getSequence())) {
          last = answer;
          return answer.getRulingsList();
        }
        last = apply(store.load(), arrived);
      }
    } finally {
      turn.unlock();
    }
    throw new ConcurrentModificationException("The store kept refusing the game's new token.");
  }

  private ApplyEventsResponse apply(ByteString state, Instant arrived, Event... events) {
    ApplyEventsRequest.Builder request =
        ApplyEventsRequest.newBuilder().setState(state).setInclude(include);
    for (int i = 0; i < events.length; i++) {
      // Machines' clocks may disagree, so the present is never put before the last event.
      Timestamp latest = i == 0 ? game().getTime() : request.getEvents(i - 1).getTime();
      boolean isLater = arrived.isAfter(Instant.ofEpochSecond(latest.getSeconds(), latest.getNanos()));
      Timestamp present = isLater ? stamp(arrived) : latest;
      request.addEvents(events[i].hasTime() ? events[i] : events[i].toBuilder().setTime(present).build());
    }
    return client.call(stub -> stub.applyEvents(request.build()));
  }

  private static Timestamp stamp(Instant time) {
    return Timestamp.newBuilder().setSeconds(time.getEpochSecond()).setNanos(time.getNano()).build();
  }
}
