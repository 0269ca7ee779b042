// Referees a short timed game. Usage: node example.mts HOST:PORT
import { Color, Decision, connect } from "arbiter-client";

const client = connect(process.argv[2]);
const table = await client.newGame({ timeControl: { shorthand: "1+0" } });

const moves: [Color, string][] = [[Color.WHITE, "e4"], [Color.BLACK, "Ke7"], [Color.BLACK, "e5"]];
for (const [player, text] of moves) {
  const { decision, message } = await table.move(player, text); // A backend then keeps table.state in one column.
  console.log(decision === Decision.REFUSED ? "Refused:" : "Played:", message);
}

// White never moves again. A backend would call table.tick() at flagTime; this skips the wait.
await table.send([{ time: table.game.flagTime, action: { case: "tick", value: {} } }]);
console.log(table.game.outcome?.score, table.game.outcome?.article);
client.close();
