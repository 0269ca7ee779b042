"""The three example programs, against the real server."""

import io
import json
import re
import subprocess
import sys
import time

import chess.pgn
import pytest

from tests.support.games import read_games
from tests.support.harness import BIN, ROOT, contains, run, running
from tests.support.scripts import findings_in

EXAMPLES = ROOT / "clients/python/examples"
STOCKFISH = "/usr/games/stockfish"


def test_none_knows_chess():
    for path in EXAMPLES.glob("*.py"):
        imported = set(re.findall(r"(?m)^(?:from|import) (\w+)", path.read_text()))
        assert imported - sys.stdlib_module_names <= {"arbiter", "google"}


def test_the_site_survives_being_killed(server, tmp_path):
    command = (sys.executable, EXAMPLES / "site_backend.py", server.address, tmp_path / "games.db")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}

    def send(site, player, **action):
        site.stdin.write(json.dumps({"game": "a", "player": f"COLOR_{player}"} | action) + "\n")
        return json.loads(site.stdout.readline())

    with running(*command, **pipes) as site:
        first = send(site, "WHITE", move={"text": "f3", "remaining": "3600s"}, settings={"timeControl": {"pgn": "3"}})
        assert first["game"]["clock"]["white"]["remaining"] == "3s"
        send(site, "BLACK", move={"text": "e5"})
        assert "Qh4" not in json.dumps(send(site, "BLACK", premove={"text": "Qh4"}))
    time.sleep(3.1)  # Longer than White has.
    with running(*command, **pipes) as site:
        assert contains(json.loads(site.stdout.readline()), {"game": {"ply": 2, "phase": "PHASE_PLAYING"}})
        assert "message" in send(site, "WHITE", jump={})["error"]
        assert send(site, "WHITE", move={"text": "hello"})["rulings"][0]["code"] == "RULING_CODE_UNREADABLE_MOVE"
        assert send(site, "WHITE", declareResult={})["rulings"][0]["code"] == "RULING_CODE_ARBITER_ONLY"
        ended = send(site, "WHITE", move={"text": "g4"})["game"]
        assert contains(ended, {"lastMove": {"san": "Qh4#"}, "checkSquare": "e1", "outcome": {"score": "0-1"}})
        send(site, "WHITE", game="b", move={"text": "e4"}, settings={"firstMoveTime": "0.5s"})
        assert json.loads(site.stdout.readline())["game"]["outcome"]["termination"] == "TERMINATION_ABORTED"


def test_two_stockfishes_play_a_match(server, tmp_path):
    match = (sys.executable, EXAMPLES / "engine_match.py", server.address)
    path = tmp_path / "match.pgn"
    path.write_text(run(*match, STOCKFISH, STOCKFISH, "1+0.01", "e4", "c5").stdout)
    checked = run("/usr/games/pgn-extract", "-r", path)
    assert "2 games matched out of 2" in checked.stderr
    assert "Line number" not in checked.stderr
    for game in read_games(path):
        assert game.headers["Result"] != "*"
        assert [node.comment for node in game.mainline()][:2] == ["book", "book"]
        assert findings_in(server, str(game), "engine") == []
    assert re.search(r"\{\s[+-]\d\.\d\d/\d+\s\d\.\d+s\s\}", path.read_text())


def test_an_untimed_match_is_adjudicated(server):
    match = (sys.executable, EXAMPLES / "engine_match.py", server.address, STOCKFISH, STOCKFISH, "inf")
    lost = run(*match, "e4", "e5", "Qh5", "a6", "Qxh7", "--ruleset=fastchess", "--resign", 2, 300, "--two-sided").stdout
    assert re.findall(r'(?:Result|Termination) "(.*)"', lost) == ["0-1", "adjudication"] * 2
    level = run(*match, "--draw", 2, 1, 200).stdout
    assert chess.pgn.read_game(io.StringIO(level)).end().ply() < 20
    assert re.findall(r'Result "(.*)"', level) == ["1/2-1/2"] * 2


FAULTY = {
    "dies": "exit",
    "never answers": "sleep 600",
    "floods": "yes info",
    "never ends its line": "cat /dev/zero",
    **{
        name: f"while read -r word _; do case $word in uci) echo uciok;; isready) echo readyok;; go) {go};; esac; done"
        for name, go in {
            "hangs on its move": "sleep 600",
            "dies on its move": "exit",
            "names no move": "echo bestmove",
            "talks rubbish": r"printf 'info depth 1 score cp 99999999999\nbestmove \377{%0300d\n' 0",
        }.items()
    },
}


@pytest.mark.parametrize("control", ["0.5", "inf"])
@pytest.mark.parametrize("script", FAULTY.values(), ids=FAULTY)
def test_a_faulty_engine_loses(server, tmp_path, script, control):
    engine = tmp_path / "engine"
    engine.write_text(f"#!/bin/sh\n{script}\n")
    engine.chmod(0o755)
    match = (sys.executable, EXAMPLES / "engine_match.py", server.address, engine, STOCKFISH, control)
    assert re.findall(r'Result "(.*)"', run(*match, "--patience=1.5", timeout=60).stdout) == ["0-1", "1-0"]


@pytest.mark.parametrize(("setting", "seed", "flags"), [("all", 3, []), ("assume", 8, ["--assume"])])
def test_the_relay_follows_a_noisy_game(server, setting, seed, flags):
    text = "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Bg4 5. gxh8=N Qd7 6. Be2 O-O-O 7. Nf3 Bxf3 8. O-O Bxe2 0-1"
    game = chess.pgn.read_game(io.StringIO(text))
    seen = run(BIN / "tests/boards/simulate", "frames", setting, seed, input=text).stdout.strip().splitlines()
    seen.insert(5, "garbled")
    done = run(sys.executable, EXAMPLES / "board_relay.py", server.address, *flags, input="\n".join(seen))
    written = chess.pgn.read_game(io.StringIO(done.stdout))
    assert (written.end().board().board_fen(), written.headers["Result"]) == (game.end().board().board_fen(), "0-1")
    assert any("assumed" in node.comment for node in written.mainline()) == bool(flags)
    for node, move in zip(written.mainline(), game.mainline_moves(), strict=True):
        assert node.move == move or "assumed" in node.comment
    assert "line 6: events[0].board.placement" in done.stderr
