"""Engine matches: fastchess's own games played again as events, and each runner's customs."""

import re

import chess.pgn
import pytest

from arbiter import ArbiterError
from tests.support.games import read_games
from tests.support.harness import contains
from tests.support.scripts import at, check_scene, online, play, start_request

COLORS = {chess.WHITE: "COLOR_WHITE", chess.BLACK: "COLOR_BLACK"}
TERMINATIONS = {
    "adjudication": "ADJUDICATED",
    "on time": "TIMEOUT",
    "illegal move": "ILLEGAL_MOVES",
    "disconnects": "ABANDONED",
    "mates": "CHECKMATE",
    "stalemate": "STALEMATE",
    "repetition": "THREEFOLD_REPETITION",
    "material": "INSUFFICIENT_MATERIAL",
}


def adjudication_in(event):
    """From fastchess's options, which the Event tag has."""
    options = {}
    if draw := re.search(r"-draw movenumber=(\d+) movecount=(\d+) score=(\d+)", event):
        options["draw"] = dict(zip(("fromMove", "moves", "centipawns"), draw.groups(), strict=True))
    if resign := re.search(r"-resign movecount=(\d+) score=(\d+)( twosided=true)?", event):
        options["resign"] = {"moves": resign[1], "centipawns": resign[2], "twoSided": bool(resign[3])}
    if most := re.search(r"-maxmoves (\d+)", event):
        options["maxMoves"] = most[1]
    return options


