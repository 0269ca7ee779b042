"""Every public game, refereed through the server."""

import io
import os
import random

import chess.pgn
import pytest

from arbiter.v1 import event_pb2, game_pb2, rules_pb2
from tests.support.games import position_of, public_games, read_games
from tests.support.harness import request_for
from tests.support.noisy_board import placements
from tests.support.scripts import at

ACCEPTED = 1
SEED = int(os.environ.get("ARBITER_SEED", "1"))


def events_for(game, dice):
    """With `dice`, each move is pressed: at once, after the reply, or now and then never."""
    events, late = [], []
    for node in game.mainline():
        player = {"player": "COLOR_BLACK" if node.turn() else "COLOR_WHITE"}
        events += [player | {"move": {"text": node.move.uci()}}]
        if dice and not node.is_end():
            roll = dice.random()
            due, late = late + [player] * (roll < 0.7), [player] * (0.7 <= roll < 0.95)
            events += [presser | {"pressClock": {}} for presser in dice.sample(due, len(due))]
    return [event | {"time": at(i / 4)} for i, event in enumerate(events)]


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize("ruleset", ["online", "fide"])
def test_no_irregularity_is_found(server, ruleset):
    dice = random.Random(5) if ruleset == "fide" else None
    for game in public_games():
        start = {"ruleset": {"name": ruleset}, "timeControl": {"shorthand": "3+2"}, "time": at(0)}
        state = server.call("StartGame", start | {"position": position_of(game.board())})["state"]
        answer = server.client.ApplyEvents(
            request_for("ApplyEvents", {"state": state, "events": events_for(game, dice)})
        )
        # A few games go on after a dead position or a fifth occurrence, or end in a board's result signal.
        rulings = [ruling for ruling in answer.rulings if not ruling.message.startswith("The game is over")]
        assert [ruling.message for ruling in rulings if ruling.decision != ACCEPTED] == [], game.headers
        assert not answer.game.irregularities
        assert answer.game.ply == game.end().ply() - game.ply() or answer.game.outcome.score == "1/2-1/2"


@pytest.mark.usefixtures("data")
def test_every_game_is_recovered_from_noisy_placements(server):
    dice = random.Random(SEED)
    # The players went on in some positions that end the game, which is not what this is about.
    ruleset = {"name": "fide", "fivefold": False, "seventyFiveMoves": False, "deadPosition": "MATE_TEST_MATERIAL"}
    for game in public_games():
        start = request_for("StartGame", {"ruleset": ruleset, "position": position_of(game.board())})
        request = game_pb2.ApplyEventsRequest(state=server.client.StartGame(start).state, include={"moves": True})
        for placement in placements(game, dice):
            request.events.add().board.placement = placement
        answer = server.client.ApplyEvents(request)
        played = [move.uci() for move in game.mainline_moves()]
        if answer.game.outcome.termination == rules_pb2.TERMINATION_INSUFFICIENT_MATERIAL:
            assert list(game.mainline())[answer.game.ply - 1].board().is_insufficient_material()
            played = played[: answer.game.ply]
        assert [move.uci for move in answer.game.moves] == played, game.headers
        assert answer.rulings[-1].code == game_pb2.RULING_CODE_RESULT_SIGNALLED


def test_every_lichess_game_resumes_at_any_ply(server, data):
    dice = random.Random(SEED)
    for game in read_games(data / "games/lichess.pgn"):
        nodes, board = list(game.mainline()), game.board()
        if any(node.clock() is None for node in nodes):
            control, readings = {}, []
        else:
            # The file rounds to seconds, so a clock that shows none had a little.
            control, readings = {"pgn": game.headers["TimeControl"]}, [max(node.clock(), 1) for node in nodes]
        start = request_for("StartGame", {"ruleset": {"name": "lichess"}, "timeControl": control, "time": at(0)})
        start.resume.SetInParent()
        rest = [
            event_pb2.Event(time=start.time, player=1 + i % 2, move={"text": n.move.uci()}) for i, n in enumerate(nodes)
        ]
        for event, reading in zip(rest, readings, strict=False):
            event.move.remaining.FromSeconds(int(reading))
        finish_from = {dice.randrange(len(nodes) + 1), len(nodes) - 1}
        for ply, node in enumerate(nodes, 1):
            board.push(node.move)
            start.position.moves.append(node.move.uci())
            if readings:
                start.resume.move_times.add(seconds=int(readings[ply - 1]))
            resumed = server.client.StartGame(start)
            shown = resumed.game
            assert (shown.ply, shown.fen) == (ply, board.fen())
            claims = [claim.termination for claim in shown.claimable_draws]
            repeats = board.halfmove_clock >= 8 and board.is_repetition(3) and not board.is_fivefold_repetition()
            assert (rules_pb2.TERMINATION_THREEFOLD_REPETITION in claims) == repeats
            if readings and ply > 1:
                faces = [shown.clock.white, shown.clock.black][:: -1 if ply % 2 else 1]
                assert [face.remaining.seconds for face in faces] == readings[ply - 2 : ply]
                assert (shown.clock.white.moves, shown.clock.black.moves) == ((ply + 1) // 2, ply // 2)
            if ply in finish_from:
                request = game_pb2.ApplyEventsRequest(state=resumed.state, events=rest[ply:], include={"pgn": True})
                check_pgn(server.client.ApplyEvents(request).game.pgn, nodes, readings)
        whole = {"ruleset": {"name": "lichess"}, "resume": {"pgn": str(game)}, "time": at(0), "include": {"pgn": True}}
        if readings:
            check_pgn(server.call("StartGame", whole)["game"]["pgn"], nodes, [node.clock() for node in nodes])


def check_pgn(pgn, nodes, readings):
    written = list(chess.pgn.read_game(io.StringIO(pgn)).mainline())
    assert [node.move for node in written] == [node.move for node in nodes]
    assert [node.clock() for node in written if node.clock() is not None] == readings
