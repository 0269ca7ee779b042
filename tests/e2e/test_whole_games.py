"""What sites, engine runners and electronic boards hand over. The expected rulings are model-labelled."""

import base64
import json

import chess
import pytest

from arbiter import ArbiterError
from tests.support.expected import ONGOING, ended, left
from tests.support.harness import CLI, Server, contains, run
from tests.support.scripts import at, events_of, findings_in, play, start_request

FOOLS_MATE = "w f3; b e5; w g4; b Qh4"
WAIT = {"startClocksAfterFirstMoves": True, "firstMoveTime": "20s"}
SAVING = {"timeControl": {"lagPerMove": "2s", "lagSavesFlag": True}}
QUOTA = {"timeControl": {"lagQuota": True, "lagSavesFlag": True}}
MARGIN = {"timeControl": {"margin": "0.5s"}}
ODDS = {"ruleset": {"drawOdds": "COLOR_BLACK"}}
ROOKS = "4k3/8/8/8/8/8/8/R3K2R w KQ"


def send(sender, action, **fields):
    return f"{sender} {action} {json.dumps(fields)}"


def declare(result, reason="A cheat"):
    return send("a", "declareResult", result=f"RESULT_{result}", reason=reason)


def sees(*placements):
    return "; ".join(send("a", "board", placement=placement) for placement in placements)


