"""A chess site's backend. Usage: python site_backend.py HOST:PORT DATABASE

It reads one request a line, such as {"game": "a", "player": "COLOR_WHITE", "move": {"text": "e4"}}, and prints
the game for the board widget. A game's first request starts it. Kill it at any moment, and start it again.
"""

import json
import queue
import sqlite3
import sys
import threading
import time
from typing import Any

from google.protobuf import json_format

from arbiter import ArbiterError, Client, GameHandle
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsResponse, Game, Include, StartGameRequest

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
        row = Row(self.db, game_id)
        return self.client.open_game(row.load(), Include(board=True, moves=True), row)

    def play(self, game_id: str, *events: Event) -> None:
        table = self.table(game_id)
        rulings = table.send(*events)
        shown = ApplyEventsResponse(rulings=rulings, game=table.game)  # Not the token: it holds the premove.
        print(json.dumps({"id": game_id} | json_format.MessageToDict(shown)), flush=True)

    def recover(self) -> None:
        """Nobody's clock ran while the site was down."""
        for (died,) in self.db.execute("SELECT time FROM heartbeat").fetchall():
            for (game_id,) in self.db.execute("SELECT id FROM games WHERE flag_time IS NOT NULL").fetchall():
                stop = Event(stop_clocks=Event.StopClocks())
                stop.time.FromNanoseconds(max(died, self.table(game_id).game.time.ToNanoseconds()))
                self.play(game_id, stop, Event(resume_clocks=Event.Plain()))

    def beat(self) -> None:
        now = time.time_ns()
        for (game_id,) in self.db.execute("SELECT id FROM games WHERE flag_time <= ?", (now,)).fetchall():
            self.play(game_id, Event(tick=Event.Plain()))
        self.db.execute("REPLACE INTO heartbeat VALUES (0, ?)", (now,))
        self.db.commit()

    def serve(self, line: str) -> None:
        try:
            fields = json.loads(line)
            game_id, settings = fields.pop("game"), fields.pop("settings", {})
            if not self.db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
                self.start(game_id, settings)
            events = [json_format.ParseDict(fields, Event())] if fields else []
            for event in events:
                event.ClearField("time")  # A player does not say when.
            self.play(game_id, *events)
        except (ArbiterError, json_format.ParseError, KeyError, ValueError) as error:
            self.db.rollback()
            print(json.dumps({"error": str(error)}), flush=True)


def main() -> None:
    lines: queue.Queue[str] = queue.Queue()

    def read() -> None:
        for line in sys.stdin:
            lines.put(line)
        lines.put("")

    threading.Thread(target=read, daemon=True).start()
    with Client(sys.argv[1]) as client:
        site = Site(client, sys.argv[2])
        site.recover()
        while True:
            site.beat()
            try:
                if not (line := lines.get(timeout=HEARTBEAT_SECONDS)):
                    return
                site.serve(line)
            except queue.Empty:
                continue


if __name__ == "__main__":
    main()
