"""Writes tests/golden/VERSION.json: tokens and clocks as this build stores them, with what it answers to each.

A file that exists is left as it is, since it shows what users have stored.
"""

import json
import sys
import tempfile

from arbiter.v1.board_pb2 import Variant
from tests.support.harness import CLI, ROOT, Server, run
from tests.support.scripts import at, events_of, play

KEY = "a key that signs only golden samples"
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"
# Each game's setting, its events before and after it is stored, and any more of its StartGame request.
GAMES = {
    "a premove, a forbidden action and a player who has gone": (
        "lichess 3+2",
        '@1 w e4; @3 b e5; @4 b premove {"text": "Nc6", "then": ["Nf6"]}; @5 b disconnect',
        "@6 w Nf3; @7 w offerTakeback",
        {"reorderWindow": "1s", "forbidden": ["offer_takeback"]},
    ),
    "conditional moves": (
        "online 3days",
        'w e4; w plan {"lines": [{"moves": ["c5", "Nf3"]}, {"moves": ["e5", "f4"]}]}',
        "@3600 b e5",
        {},
    ),
    "an illegal move not yet claimed": ("fide 90+30", "w e4; w press; @9 b e8e6; b press", "w claimIllegalMove", {}),
    "a board, and a clock that adds at zero": (
        "fide 40/90,SD/30",
        f'@5 a board {{"placement": "{AFTER_E4}"}}',
        "@20 b e5; b press",
        {"timeControl": {"addPeriodAtZero": True}},
    ),
    "an engine one low score short of losing": (
        "cutechess 1+1",
        'w a3 {"score": {"centipawns": -600}}; b e5 {"score": {"centipawns": 600}}',
        '@1 w h3 {"score": {"centipawns": -600}}',
        {"adjudication": {"resign": {"moves": 2, "centipawns": 500}}},
    ),
    "a win on time": ("online 1+0", "w e4; @61 a tick", "@62 a reopen", {}),
}
CLOCKS = {
    "a clock with two periods": {"shorthand": "1/90, SD/30; +30"},
    "a clock with a delay and a lag quota": {"shorthand": "G/5;d5", "lagQuota": True, "lagSavesFlag": True},
}


def games(server):
    """Those above, and one under each ruleset and in each variant that the server has."""
    yield from GAMES.items()
    for ruleset in server.call("ListRulesets", {})["rulesets"]:
        opening = "@2 w e2e4; w press; @5 b e7e5; b press; @6 w offerDraw"
        yield ruleset["name"], (f"{ruleset['name']} 5+3", opening, "@9 w e1e3; w press; b claimIllegalMove", {})
    for variant in Variant.keys()[2:]:
        position = {"variant": variant} | ({"chess960Number": 0} if variant == "VARIANT_CHESS960" else {})
        first = server.call("ListLegalMoves", {"position": position})["moves"][0]["uci"]
        yield variant, ("online 5+3", f"@2 w {first}", "@400 a tick", {"position": position})


def lasting(answer):
    """An answer without the parts that a later release may improve: its sentences, its token and its mating line."""
    if isinstance(answer, list):
        return [lasting(item) for item in answer]
    if isinstance(answer, dict):
        return {
            key: lasting(part) for key, part in answer.items() if key not in ("message", "wording", "state", "mateLine")
        }
    return answer


def sample(server, name, method, request):
    return {"name": name, "method": method, "request": request, "response": lasting(server.call(method, request))}


def stored_game(server, name, game):
    setting, before, after, more = game
    state = play(server, setting, before, **more)["state"]
    last = events_of(before)[-1]["time"]
    events = [event | {"time": max(event["time"], last)} for event in events_of(after)]
    for stage, sent in [("as stored", []), ("played on", events)]:
        yield sample(
            server, f"{name}, {stage}", "ApplyEvents", {"state": state, "events": sent, "include": {"pgn": True}}
        )


def stored_clock(server, name, control):
    clock = server.call("TickClock", {"action": "ACTION_START", "timeControl": control, "time": at(0)})["clock"]
    clock = server.call("TickClock", {"action": "ACTION_PRESS", "clock": clock, "time": at(12), "lag": "0.2s"})["clock"]
    return sample(server, name, "TickClock", {"action": "ACTION_PRESS", "clock": clock, "time": at(20)})


def samples():
    with Server() as server:
        for name, game in games(server):
            yield from stored_game(server, name, game)
        yield from (stored_clock(server, name, control) for name, control in CLOCKS.items())
    with tempfile.NamedTemporaryFile("w") as keys:
        print(KEY, file=keys, flush=True)
        with Server(f"--token_keys={keys.name}") as server:
            yield from (each | {"key": KEY} for each in stored_game(server, "signed", GAMES["conditional moves"]))


if __name__ == "__main__":
    version = run(CLI, "--version").stdout.split()[1]
    path = ROOT / f"tests/golden/{version}.json"
    if not path.exists():
        # The unit test of these samples reads one from each line.
        lines = [json.dumps(each | {"name": f"{version}: {each['name']}"}) for each in samples()]
        path.write_text("[\n" + ",\n".join(lines) + "\n]\n")
        print(f"release: wrote {len(lines)} samples to {path.relative_to(ROOT)}", file=sys.stderr)
