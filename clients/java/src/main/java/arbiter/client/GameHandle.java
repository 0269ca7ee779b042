package arbiter.client;

import arbiter.v1.ApplyEventsRequest;
import arbiter.v1.Clock;
import arbiter.v1.Color;
import arbiter.v1.Event;
import arbiter.v1.Game;
import arbiter.v1.Ruling;
import com.google.protobuf.ByteString;
import io.grpc.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * One game. Any thread may use it. Its calls block and run one at a time, in order, and one that
 * fails applies none of its events.
 */
public final class GameHandle extends Actions {
  /** Where a game's token is kept, if more than one process may play it. */
  public interface Store {
    /** The newest token. */
    ByteString load();

    /** Keeps the token and the game's sequence, only if the one that it has is the one expected. */
    boolean save(ByteString state, Game game, long expectedSequence);
  }

  private final HeldGame held;
  private final List<String> notes;
  // Each of these may be null.
  private final Instant received;
  private final Duration timeout;

  GameHandle(HeldGame held, List<String> notes, Instant received, Duration timeout) {
    this.held = held;
    this.notes = notes;
    this.received = received;
    this.timeout = timeout;
  }

  /** The same game, for a message that the backend got at this time. The default is now. */
  public GameHandle receivedAt(Instant time) {
    return new GameHandle(held, notes, time, timeout);
  }

  /** The same game, with a limit on each call that covers the wait for earlier ones and every attempt. */
  public GameHandle withTimeout(Duration limit) {
    return new GameHandle(held, notes, received, limit);
  }

  /** The game's token. */
  public ByteString state() {
    return held.last().getState();
  }

  /** All that the last answer showed of the game. */
  public Game game() {
    return held.last().getGame();
  }

  /** What StartGame dropped or assumed. */
  public List<String> notes() {
    return notes;
  }

  /** When to call {@link #tick}, if ever. */
  public Optional<Instant> flagTime() {
    return Optional.of(game()).filter(Game::hasFlagTime).map(game -> Times.of(game.getFlagTime()));
  }

  /** On that player's clock, as of the last answer. Empty in an untimed game. */
  public Optional<Duration> timeLeft(Color player) {
    return Optional.of(game())
        .filter(game -> game.hasClock() && (player == Color.COLOR_WHITE || player == Color.COLOR_BLACK))
        .map(Game::getClock)
        .map(player == Color.COLOR_WHITE ? Clock::getWhite : Clock::getBlack)
        .map(face -> Times.of(face.getRemaining()));
  }

  /** {@link #game}, for a browser. */
  public String json() {
    return Json.of(game());
  }

  /**
   * The newest game as JSON, with the clocks as they are now and only the viewer's premoves. It
   * changes nothing. A spectator is {@code COLOR_UNSPECIFIED}.
   */
  public String view(Color viewer) {
    return Json.of(held.view(viewer, deadline()));
  }

  /** The players could not reach the backend from {@code since} until now. Online, no clock ran. */
  public Ruling excuse(Instant since) {
    Event.Builder tick = Event.newBuilder().setTick(Event.Plain.getDefaultInstance());
    return held.tell(ApplyEventsRequest.newBuilder().addEvents(tick), since, true, deadline()).get(0);
  }

  /**
   * Rules on events. One with no time gets that of {@link #receivedAt}, or the present.
   *
   * @throws ConcurrentModificationException if the store keeps refusing the new token
   */
  public List<Ruling> send(Event... events) {
    return tell(ApplyEventsRequest.newBuilder().addAllEvents(List.of(events)));
  }

  @Override
  List<Ruling> tell(ApplyEventsRequest.Builder request) {
    return held.tell(request, received == null ? Instant.now() : received, false, deadline());
  }

  private Deadline deadline() {
    return timeout == null ? null : Deadline.after(timeout.toMillis(), TimeUnit.MILLISECONDS);
  }
}
