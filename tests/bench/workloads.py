"""Requests made from the public games, each with the position it must lead to."""

import functools
import random

from tests.support.games import read_games
from tests.support.harness import DATA, request_for


@functools.cache
def long_games():
    games = [list(game.mainline()) for game in read_games(DATA / "games/lichess.pgn")]
    return [nodes for nodes in games if len(nodes) > 80]


@functools.cache
def whole_games(count):
    """[moves, the last FEN, whether it is mate] of real games that end with no draw to find or claim."""
    found = []
    for game in read_games(DATA / "games/twic.pgn"):
        board, moves = game.board(), []
        for move in game.mainline_moves():
            moves.append(board.san_and_push(move))
        if (
            moves
            and "FEN" not in game.headers
            and not board.can_claim_draw()
            and board.is_checkmate() == board.is_game_over()
        ):
            found.append([moves, board.fen(), board.is_checkmate()])
        if len(found) == count:
            return found
    raise LookupError(f"there are only {len(found)} such games")


def validations(count):
    dice = random.Random(4)
    nodes = [dice.choice(dice.choice(long_games())) for _ in range(count)]
    return [
        ({"position": {"fen": node.parent.board().fen()}, "move": node.san()}, node.board().fen()) for node in nodes
    ]


def move_at(server, moves, ply):
    """The ApplyEvents request for one move of an online blitz game, with times to the nanosecond."""
    events = [
        {"time": f"2026-01-01T12:{i // 60:02}:{i % 60:02}.{i * 7919:09}Z", "player": 1 + i % 2, "move": {"text": move}}
        for i, move in enumerate(moves[:ply])
    ]
    state = server.call("StartGame", {"timeControl": {"shorthand": "5+3"}, "time": "2026-01-01T12:00:00Z"})["state"]
    state = server.call("ApplyEvents", {"state": state, "events": events[:-1]})["state"]
    request = {"state": state, "events": events[-1:]}
    assert server.call("ApplyEvents", request)["game"]["ply"] == ply
    return request_for("ApplyEvents", request)


def moves_in_play(server, count):
    """ApplyEvents requests, each for a move from the first 80 plies of some game."""
    dice = random.Random(5)
    return [
        move_at(server, [node.san() for node in dice.choice(long_games())], dice.randint(1, 80)) for _ in range(count)
    ]
