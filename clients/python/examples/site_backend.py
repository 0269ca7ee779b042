"""A chess site's backend. Usage: python site_backend.py HOST:PORT DATABASE

It reads one request a line, such as {"game": "a", "player": "COLOR_WHITE", "move": {"text": "e4"}}, and prints
the game for the board widget. `game`, `player` and `settings` stand for what a site knows itself; the rest is the
player's message. A game's first request starts it. Kill it at any moment, and start it again.
"""

import json
import queue
import sqlite3
import sys
import threading
from datetime import UTC, datetime
from typing import Any

from google.protobuf import json_format

from arbiter import ArbiterError, Client, GameHandle
from arbiter.v1.board_pb2 import Color
from arbiter.v1.game_pb2 import ApplyEventsResponse, Game, Include, Ruling, StartGameRequest

SETTINGS = {
    "ruleset": {"name": "lichess"},
    "timeControl": {"shorthand": "3+2", "lagQuota": True, "lagSavesFlag": True},
    "startClocksAfterFirstMoves": True,
    "firstMoveTime": "30s",
}
HEARTBEAT_SECONDS = 0.2


class Row:
    """A game's row, as its handle's store."""

    def __init__(self, db: sqlite3.Connection, game_id: str) -> None:
        self.db, self.id = db, game_id

    def load(self) -> bytes:
        return bytes(self.db.execute("SELECT state FROM games WHERE id = ?", (self.id,)).fetchone()[0])

    def save(self, state: bytes, game: Game, expected_sequence: int) -> bool:
        flag_time = game.flag_time.ToNanoseconds() if game.HasField("flag_time") else None
        update = "UPDATE games SET state = ?, sequence = ?, flag_time = ? WHERE id = ? AND sequence = ?"
        with self.db:
            return self.db.execute(update, (state, game.sequence, flag_time, self.id, expected_sequence)).rowcount == 1


class Site:
    def __init__(self, client: Client, path: str) -> None:
        self.client = client
        self.db = sqlite3.connect(path)
        self.db.execute("CREATE TABLE IF NOT EXISTS games (id PRIMARY KEY, state, sequence, flag_time)")
        self.db.execute("CREATE TABLE IF NOT EXISTS heartbeat (id PRIMARY KEY, time)")

    def start(self, game_id: str, settings: dict[str, Any]) -> None:
        table = self.client.new_game(json_format.ParseDict(SETTINGS | settings, StartGameRequest()))
        self.db.execute("INSERT INTO games VALUES (?, ?, ?, NULL)", (game_id, table.state, table.game.sequence))

    def table(self, game_id: str) -> GameHandle:
        return self.client.stored_game(Row(self.db, game_id), Include(board=True, moves=True))

    def publish(self, game_id: str, table: GameHandle, ruling: Ruling) -> None:
        shown = ApplyEventsResponse(rulings=[ruling], game=table.game)  # Not the token: it holds the premove.
        print(json.dumps({"id": game_id} | json_format.MessageToDict(shown)), flush=True)

    def recover(self) -> None:
        """Nobody's clock ran while the site was down."""
        for (died,) in self.db.execute("SELECT time / 1e9 FROM heartbeat").fetchall():
            for (game_id,) in self.db.execute("SELECT id FROM games WHERE flag_time IS NOT NULL").fetchall():
                table = self.table(game_id)
                self.publish(game_id, table, table.excuse(datetime.fromtimestamp(died, UTC)))

    def beat(self, now: datetime) -> None:
        """Every request that was received before `now` has been served."""
        nanoseconds = int(now.timestamp() * 1e9)
        for (game_id,) in self.db.execute("SELECT id FROM games WHERE flag_time <= ?", (nanoseconds,)).fetchall():
            table = self.table(game_id)
            self.publish(game_id, table, table.tick(received=now))
        self.db.execute("REPLACE INTO heartbeat VALUES (0, ?)", (nanoseconds,))
        self.db.commit()

    def serve(self, line: str, received: datetime) -> None:
        try:
            message = json.loads(line)
            game_id, settings = message.pop("game"), message.pop("settings", {})
            if not self.db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
                self.start(game_id, settings)
            table = self.table(game_id)
            if message:
                player = Color.Value(message.pop("player"))
                self.publish(game_id, table, table.forward(player, json.dumps(message), received=received))
            else:
                print(json.dumps({"id": game_id, "game": json.loads(table.view())}), flush=True)
        except (ArbiterError, json_format.ParseError, KeyError, ValueError) as error:
            self.db.rollback()
            print(json.dumps({"error": str(error)}), flush=True)


def main() -> None:
    lines: queue.Queue[tuple[str, datetime]] = queue.Queue()

    def read() -> None:
        for line in sys.stdin:
            lines.put((line, datetime.now(UTC)))
        lines.put(("", datetime.now(UTC)))

    threading.Thread(target=read, daemon=True).start()
    with Client(sys.argv[1]) as client:
        site = Site(client, sys.argv[2])
        site.recover()
        while True:
            try:
                line, received = lines.get(timeout=HEARTBEAT_SECONDS)
            except queue.Empty:
                site.beat(datetime.now(UTC))
                continue
            if not line:
                return
            site.serve(line, received)
            site.beat(received)


if __name__ == "__main__":
    main()
