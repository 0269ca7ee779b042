package arbiter.client;

import arbiter.v1.Event;
import arbiter.v1.Game;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;

/** What passes between a backend and a browser. Nothing else needs protobuf-java-util. */
final class Json {
  private Json() {}

  static Event event(String message) {
    Event.Builder event = Event.newBuilder();
    try {
      JsonFormat.parser().merge(message, event);
    } catch (InvalidProtocolBufferException error) {
      throw ArbiterException.invalid("message", error);
    }
    return event.build();
  }

  static String of(Game game) {
    try {
      return JsonFormat.printer().omittingInsignificantWhitespace().print(game);
    } catch (InvalidProtocolBufferException onlyForAnAny) {
      throw new AssertionError(onlyForAnAny);
    }
  }
}
