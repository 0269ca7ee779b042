import arbiter.client.ArbiterClient;
import arbiter.client.GameHandle;
import arbiter.v1.Color;
import arbiter.v1.Decision;
import arbiter.v1.Event;
import arbiter.v1.Outcome;
import arbiter.v1.Ruling;
import arbiter.v1.StartGameRequest;
import arbiter.v1.TimeControl;

/** Referees a short timed game. Usage: java Example HOST:PORT */
public final class Example {
  private Example() {}

  private static void print(Ruling ruling) {
    boolean refused = ruling.getDecision() == Decision.DECISION_REFUSED;
    System.out.println((refused ? "Refused: " : "Played: ") + ruling.getMessage());
  }

  public static void main(String[] args) {
    try (ArbiterClient client = new ArbiterClient(args[0])) {
      TimeControl.Builder bullet = TimeControl.newBuilder().setShorthand("1+0");
      GameHandle table = client.newGame(StartGameRequest.newBuilder().setTimeControl(bullet).build());

      // After each move a backend keeps table.state() in one column.
      print(table.move(Color.COLOR_WHITE, "e4"));
      print(table.move(Color.COLOR_BLACK, "Ke7"));
      print(table.move(Color.COLOR_BLACK, "e5"));

      // White never moves again. A backend would call table.tick() at the flag time; this skips the wait.
      Event.Builder tick = Event.newBuilder().setTick(Event.Plain.getDefaultInstance());
      table.send(tick.setTime(table.game().getFlagTime()).build());
      Outcome outcome = table.game().getOutcome();
      System.out.println(outcome.getScore() + " " + outcome.getArticle());
    }
  }
}