def score_in(comment):
    text = comment.split("/")[0]
    if mate := re.fullmatch(r"([+-])M(\d+)", text):
        return {"mateIn": int(mate[1] + "1") * ((int(mate[2]) + 1) // 2)}
    return {"centipawns": round(100 * float(text))}


def ending_of(game):
    """In fastchess's words. A game of no moves has no comment."""
    untold = {"time forfeit": "on time", "abandoned": "disconnects", "illegal move": "illegal move: 0000"}
    return game.end().comment or untold[game.headers["Termination"]]


def book_of(game):
    return [node.uci() for node in game.mainline() if node.comment == "book"]


def events_in(game):
    """Each event, with the time that fastchess had left after it."""
    events, seconds = [], 0.0
    for node in list(game.mainline())[len(book_of(game)) :]:
        used, left = re.search(r" ([\d.]+)s,\s+tl=(-?[\d.]+)s", node.comment).groups()
        seconds += float(used)
        move = {"text": node.uci(), "score": score_in(node.comment)}
        events.append(({"time": at(seconds), "player": COLORS[not node.turn()], "move": move}, float(left)))
    said, sender = ending_of(game), {"time": at(seconds), "player": COLORS[game.end().turn()]}
    if illegal := re.search(r"illegal move: (\S+)", said):
        events.append((sender | {"move": {"text": illegal[1]}}, None))
    elif "disconnects" in said:
        events.append((sender | {"abandon": {}}, None))
    elif "on time" in said and "tl=-" not in said:
        events.append(({"time": at(seconds + 60), "tick": {}}, None))
    return events


@pytest.mark.parametrize(("name", "count"), [("one-sided", 40), ("two-sided", 40), ("forfeits", 50)])
def test_fastchesss_games_end_as_they_did(server, data, name, count):
    games = read_games(data / f"engines/fastchess-{name}.pgn")
    assert len(games) == count
    for game in games:
        tags, said = game.headers, ending_of(game)
        start = start_request("fastchess -", adjudication=adjudication_in(tags["Event"]), resume={"book": True})
        start["timeControl"] = {"pgn": tags["TimeControl"]}
        start["position"] = {"fen": game.board().fen(), "moves": book_of(game)}
        answer = server.call("StartGame", start)
        for event, left in events_in(game):
            assert answer["game"]["outcome"]["result"] == "RESULT_ONGOING", (tags, event)
            answer = server.call("ApplyEvents", {"state": answer["state"], "events": [event]})
            if left is not None:
                shown = answer["game"]["clock"][event["player"][6:].lower()]["remaining"]
                assert float(shown[:-1]) == pytest.approx(max(left, 0), abs=1e-5), (tags, event)
        (termination,) = (kind for words, kind in TERMINATIONS.items() if words in said)
        played = len(list(game.mainline())) - ("tl=-" in said)
        outcome = {"score": tags["Result"], "termination": f"TERMINATION_{termination}", "ply": played or None}
        assert contains(answer["game"]["outcome"], outcome), (tags, answer["game"]["outcome"])


def ended(score, termination, ply=None):
    return {"outcome": {"score": score, "termination": f"TERMINATION_{termination}"} | ({"ply": ply} if ply else {})}


def scored(moves, *scores):
    """A script of these moves with their scores: a number is centipawns, and a string a mate."""

    def details(score):
        kind = "mateIn" if isinstance(score, str) else "centipawns"
        return "" if score is None else f' {{"score": {{"{kind}": {score}}}}}'

    pairs = zip(moves.split(), scores, strict=False)
    return "".join(f"{'wb'[i % 2]} {move}{details(score)}; " for i, (move, score) in enumerate(pairs))


def rules(**adjudication):
    return {"adjudication": adjudication}


ONGOING = {"outcome": {"result": "RESULT_ONGOING"}}
LONE_KING = "1+0 4k3/8/8/8/8/8/4P3/4K3 w"
KNIGHT = "1+0 1n2k3/8/8/8/8/8/8/3QK3 w"
QUIET = "g1f3 g8f6 b1c3 b8c6 a1b1 a8b8 h1g1 h8g8"
LATE = "- rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 30"
LEVEL = rules(draw={"fromMove": 3, "moves": 1, "centipawns": 10})
LOST = rules(resign={"moves": 2, "centipawns": 500})
AGREED = rules(resign={"moves": 2, "centipawns": 500, "twoSided": True})
BOOK = rules(maxMoves=2) | {"position": {"moves": ["a3", "a6"]}, "resume": {"book": True}}
MARGIN = {"timeControl": {"margin": "0.1s"}}
SCENES = {
    "engine: a flag against a knight": (f"engine {KNIGHT}", "@61 a tick", ended("1/2-1/2", "TIMEOUT")),
    "cutechess: a flag against a knight": (f"cutechess {KNIGHT}", "@61 a tick", ended("0-1", "TIMEOUT")),
    "cutechess: a flag against a king": (f"cutechess {LONE_KING}", "@61 a tick", ended("1/2-1/2", "TIMEOUT")),
    "fastchess: a flag against a king": (f"fastchess {LONE_KING}", "@61 a tick", ended("0-1", "TIMEOUT")),
    "cutechess: a crash against a king": (f"cutechess {LONE_KING}", "w abandon", ended("1/2-1/2", "ABANDONED")),
    "cutechess: a crash against a knight": (f"cutechess {KNIGHT}", "w abandon", ended("0-1", "ABANDONED")),
    "cutechess: rubbish against a king": (f"cutechess {LONE_KING}", "w 0000", ended("1/2-1/2", "ILLEGAL_MOVES")),
    "fastchess: rubbish against a king": (f"fastchess {LONE_KING}", "w (none)", ended("0-1", "ILLEGAL_MOVES")),
    "engine starts with the base": ("engine 1+2", "", {"clock": {"white": {"remaining": "60s"}}}),
    "cutechess adds an increment": ("cutechess 1+2", "", {"clock": {"white": {"remaining": "62s"}}}),
    "engine: nothing left": ("engine 1+0", "@60 w e2e4", ended("0-1", "TIMEOUT")),
    "fastchess: nothing left": ("fastchess 1+0", "@60 w e2e4; b e7e5; w d2d4; a tick", ONGOING | {"ply": 3}),
    "cutechess: no margin left": ("cutechess 1+0", "@60.1 a tick; w e4", ONGOING | {"ply": 1}, MARGIN),
    "fastchess: past the margin": ("fastchess 1+0", "@60.100001 w e2e4", ended("0-1", "TIMEOUT"), MARGIN),
    "fastchess: SAN": ("fastchess -", "w e4", ended("0-1", "ILLEGAL_MOVES")),
    "fastchess: capitals": ("fastchess -", "w E2E4", ended("0-1", "ILLEGAL_MOVES")),
    "fastchess: the king takes its rook": ("fastchess - 4k3/8/8/8/8/8/8/4K2R w K", "w e1h1", {"ply": None}),
    "cutechess: SAN and UCI": ("cutechess -", online("e4 d7d5 exd5 Ngf6 Bb5"), ONGOING | {"ply": 5}),
    "cutechess: long algebraic": ("cutechess -", "w e2-e4", ended("0-1", "ILLEGAL_MOVES")),
    "level, but early": ("fastchess -", scored(QUIET, *[0] * 5), ONGOING, LEVEL),
    "level": ("fastchess -", scored(QUIET, *[10, -10] * 3), ended("1/2-1/2", "ADJUDICATED", 6), LEVEL),
    "the FEN's number": (f"fastchess {LATE}", scored(QUIET, 0, 0), ended("1/2-1/2", "ADJUDICATED", 2), LEVEL),
    "cutechess counts its own plies": (f"cutechess {LATE}", scored(QUIET, *[0] * 5), ONGOING, LEVEL),
    "a pawn move": (f"fastchess {LATE}", scored("g1f3 a7a6", 0, 0), ONGOING, LEVEL),
    "a mate is not level": (f"fastchess {LATE}", scored(QUIET, "3", 0), ONGOING, LEVEL),
    "lost": ("fastchess -", scored(QUIET, -500, 0, "-4"), ended("0-1", "ADJUDICATED", 3), LOST),
    "not lost for long": ("fastchess -", scored(QUIET, -500, 0, -499, 0, -500), ONGOING, LOST),
    "a move with no score": ("cutechess -", scored(QUIET, -500, 0, None, 0, -500), ONGOING, LOST),
    "both far from level": ("fastchess -", scored(QUIET, *[-600] * 4), ended("1-0", "ADJUDICATED", 4), AGREED),
    "cutechess needs agreement": ("cutechess -", scored(QUIET, *[-600] * 8), ONGOING, AGREED),
    "and has it": ("cutechess -", scored(QUIET, *[600, -600] * 2), ended("1-0", "ADJUDICATED", 4), AGREED),
    "the book is not counted": ("fastchess -", scored(QUIET, *[0] * 4), ended("1/2-1/2", "ADJUDICATED", 6), BOOK),
    "cutechess counts it": ("cutechess -", scored(QUIET, 0, 0), ended("1/2-1/2", "ADJUDICATED", 4), BOOK),
    "mate comes first": ("engine -", online("f3 e5 g4 Qh4"), ended("0-1", "CHECKMATE"), rules(maxMoves=2)),
    "going back starts the count again": (
        "engine -",
        scored(QUIET, -500) + 'a correctPosition {"ply": 0}; ' + scored(QUIET, -500),
        ONGOING | {"ply": 1},
        LOST,
    ),
    "it can be reopened": ("engine -", online("e4 e5") + "a reopen; a tick", ONGOING, rules(maxMoves=1)),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_a_runners_customs(server, scene):
    check_scene(server, scene)


def test_a_player_cannot_send_a_score(server):
    state = server.call("StartGame", start_request("online -", **rules(resign={"moves": 1})))["state"]
    request = {"state": state, "events": [{"move": {"text": "e4", "score": {"mateIn": -1}}}]}
    answer = server.call("ApplyEvents", request | {"fromPlayer": {"player": "COLOR_WHITE", "time": at(1)}})
    assert contains(answer["game"], ONGOING | {"ply": 1})


@pytest.mark.parametrize(
    ("setting", "script", "more", "field"),
    [
        ("fide -", "", rules(maxMoves=9), "adjudication"),
        ("engine -", "", rules(draw={"fromMove": 30}), "adjudication.draw.moves"),
        ("engine -", "", rules(resign={"moves": 3, "centipawns": -500}), "adjudication.resign.centipawns"),
        ("engine -", 'w e4 {"score": {}}', {}, "events[0].move.score"),
    ],
)
def test_bad_input_names_its_field(server, setting, script, more, field):
    with pytest.raises(ArbiterError) as caught:
        play(server, setting, script, **more)
    assert caught.value.field == field


def test_the_engines_comment_comes_first(server):
    pgn = play(server, "engine 1+0", '@1 w e4 {"comment": "+0.30/12 1.0s"}')["pgn"]
    assert "1. e4 { +0.30/12 1.0s } { [%clk 0:00:59] }" in pgn


@pytest.mark.parametrize(
    ("text", "periods", "note"),
    [
        ("40/1:30+1", [{"moves": 40, "time": "90s", "increment": "1s"}], "minutes and seconds"),
        ("40/120:00", [{"moves": 40, "time": "7200s"}], "minutes and seconds"),
        ("1:30+1", [{"time": "90s", "increment": "1s"}], None),
        ("hg60", [{"time": "60s", "hourglass": True}], None),
        ("40/60:30", [{"moves": 40, "time": "60s"}, {"time": "30s"}], "second period"),
        ("40/7200:1800", [{"time": "7200s"}, {"time": "1800s"}], None),
        ("40/1+0:30", [{"moves": 40, "time": "1s"}, {"time": "30s"}], None),
    ],
)
def test_time_controls_as_runners_write_them(server, text, periods, note):
    request = {"timeControl": {"pgn": text}, "time": at(0)}
    game = server.call("StartGame", request | {"include": {"pgn": True}})
    clock = server.call("TickClock", request | {"action": "ACTION_START"})
    again = server.call("StartGame", {"resume": {"pgn": game["game"]["pgn"]}, "time": at(0)})
    for each in (game["game"], clock, again["game"]):
        assert contains(each["clock"]["timeControl"]["periods"], periods)
    for each in (game, clock):
        assert [note in said for said in each.get("notes", [])] == [True] * bool(note)
