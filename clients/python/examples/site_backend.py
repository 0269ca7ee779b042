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

from arbiter import ArbiterError, Client
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsRequest, ApplyEventsResponse, Include, StartGameRequest

SETTINGS = {
    "ruleset": {"name": "lichess"},
    "timeControl": {"shorthand": "3+2", "lagQuota": True, "lagSavesFlag": True},
    "startClocksAfterFirstMoves": True,
    "firstMoveTime": "30s",
}
HEARTBEAT_SECONDS = 0.2


class Site:
    def __init__(self, client: Client, path: str) -> None:
        self.client = client
        self.db = sqlite3.connect(path)
        self.db.execute("CREATE TABLE IF NOT EXISTS games (id PRIMARY KEY, state, time, flag_time)")
        self.db.execute("CREATE TABLE IF NOT EXISTS heartbeat (id PRIMARY KEY, time)")

    def start(self, game_id: str, settings: dict[str, Any]) -> None:
        request = json_format.ParseDict(SETTINGS | settings, StartGameRequest())
        request.time.FromNanoseconds(now := time.time_ns())
        state = self.client.StartGame(request).state
        self.db.execute("INSERT INTO games VALUES (?, ?, ?, NULL)", (game_id, state, now))

    def apply(self, game_id: str, *stamped: tuple[int, Event]) -> ApplyEventsResponse:
        state, last = self.db.execute("SELECT state, time FROM games WHERE id = ?", (game_id,)).fetchone()
        request = ApplyEventsRequest(state=state, include=Include(board=True, moves=True))
        for when, event in stamped:
            event.time.FromNanoseconds(last := max(when, last))
            request.events.append(event)
        reply: ApplyEventsResponse = self.client.ApplyEvents(request)
        flag_time = reply.game.flag_time.ToNanoseconds() if reply.game.HasField("flag_time") else None
        row = (reply.state, last, flag_time, game_id)
        self.db.execute("UPDATE games SET state = ?, time = ?, flag_time = ? WHERE id = ?", row)
        return reply

    def publish(self, game_id: str, reply: ApplyEventsResponse) -> None:
        self.db.commit()
        reply.ClearField("state")  # It holds the premove.
        print(json.dumps({"id": game_id} | json_format.MessageToDict(reply)), flush=True)

    def recover(self) -> None:
        """Nobody's clock ran while the site was down."""
        for (died,) in self.db.execute("SELECT time FROM heartbeat").fetchall():
            for (game_id,) in self.db.execute("SELECT id FROM games WHERE flag_time IS NOT NULL").fetchall():
                stop, resume = Event(stop_clocks=Event.StopClocks()), Event(resume_clocks=Event.Plain())
                self.publish(game_id, self.apply(game_id, (died, stop), (time.time_ns(), resume)))

    def beat(self) -> None:
        now = time.time_ns()
        for (game_id,) in self.db.execute("SELECT id FROM games WHERE flag_time <= ?", (now,)).fetchall():
            self.publish(game_id, self.apply(game_id, (now, Event(tick=Event.Plain()))))
        self.db.execute("REPLACE INTO heartbeat VALUES (0, ?)", (now,))
        self.db.commit()

    def serve(self, line: str) -> None:
        try:
            fields = json.loads(line)
            game_id, settings = fields.pop("game"), fields.pop("settings", {})
            if not self.db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
                self.start(game_id, settings)
            events = [(time.time_ns(), json_format.ParseDict(fields, Event()))] if fields else []
            self.publish(game_id, self.apply(game_id, *events))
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
