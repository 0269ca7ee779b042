package arbiter.client;

import arbiter.v1.ApplyEventsRequest;
import arbiter.v1.Color;
import arbiter.v1.Event;
import arbiter.v1.FromPlayer;
import arbiter.v1.Result;
import arbiter.v1.Ruling;
import java.time.Duration;
import java.util.List;

/**
 * What a player or a backend usually does, as methods of {@link GameHandle}. Each sends the event of
 * its name, and gives the ruling.
 */
public abstract class Actions {
  private static final Event.Plain PLAIN = Event.Plain.getDefaultInstance();

  Actions() {}

  abstract List<Ruling> tell(ApplyEventsRequest.Builder request);

  private Ruling one(Event.Builder event) {
    return tell(ApplyEventsRequest.newBuilder().addEvents(event)).get(0);
  }

  private static Event.Builder by(Color player) {
    return Event.newBuilder().setPlayer(player);
  }

  /** Passes on an Event that a player sent as JSON. It can do only what that player may. */
  public Ruling forward(Color player, String message) {
    FromPlayer.Builder from = FromPlayer.newBuilder().setPlayer(player);
    return tell(ApplyEventsRequest.newBuilder().addEvents(Json.event(message)).setFromPlayer(from)).get(0);
  }

  /** Plays a move. For its other fields, such as the ply, use {@link GameHandle#send}. */
  public Ruling move(Color player, String text) {
    return one(by(player).setMove(Event.MakeMove.newBuilder().setText(text)));
  }

  /** The same, with the network's delay. */
  public Ruling move(Color player, String text, Duration lag) {
    return one(by(player).setMove(Event.MakeMove.newBuilder().setText(text).setLag(Times.of(lag))));
  }

  /** Lets time pass. Call it at the flag time. */
  public Ruling tick() {
    return one(Event.newBuilder().setTick(PLAIN));
  }

  /** With no moves, it cancels them. */
  public Ruling premove(Color player, String... moves) {
    Event.Premove.Builder premove = Event.Premove.newBuilder();
    if (moves.length > 0) {
      premove.setText(moves[0]).addAllThen(List.of(moves).subList(1, moves.length));
    }
    return one(by(player).setPremove(premove));
  }

  public Ruling giveTime(Color player, Duration amount) {
    return one(by(player).setGiveTime(Event.GiveTime.newBuilder().setAmount(Times.of(amount))));
  }

  public Ruling claimAbandonment(Color player, boolean draw) {
    return one(by(player).setClaimAbandonment(Event.ClaimAbandonment.newBuilder().setDraw(draw)));
  }

  public Ruling declareResult(Result result, String reason) {
    return one(Event.newBuilder().setDeclareResult(Event.DeclareResult.newBuilder().setResult(result).setReason(reason)));
  }

  public Ruling stopClocks() {
    return one(Event.newBuilder().setStopClocks(Event.StopClocks.getDefaultInstance()));
  }

  public Ruling resumeClocks() {
    return one(Event.newBuilder().setResumeClocks(PLAIN));
  }

  public Ruling resign(Color player) {
    return one(by(player).setResign(PLAIN));
  }

  public Ruling abort(Color player) {
    return one(by(player).setAbort(PLAIN));
  }

  public Ruling abandon(Color player) {
    return one(by(player).setAbandon(PLAIN));
  }

  public Ruling berserk(Color player) {
    return one(by(player).setBerserk(PLAIN));
  }

  public Ruling offerDraw(Color player) {
    return one(by(player).setOfferDraw(PLAIN));
  }

  public Ruling acceptDraw(Color player) {
    return one(by(player).setAcceptDraw(PLAIN));
  }

  public Ruling declineDraw(Color player) {
    return one(by(player).setDeclineDraw(PLAIN));
  }

  public Ruling claimDraw(Color player) {
    return one(by(player).setClaimDraw(Event.ClaimDraw.getDefaultInstance()));
  }

  public Ruling offerTakeback(Color player) {
    return one(by(player).setOfferTakeback(PLAIN));
  }

  public Ruling acceptTakeback(Color player) {
    return one(by(player).setAcceptTakeback(PLAIN));
  }

  public Ruling declineTakeback(Color player) {
    return one(by(player).setDeclineTakeback(PLAIN));
  }

  public Ruling pressClock(Color player) {
    return one(by(player).setPressClock(Event.PressClock.getDefaultInstance()));
  }

  public Ruling claimFlag(Color player) {
    return one(by(player).setClaimFlag(Event.ClaimFlag.getDefaultInstance()));
  }

  public Ruling disconnect(Color player) {
    return one(by(player).setDisconnect(PLAIN));
  }

  public Ruling reconnect(Color player) {
    return one(by(player).setReconnect(PLAIN));
  }
}
