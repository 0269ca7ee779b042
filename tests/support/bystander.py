"""An ordinary caller, who plays real games through whatever else is going on."""

import base64
import functools
import itertools
import sys
import time

from tests.support.games import read_games
from tests.support.harness import DATA, ROOT, request_for, running
from tests.support.scripts import at

# Its flag needs more search than a call gets at once.
HARD_FLAG = "3N4/2R5/5b2/8/8/3P4/3k3K/8 w"


@functools.cache
def scripts():
    """Each game's start and moves. It ends on time after them, if the board has not ended it."""
    path = DATA / "games/lichess.pgn"
    games = [[move.uci() for move in game.mainline_moves()] for game in read_games(path)[:60]] if path.exists() else []
    # In real games about one flag in 300 is hard. Here one in ten is.
    plain = [("", moves) for moves in games or [["e2e4", "e7e5"]] * 9]
    return [each for i in range(0, len(plain), 9) for each in [(HARD_FLAG, []), *plain[i : i + 9]]]


def play_while(client, condition, games):
    """Raises on any failure that the client's retries do not absorb. Returns each call's seconds."""
    latencies = []

    def timed(method, fields):
        request = request_for(method, fields)
        start = time.perf_counter()
        answer = getattr(client, method)(request)
        latencies.append(time.perf_counter() - start)
        return answer

    for fen, moves in itertools.cycle(games):
        answer = timed("StartGame", {"position": {"fen": fen}, "timeControl": {"shorthand": "3+2"}, "time": at(0)})
        events = [{"time": at(i), "player": 1 + i % 2, "move": {"text": move}} for i, move in enumerate(moves)]
        for event in [*events, {"time": at(9999), "tick": {}}]:
            if not condition():
                return latencies
            answer = timed("ApplyEvents", {"state": base64.b64encode(answer.state).decode(), "events": [event]})
            time.sleep(0.002)
        assert answer.game.outcome.score != "*"
        assert answer.game.ply == len(moves) or answer.game.outcome.score == "1/2-1/2"


def play_under(server, names, seconds, prefix=()):
    """Plays while another process, started by `prefix`, sends the named heavy loads, which are all for one port."""
    address = server.http_address if names[0].startswith("http_") else server.address
    games = scripts()
    with running(
        *prefix, sys.executable, "-m", "tests.support.heavy_loads", address, seconds, *names, cwd=ROOT, stderr=None
    ) as load:
        latencies = play_while(server.client, lambda: load.poll() is None, games)
        assert load.returncode == 0
    return latencies
