import arbiter.client.ArbiterClient;
import arbiter.client.ArbiterException;
import arbiter.client.GameHandle;
import arbiter.v1.Color;
import arbiter.v1.Event;
import arbiter.v1.Game;
import arbiter.v1.Include;
import arbiter.v1.Result;
import arbiter.v1.Ruling;
import arbiter.v1.StartGameRequest;
import com.google.protobuf.ByteString;
import com.google.protobuf.util.JsonFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The driver's Handle lines. */
final class Handles {
  private static final Map<String, GameHandle> TABLES = new ConcurrentHashMap<>();
  private static volatile ArbiterClient client;
  private static volatile Row row;

  private Handles() {}

  private static final class Row implements GameHandle.Store {
    private volatile ByteString state;
    private volatile long delay;
    private long sequence;

    @Override public ByteString load() { return state; }

    @Override public synchronized boolean save(ByteString newState, Game game, long expected) {
      try {
        Thread.sleep(Math.max(delay, 0));
      } catch (InterruptedException error) {
        throw new AssertionError(error);
      }
      if (delay < 0 || expected != sequence) {
        return false;
      }
      state = newState;
      sequence = game.getSequence();
      return true;
    }
  }

  private static boolean setUp(String address, String name, String method, String rest) throws Exception {
    switch (method) {
      case "new" -> {
        StartGameRequest.Builder start = StartGameRequest.newBuilder();
        JsonFormat.parser().merge(rest, start);
        if (client != null) {
          client.close();
        }
        client = new ArbiterClient(address);
        TABLES.put(name, client.newGame(start.build()));
        row = new Row();
        row.state = TABLES.get(name).state();
      }
      case "open" -> TABLES.put(name, client.openGame(row.state, Include.getDefaultInstance(), row));
      case "stored" -> TABLES.put(name, client.storedGame(row, Include.getDefaultInstance()));
      case "store" -> row.delay = Long.parseLong(rest);
      case "close" -> client.close();
      case "cancel" -> client.closeNow();
      default -> {
        return false;
      }
    }
    return true;
  }

  private static Duration millis(String text) {
    return Duration.ofMillis(Long.parseLong(text));
  }

  private static Ruling play(GameHandle table, String method, Color player, Instant received, String rest) throws Exception {
    String[] words = rest.isEmpty() ? new String[0] : rest.split(" ");
    return switch (method) {
      case "move" -> words.length == 1 ? table.move(player, rest) : table.move(player, words[0], millis(words[1]));
      case "excuse" -> table.excuse(received);
      case "forward" -> table.forward(player, rest);
      case "send" -> {
        Event.Builder event = Event.newBuilder();
        JsonFormat.parser().merge(rest, event);
        yield table.send(event.build()).get(0);
      }
      case "premove" -> table.premove(player, words);
      case "giveTime" -> table.giveTime(player, millis(rest));
      case "claimAbandonment" -> table.claimAbandonment(player, rest.equals("draw"));
      case "declareResult" -> table.declareResult(Result.RESULT_DRAW, rest);
      case "tick" -> table.tick();
      case "stopClocks" -> table.stopClocks();
      case "resumeClocks" -> table.resumeClocks();
      default -> (Ruling) GameHandle.class.getMethod(method, Color.class).invoke(table, player);
    };
  }

  private static String outcome(String address, String[] words) throws Exception {
    String name = words[1];
    String method = words[2];
    String rest = words.length > 6 ? words[6] : "";
    Color player = Color.forNumber(Integer.parseInt(words[3]));
    Instant received = Instant.ofEpochMilli(Long.parseLong(words[4]));
    String answer = "null";
    if (!setUp(address, name, method, rest)) {
      GameHandle table = TABLES.get(name);
      table = words[4].equals("0") ? table : table.receivedAt(received);
      table = words[5].equals("0") ? table : table.withTimeout(millis(words[5]));
      answer = method.equals("view")
          ? table.view(player)
          : JsonFormat.printer().omittingInsignificantWhitespace().print(play(table, method, player, received, rest));
    }
    GameHandle table = TABLES.get(name);
    return String.format("{\"answer\": %s, \"game\": %s, \"flagTime\": %d, \"left\": [%d, %d]}",
        answer, table.json(), table.flagTime().orElse(Instant.EPOCH).toEpochMilli(),
        table.timeLeft(Color.COLOR_WHITE).orElse(Duration.ZERO).toMillis(),
        table.timeLeft(Color.COLOR_BLACK).orElse(Duration.ZERO).toMillis());
  }

  static void run(String address, String[] words) {
    String outcome;
    try {
      outcome = outcome(address, words);
    } catch (ArbiterException error) {
      outcome = String.format("{\"error\": {\"code\": %d, \"field\": \"%s\", \"reason\": \"%s\"}}",
          error.getStatus().getCode().value(), error.getField(), error.getReason());
    } catch (ConcurrentModificationException conflict) {
      outcome = "{\"error\": {\"code\": 10}}";
    } catch (Exception error) {
      error.printStackTrace();
      outcome = "\"crash\"";
    }
    System.out.println("[" + words[0] + ", " + outcome + "]");
  }
}
