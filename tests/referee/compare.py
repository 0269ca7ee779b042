"""Sends the same seeded random events to this build's server and to another, and reports where they differ.

Each goes on with its own token. After a difference both take the other server's, so that it leads to no more.
"""

import argparse
import collections
import json
import random

import chess

from arbiter import ArbiterError
from tests.support.harness import Server
from tests.support.scripts import at

COLORS = ["COLOR_WHITE", "COLOR_BLACK"]
ONLINE = ["online", "lichess", "chesscom", "engine"]
VARIANTS = ["THREE_CHECK", "KING_OF_THE_HILL", "RACING_KINGS", "HORDE", "ANTICHESS", "ATOMIC", "CRAZYHOUSE"]
CONTROLS = ["-", "60", "5+1", "7200", "2/20:2/10:30", "3/600+30", "2/30:60", "30d2", "30b2", "100", "*20", "10/move"]
FENS = [
    chess.STARTING_FEN,
    "r3k2r/1P4p1/8/3pP3/8/8/1p4P1/R3K2R w KQkq d6",
    "6k1/5ppp/8/8/8/8/5PPP/R3K3 w Q - 96 60",
    "8/8/3k4/7p/8/2N5/8/4K3 b - -",
    "7k/5K2/8/6Q1/8/8/8/8 w - - 0 2",
    "k7/p7/P7/8/8/8/8/1R5K w",
]
OVERRIDES = [
    {"drawOdds": "COLOR_BLACK"},
    {
        "wrongClaimPlaysMove": True,
        "threefold": "DRAW_RULE_CLAIM_OR_DECLARE",
        "fiftyMoves": "DRAW_RULE_CLAIM_OR_DECLARE",
    },
    {"illegalMovesToLose": 2, "illegalMovePenalty": "5s"},
]
INCLUDE = {"legalMoves": True, "pgn": True, "moves": True, "premove": "COLOR_BLACK"}


def random_start(dice):
    name = dice.choice([*ONLINE, "club", "fide", "fide", "uschess"])
    control = {"pgn": dice.choice(CONTROLS)}
    start = {"ruleset": {"name": name} | (dice.choice(OVERRIDES) if dice.random() < 0.2 else {})}
    start |= {"position": {"fen": dice.choice(FENS)}, "time": at(0), "include": INCLUDE}
    if name in ONLINE and dice.random() < 0.3:
        start["position"] = {"variant": "VARIANT_" + dice.choice(VARIANTS)}
    if control["pgn"] != "-" and dice.random() < 0.4:
        control |= {"lagPerMove": "0.5s", "lagSavesFlag": dice.random() < 0.7, "margin": dice.choice(["0s", "0.7s"])}
    if dice.random() < 0.2:
        start |= {"startClocksAfterFirstMoves": True, "firstMoveTime": dice.choice(["0s", "5s"])}
    elif control["pgn"] != "-" and dice.random() < 0.2:
        start["resume"] = {"white": "9s", "black": "50s"}
    return start | {"timeControl": control}


def random_move(game, dice):
    if game.get("legalMoves") and dice.random() < 0.85:
        return dice.choice(game["legalMoves"])[dice.choice(["uci", "san"])]
    square = dice.choice(chess.SQUARE_NAMES)
    origin = dice.choice(game.get("legalMoves", [{"uci": "e2"}]))["uci"][:2]
    return dice.choice(["O-O", "O-O-O", "N" + square, square, *[origin + square] * 4])


def random_placement(game, dice):
    if game["variant"] != "VARIANT_STANDARD":
        return chess.STARTING_BOARD_FEN
    board = chess.Board(dice.choice([game["fen"]] * 3 + [game.get("moves", [{}])[-1].get("fenBefore", game["fen"])]))
    for _ in range(dice.randrange(3)):
        if moves := list(board.legal_moves):
            board.push(dice.choice(moves))
    if dice.random() < 0.2:
        board.remove_piece_at(dice.choice(list(board.piece_map())))
    return board.board_fen()