def after(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_san(move)
    return board.board_fen()


def code(name, **facts):
    return {"last": {"code": f"RULING_CODE_{name}"} | ({"facts": facts} if facts else {})}


def moves(text):
    return {"moves": [{"san": san} for san in text.split()] or None}


def flag_at(seconds):
    return {"flagTime": at(seconds).replace(".000000", "").replace("000Z", "Z")}


def resumed(played, fen="", **resume):
    return {"position": {"fen": fen, "moves": played.split()}, "resume": resume}


SCENES = {
    "a declared result": ("online 5+0", f"w e4; {declare('DRAW')}", {}, ended("1/2-1/2", "DECLARED")),
    "one that overrules a mate": (
        "online 5+0",
        f"{FOOLS_MATE}; {declare('WHITE_WINS')}",
        {},
        ended("1-0", "DECLARED") | {"incidents": [{"earlierOutcome": {"termination": "TERMINATION_CHECKMATE"}}]},
    ),
    "a void game": ("fide 5+0", f"w resign; {declare('CANCELLED')}", {}, ended("*", "DECLARED")),
    "no player declares": ("online 5+0", f"w resign; w{declare('DRAW')[1:]}", {}, code("ARBITER_ONLY")),
    "a reopened flag": ("online 1+0", "@70 a tick; a reopen; @99 a tick", {}, ONGOING | {"stopped": True}),
    "corrected and resumed": (
        "online 1+0",
        '@70 a tick; a reopen; a correctClock {"white": "30s"}; @90 a resumeClocks; @95 w e4',
        {},
        ONGOING | left(25, 60),
    ),
    "resumed uncorrected": ("online 1+0", "@70 a tick; a reopen; a resumeClocks", {}, ended("0-1", "TIMEOUT")),
    "a mate is not reopened": ("online 5+0", f"{FOOLS_MATE}; {declare('DRAW')}; a reopen", {}, code("ENDING_STANDS")),
    "nor a live game": ("online 5+0", "a reopen", {}, code("GAME_NOT_OVER")),
    "a first move's deadline": ("online 5+0", "@5 w e4", WAIT, flag_at(25)),
    "which waits while play is stopped": ("online 5+0", "@5 a stopClocks; @50 a resumeClocks", WAIT, flag_at(65)),
    "missing it aborts": ("lichess 5+0", "w e4; @20 b e5", WAIT, ended("*", "ABORTED") | {"ply": 1}),
    "or loses": (
        "lichess 5+0",
        "@20 a tick",
        WAIT | {"ruleset": {"missedFirstMoveLoses": True}},
        ended("0-1", "ABSENCE"),
    ),
    "then the clocks run": ("online 5+0", "@5 w e4; @9 b e5", WAIT, flag_at(309)),
    "a flag that lag may save": ("online 1+0", "@61 b claimFlag", SAVING, code("NO_FLAG_DOWN") | flag_at(62)),
    "lag saves it": ("online 1+1", '@61 w e4 {"lag": "1.5s"}', SAVING, ONGOING | left("1.500", 60)),
    "too little lag does not": (
        "online 1+0",
        '@61 w e4 {"lag": "0.25s"}',
        SAVING,
        ended("0-1", "TIMEOUT") | {"incidents": [{"text": "e4", "lateBy": "0.750s", "lag": "0.250s"}]},
    ),
    "nor more than is allowed": ("online 1+0", '@62 w e4 {"lag": "9s"}', SAVING, ended("0-1", "TIMEOUT")),
    "a move after the tick": ("online 1+0", "@60 a tick; @63 w e4; w d4", {}, {"incidents": [{"lateBy": "3s"}]}),
    "the quota starts at three gains": ("lichess 1+0", "", QUOTA, flag_at(61.17)),
    "is spent and refills": (
        "lichess 1+0",
        '@5 w e4 {"lag": "3s"}',
        QUOTA,
        {"clock": {"white": {"remaining": "56.170s", "lagQuota": "0.390s"}}},
    ),
    "and holds seven": (
        "lichess 10+0",
        "w a3; b a6; w b3; b b6; w c3; b c6; w d3; b d6; w e3",
        QUOTA,
        {"clock": {"white": {"lagQuota": "7s"}}},
    ),
    "a margin forgives": ("engine 1+0", "@60.4 w e4; b e5", MARGIN, ONGOING | left(0, 60) | flag_at(60.9)),
    "up to its end": ("engine 1+0", "@60.5 w e4", MARGIN, ended("0-1", "TIMEOUT")),
    "berserk": ("lichess 3+2", "w berserk; w e4; b e5", {}, left(90, 182)),
    "with a small base": ("lichess 1+2", "w e4; b berserk; b e5", {}, left(62, 60)),
    "only before moving": ("online 3+0", "w e4; w berserk", {}, code("TOO_LATE")),
    "and only once": ("lichess 3+0", "w berserk; w berserk", {}, code("TOO_LATE") | left(90, 180)),
    "and not with no base": ("lichess 0+1", "w berserk", {}, code("NOT_IN_THIS_GAME")),
    "it outlasts a takeback": (
        "online 3+2",
        "w berserk; @5 w e4; w offerTakeback; b acceptTakeback",
        {},
        left(90, 180),
    ),
    "armageddon": ("online 5+0", "w offerDraw; b acceptDraw", ODDS, ended("0-1", "AGREEMENT")),
    "by stalemate": ("online 5+0 7k/5K2/8/6Q1/8/8/8/8 w", "w Qg6", ODDS, ended("0-1", "STALEMATE")),
    "a premove": (
        "online 3+2",
        'b premove {"text": "Sf6", "language": "de"}; @4 w e4',
        {},
        left(178, 182) | moves("e4 Nf6") | {"last": {"move": {"san": "e4"}, "reply": {"san": "Nf6"}}},
    ),
    "an illegal one is dropped": ("engine 3+2", 'b premove {"text": "Qh4"}; w e4', {}, ONGOING | moves("e4")),
    "a cancelled one": ("online 3+2", 'b premove {"text": "e5"}; b premove; w e4', {}, moves("e4")),
    "one that comes on its turn": ("online 3+0", 'w e4; @1 b premove {"text": "e5"}', {}, left(180, 179)),
    "chesscom: a minor each": (
        "chesscom 5+0 4kn2/8/8/8/8/8/3p4/2B1K3 w",
        "w Bxd2",
        {},
        ended("1/2-1/2", "INSUFFICIENT_MATERIAL"),
    ),
    "two knights": ("chesscom 5+0 4k3/8/8/8/8/8/8/1N2K1N1 w", "", {}, ended("1/2-1/2", "INSUFFICIENT_MATERIAL")),
    "a flag against a minor": ("chesscom 1+0 4k3/p7/8/8/8/8/8/1N2K3 b", "@60 a tick", {}, ended("1/2-1/2", "TIMEOUT")),
    "against two knights": ("chesscom 1+0 4k3/p7/8/8/8/8/8/1N2K1N1 b", "@60 a tick", {}, ended("1-0", "TIMEOUT")),
    "an engine's null move": (
        "engine 1+0",
        "w 0000",
        {},
        ended("0-1", "ILLEGAL_MOVES") | code("UNREADABLE_MOVE", text="0000"),
    ),
    "its illegal one": ("engine 1+0 4k3/8/8/8/8/8/4P3/4K3 w", "w e2e5", {}, ended("0-1", "ILLEGAL_MOVES")),
    "its crash": ("engine 1+0", "w abandon", {}, ended("0-1", "ABANDONED")),
    "its book": (
        "engine 1+1",
        'w Nf3 {"comment": "+0.3/12 [%eval 0.3]"}',
        resumed("e4 e5", book=True),
        {"moves": [{"comment": "book", "remaining": None}, {}, {"comment": "+0.3/12 [%eval 0.3]", "remaining": "61s"}]},
    ),
    "resumed repetition": (
        "online 5+0",
        "b Ng8; b claimDraw",
        resumed("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", white="9s", black="8s"),
        ended("1/2-1/2", "THREEFOLD_REPETITION") | left(9, 8),
    ),
    "a resumed period": (
        "online 40/90,SD/30",
        "w Ra2",
        resumed("", f"{ROOKS} - 0 40", white="9s", black="8s"),
        left(1809, 8),
    ),
    "too late to abort": (
        "online 5+0",
        "w abort",
        resumed("", f"{ROOKS} - 0 9", white="9s", black="8s"),
        code("TOO_LATE"),
    ),
    "a resumed takeback": (
        "online 5+0",
        "@3 b offerTakeback; w acceptTakeback",
        resumed("e4 e5", white="9s", black="8s"),
        left(9, 8),
    ),
    "from a PGN": (
        "online 5+2",
        "b e5",
        {"resume": {"pgn": '[BlackBerserk "true"]\n\n1. e4 {Best! [%clk 0:01:00]} (1. d4) *', "black": "7s"}},
        left(60, 7) | {"moves": [{"comment": "Best!"}, {"san": "e5"}]},
    ),
    "an hourglass": ("online *60", "@10 w e4; @14 b e5; @15 a tick", {}, left(53, 67)),
    "taken back": ("online *60", "@10 w e4; @14 b e5; b offerTakeback; w acceptTakeback", {}, left(50, 70)),
    "the real clock prevails": ("online 1+0", '@75 w e4 {"remaining": "4s"}', {}, ONGOING | left(4, 60)),
    "not with a refused move": ("online 1+0", '@75 w e5 {"remaining": "4s"}', {}, ended("0-1", "TIMEOUT")),
    "and stands for the press": (
        "fide 3+2",
        'w e4 {"remaining": "170s"}; b e5; @1 w press',
        {},
        code("MOVE_COMPLETED") | left(170, 179),
    ),
    "a lifted piece": (f"fide 3+2 {ROOKS}", sees("4k3/8/8/8/8/8/8/4K2R"), {}, code("PIECE_IN_THE_AIR", squares=["a1"])),
    "a slid one": (
        f"fide 3+2 {ROOKS}",
        sees(after("Ra2", ROOKS), after("Ra3", ROOKS)),
        {},
        moves("Ra3") | left(182, 180),
    ),
    "put back": (f"fide 3+2 {ROOKS}", sees(after("Ra2", ROOKS), after("", ROOKS)), {}, moves("") | left(180, 180)),
    "castling from the rook": (f"fide 3+2 {ROOKS}", sees(after("Rf1", ROOKS), after("O-O", ROOKS)), {}, moves("O-O")),
    "slid through a mate": (
        "fide 3+2 k7/2K5/8/8/8/8/8/2Q5 w",
        sees("k7/2K5/8/8/8/8/1Q6/8", "k7/2K5/8/8/8/Q7/8/8"),
        {},
        ended("1-0", "CHECKMATE"),
    ),
    "through a stalemate": (
        "fide 3+2 k7/2K5/8/8/8/8/8/1Q6 w",
        sees("k7/2K5/1Q6/8/8/8/8/8", "k7/1QK5/8/8/8/8/8/8"),
        {},
        ended("1-0", "CHECKMATE"),
    ),
    "a missed ply": ("fide 3+2", sees(after("e4 e5")), {}, moves("e4 e5") | left(182, 182)),
    "no move fits": (
        "fide 3+2",
        sees("rnbqkbnr/pppppppp/8/4P3/8/8/PPPP1PPP/RNBQKBNR"),
        {},
        code("NO_MOVE_FITS", squares=["e2", "e5"]),
    ),
    "several do": ("fide 3+2 4k3/8/8/8/3p4/8/4P3/4K3 w", sees("4k3/8/8/8/8/4p3/8/4K3"), {}, code("SEVERAL_MOVES_FIT")),
    "the kings' signal": (
        f"fide 3+2 {ROOKS}",
        sees("8/8/8/4k3/3K4/8/R7/7R"),
        {},
        code("RESULT_SIGNALLED", result="RESULT_BLACK_WINS") | moves("Ra2"),
    ),
    "a board's clock": (
        "fide 1+0",
        "@90 " + send("a", "board", placement=after("e4"), white="41s"),
        {},
        left(41, 60) | {"flagged": None},
    ),
    "a touch found later": (
        "fide 90+0",
        'w e4; w press; a reportTouch {"offender": "COLOR_WHITE", "squares": ["g1"]}',
        {},
        code("TOUCH_MOVE_UPHELD") | {"ply": None, "movesOwed": [{"san": "Nf3"}, {"san": "Nh3"}]},
    ),
    "too late for that": (
        "fide 90+0",
        'w e4; b touch {"square": "e7"}; a reportTouch {"offender": "COLOR_WHITE", "squares": ["g1"]}',
        {},
        code("TOO_LATE"),
    ),
    "an illegal move found later": (
        "fide 90+0",
        'a reportIllegalMove {"offender": "COLOR_WHITE", "text": "g1g3"}',
        {},
        left(5400, 5520) | {"touched": ["g1"]},
    ),
    "a flag found later": ("fide 90+0", 'w e4; a reportFlag {"flagged": ["COLOR_BLACK"]}', {}, ended("1-0", "TIMEOUT")),
    "two, in a game with no clock": (
        "fide -",
        'a reportFlag {"flagged": [1, 2], "firstFlagged": 2}',
        {},
        ended("1-0", "TIMEOUT"),
    ),
    "a mate is not nudged away": (
        "fide 3+2 7k/8/5K2/8/8/8/8/6Q1 w",
        sees("7k/6Q1/5K2/8/8/8/8/8") + "; @11 " + sees("6Qk/8/5K2/8/8/8/8/8"),
        {},
        ended("1-0", "CHECKMATE"),
    ),
    "but the arbiter corrects a misread one": (
        "fide 3+2 7k/8/5K2/8/8/8/8/6Q1 w",
        sees("7k/6Q1/5K2/8/8/8/8/8") + '; a correctPosition {"ply": 0}',
        {},
        ONGOING | {"stopped": True},
    ),
    "a press makes a move final": (
        "fide 3+2",
        f"{sees(after('e4'))}; w press; {sees(after('d4'))}",
        {},
        code("NO_MOVE_FITS"),
    ),
    "another piece is on record": (
        "fide 3+2",
        sees(after("e4"), after("d4")),
        {},
        moves("d4") | {"incidents": [{"text": "e2-e4"}]},
    ),
    "a board completes a move": ("fide 3+2", f"w e4; {sees(after('e4'))}; @9 a tick", {}, left(182, 171)),
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(server, name):
    setting, script, more, expected = SCENES[name]
    game = play(server, setting, script, {"moves": True}, **more)
    assert contains(game, expected), game
    assert findings_in(server, game["pgn"], setting.split()[0]) == []


def test_a_premove_is_shown_only_when_asked_for(server):
    script = 'b premove {"text": "Nh6"}'
    for include in ({"board": True, "moves": True, "legalMoves": True}, {"premove": "COLOR_WHITE"}):
        assert "h6" not in json.dumps(play(server, "online 5+0", script, include) | {"state": ""})
    assert play(server, "online 5+0", script, {"premove": "COLOR_BLACK"})["premove"] == "Nh6"


def test_a_widget_needs_no_chess(server):
    game = play(
        server,
        "online - 4k3/P7/8/3pP3/8/8/8/4K2R w K d6",
        "w exd6; b Kd8; w O-O; b Kd7",
        {"board": True, "moves": True},
    )
    assert contains(game["moves"][0], {"origin": "e5", "target": "d6", "captured": "ROLE_PAWN", "capturedSquare": "d5"})
    assert contains(game["moves"][2], {"role": "ROLE_KING", "target": "g1", "rookOrigin": "h1", "rookTarget": "f1"})
    assert contains(game["board"], {"capturedByWhite": ["ROLE_PAWN"], "capturedByBlack": None, "materialBalance": 7})
    assert contains(game["board"]["pieces"][3], {"square": "a7", "targets": ["a8"], "promotes": True})
    assert contains(
        play(server, "online 5+0", "w e4; b f5; w Qh5; a tick"), {"lastMove": {"san": "Qh5+"}, "checkSquare": "e8"}
    )


def test_chess960_by_number(server):
    requests = [{"position": {"chess960Number": number}} for number in range(960)]
    results = server.call("BatchListLegalMoves", {"requests": requests})["results"]
    assert [item["response"]["fen"] for item in results] == [chess.Board.from_chess960_pos(n).fen() for n in range(960)]


def test_a_stored_clock_keeps_its_grace(server):
    control = {"shorthand": "1", "lagQuota": True, "lagSavesFlag": True}
    answer = server.call("TickClock", {"action": "ACTION_START", "timeControl": control, "time": at(0)})
    answer = server.call("TickClock", {"clock": answer["clock"], "time": at(60.5)})
    answer = server.call("TickClock", {"clock": answer["clock"], "time": at(61), "action": "ACTION_PRESS", "lag": "2s"})
    assert contains(answer, {"flagged": None} | left("0.170", 60))


@pytest.mark.parametrize(
    ("more", "script", "field"),
    [
        ({"position": {"chess960Number": 960}}, "", "position.chess960_number"),
        ({"position": {"chess960Number": 1, "fen": ROOKS}}, "", "position.chess960_number"),
        ({"firstMoveTime": "9s"}, "", "first_move_time"),
        ({"timeControl": {"lagSavesFlag": True}}, "", "time_control.lag_per_move"),
        ({"timeControl": {"margin": "-1s"}}, "", "time_control.margin"),
        ({"timeControl": {"blackPgn": "*60"}}, "", "time_control"),
        ({"resume": {"white": "5s"}}, "", "resume.black"),
        (resumed("e4", moveTimes=["1s", "2s"]), "", "resume.move_times"),
        (resumed("e4", pgn="1. e4 *"), "", "resume.pgn"),
        ({"resume": {"pgn": "1. e4 { The arbiter set up 4k3/8/8/8/8/8/8/R3K3 b. } *"}}, "", "resume.pgn"),
        ({"resume": {"pgn": "1. e4 e4 *"}}, "", "resume.pgn"),
        ({"resume": {"pgn": "1. e4 *\n\n1. d4 *"}}, "", "resume.pgn"),
        (resumed("", f"{ROOKS} - 0 100001", book=True), "", "position.fen"),
        ({}, declare("ONGOING"), "events[0].declare_result.result"),
        ({}, declare("DRAW", "x" * 257), "events[0].declare_result.reason"),
        ({}, send("w", "e4", comment="x" * 1025), "events[0].move.comment"),
        ({}, 'b premove {"text": "hello"}', "events[0].premove.text"),
        ({}, sees("8/8"), "events[0].board.placement"),
        ({}, 'a reportTouch {"offender": 1, "squares": ["z9"]}', "events[0].report_touch.squares[0]"),
        ({}, "a reportIllegalMove", "events[0].report_illegal_move.offender"),
        ({}, 'a reportFlag {"flagged": [1], "firstFlagged": 2}', "events[0].report_flag.first_flagged"),
    ],
)
def test_bad_input_names_its_field(server, more, script, field):
    def attempt():
        state = server.call("StartGame", start_request("online 5+0", **more))["state"]
        server.call("ApplyEvents", {"state": state, "events": events_of(script)})

    with pytest.raises(ArbiterError) as caught:
        attempt()
    assert caught.value.field == field


def test_the_command_tells_why_a_game_was_lost(tmp_path):
    keys = tmp_path / "keys"
    keys.write_text("a secret of enough length\n")
    with Server(f"--token_keys={keys}") as signing:
        script = 'w e4; w giveTime {"amount": "5s"}; @66 b e5 {"lag": "0.3s"}'
        token = play(signing, "online 1+0", script, **SAVING)["state"]
        story = run(CLI, "game", token, "--server", signing.address).stdout
    for told in (
        "1.   e4",
        "White gave time",
        "e5 came 0.7 seconds after the flag, with 0.3 seconds of lag",
        "1-0 at ply 1",
    ):
        assert told in story
    (tmp_path / "raw").write_bytes(base64.b64decode(token))
    for form in (tmp_path / "raw", "\\x" + base64.b64decode(token).hex()):
        assert run(CLI, "game", form, "--token-keys", keys).stdout == story
    assert run(CLI, "game", token, check=False).returncode == 2