def random_action(game, dice):
    """A sender, or None for the arbiter; an action's name; and its fields."""
    mover, anyone = game["sideToMove"], dice.choice(COLORS)
    seconds = f"{dice.randrange(1, 90)}s"
    if "irregularities" in game and dice.random() < 0.3:
        return anyone, dice.choice(["retractMove", "claimIllegalMove", "claimTouchMove"]), {}
    if "takebackOffer" in game and dice.random() < 0.6:
        return anyone, "acceptTakeback", {}
    if "awaitingPress" in game and dice.random() < 0.6:
        return game["awaitingPress"], "pressClock", {}
    if dice.random() < 0.45:
        details = {"text": random_move(game, dice), "lag": f"0.{dice.randrange(10)}s", "twoHands": dice.random() < 0.04}
        details |= {"remaining": seconds} if "clock" in game and dice.random() < 0.05 else {}
        return mover if dice.random() < 0.9 else anyone, "move", details
    square = random_move(game, dice)[:2] if dice.random() < 0.8 else dice.choice(chess.SQUARE_NAMES)
    square = square if square in chess.SQUARE_NAMES else "e1"
    answers = game.get("waiting", {}).get("answers", ["ANSWER_REJECT"])
    players = "retractMove claimTouchMove claimIllegalMove claimIllegalMove offerDraw declineDraw claimQuickplayDraw"
    players += " claimFlag offerTakeback offerTakeback acceptTakeback acceptTakeback declineTakeback berserk pressClock"
    usual = [(anyone, name, {}) for name in players.split()]
    usual += [(None, name, {}) for name in ["tick", "resumeClocks", "resumeClocks", "reopen", "reportSpectator"]]
    usual += [
        (None, "board", {"placement": random_placement(game, dice)} | dice.choice([{}, {}, {"white": seconds}]))
    ] * 4
    usual += [(anyone, "premove", {"text": dice.choice([random_move(game, dice), "Nf6", "e5", "Kg8", ""])})] * 3
    usual += [
        (mover, "touch", {"square": square}),
        (mover, "adjust", {"square": square}),
        (anyone, "pressClock", {"otherHand": True}),
        (anyone, "claimDraw", {"move": dice.choice(["", random_move(game, dice)])}),
        (anyone, "giveTime", {"amount": seconds}),
        (dice.choice([anyone, None]), "stopClocks", {"purpose": "STOP_PURPOSE_FETCH_ARBITER"}),
        (None, "decide", {"answer": dice.choice(answers)}),
        (None, "correctClock", {dice.choice(["white", "black"]): seconds}),
        (None, "correctPosition", {"ply": max(game.get("ply", 0) - dice.randrange(-1, 4), 0)}),
        (None, "correctPosition", {"fen": dice.choice(FENS)}),
        (None, "reportTouch", {"offender": anyone, "squares": [square]}),
        (None, "reportIllegalMove", {"offender": anyone, "text": random_move(game, dice)}),
    ]
    penalty = "PENALTY_" + dice.choice(["WARNING", "ADD_TIME", "REDUCE_TIME", "LOSS", "BOTH_LOSE"])
    fault = "SETUP_FAULT_" + dice.choice(["PIECES", "BOARD_REVERSED", "COLORS_REVERSED"])
    final = [(anyone, name, {}) for name in ["resign", "abort", "abandon", "acceptDraw"]] + [
        (None, "reportConduct", {"offender": anyone, "kind": "MISCONDUCT_NOTES", "penalty": penalty}),
        (dice.choice([anyone, None]), "reportSetup", {"fault": fault}),
        (None, "reportAbsence", {"absent": dice.choice([[anyone], COLORS])}),
        (None, "reportFlag", {"flagged": dice.choice([[anyone], COLORS])}),
        (None, "declareResult", {"result": dice.choice(["RESULT_DRAW", "RESULT_HALF_TO_WHITE"]), "reason": "Agreed"}),
    ]
    return dice.choice(final if dice.random() < 0.07 else usual)


def answer(server, method, request):
    try:
        return server.call(method, request)
    except ArbiterError as error:
        return {"error": str(error)}


def differences(ours, theirs, path=""):
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return [found for pair in zip(ours, theirs, strict=True) for found in differences(*pair, path)]
    if isinstance(ours, dict) and isinstance(theirs, dict):
        names = sorted((ours | theirs).keys() - {"state"})
        return [found for name in names for found in differences(ours.get(name), theirs.get(name), f"{path}.{name}")]
    if path == ".game.pgn" and ours and theirs:  # By lines, so that one which always differs hides no other.
        ours, theirs = set(ours.splitlines()), set(theirs.splitlines())
        return [(path[1:], line, None) for line in theirs - ours] + [(path[1:], None, line) for line in ours - theirs]
    return [] if ours == theirs else [(path[1:], theirs, ours)]


def compare(ours, theirs, events, seed):
    """Yields, for each event whose answers differ, what kind it is, the game so far and the differences."""
    dice = random.Random(seed)
    while events > 0:
        script = [random_start(dice)]
        our_last, last = answer(ours, "StartGame", script[0]), answer(theirs, "StartGame", script[0])
        if known := differences(our_last, last):
            our_last = last
            yield "StartGame", script, known
        seconds, chances = 0.0, 3
        while "error" not in last and events > 0 and len(script) < 120 and chances > 0:
            game = last["game"]
            side = game.get("clock", {}).get(game["sideToMove"].removeprefix("COLOR_").lower(), {})
            near_flag = float(side.get("remaining", "0s")[:-1]) + dice.uniform(-0.2, 0.9)
            seconds += max(near_flag, 0) if dice.random() < 0.02 else dice.uniform(0, 2)
            sender, name, fields = random_action(game, dice)
            event = {"time": at(round(seconds, 3)), name: fields} | ({"player": sender} if sender else {})
            request = {"events": [event], "include": INCLUDE}
            ours_says = answer(ours, "ApplyEvents", request | {"state": our_last["state"]})
            theirs_says = answer(theirs, "ApplyEvents", request | {"state": last["state"]})
            if found := [each for each in differences(ours_says, theirs_says) if each not in known]:
                known = known + [each for each in found if each[0] == "game.pgn"]
                codes = [said.get("rulings", [{"code": "error"}])[0]["code"] for said in (theirs_says, ours_says)]
                yield f"{name}: {' -> '.join(codes).replace('RULING_CODE_', '')}", [*script, event], found
            if "error" not in theirs_says:
                script, last, events = [*script, event], theirs_says, events - 1
                our_last = last if found else ours_says
            chances -= game["phase"] == "PHASE_OVER"


def main():
    parser = argparse.ArgumentParser(prog="./dev compare", description=__doc__)
    parser.add_argument("server", help="the other arbiter-server")
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=argparse.FileType("w"), help="a file for every difference, as lines of JSON")
    options = parser.parse_args()
    kinds = collections.Counter()
    with Server() as ours, Server(command=[options.server]) as theirs:
        for kind, script, found in compare(ours, theirs, options.events, options.seed):
            kinds[kind] += 1
            if options.log:
                print(json.dumps({"kind": kind, "script": script, "differences": found}), file=options.log)
    for kind, count in sorted(kinds.items()):
        print(f"{count:6} {kind}")
    print(f"{kinds.total()} of {options.events} events got different answers")
    return 1 if kinds else 0


if __name__ == "__main__":
    raise SystemExit(main())
