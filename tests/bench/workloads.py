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


def move_requests(server, moves, variant="STANDARD"):
    """The ApplyEvents request for each move of an online blitz game, with times to the nanosecond."""
    start = {"timeControl": {"shorthand": "5+3"}, "time": "2026-01-01T12:00:00Z"}
    answer = server.client.StartGame(request_for("StartGame", start | {"position": {"variant": f"VARIANT_{variant}"}}))
    requests = []
    for i, move in enumerate(moves):
        time = f"2026-01-01T12:{i // 60:02}:{i % 60:02}.{i * 7919:09}Z"
        event = {"time": time, "player": 1 + i % 2, "move": {"text": move}}
        requests.append(request_for("ApplyEvents", {"events": [event]}))
        requests[-1].state = answer.state
        answer = server.client.ApplyEvents(requests[-1])
        assert answer.game.ply == i + 1
    return requests


def move_at(server, moves, ply):
    return move_requests(server, moves[:ply])[-1]


def moves_in_play(server, count):
    """ApplyEvents requests, each for a move from the first 80 plies of some game."""
    games = [[node.san() for node in nodes[:80]] for nodes in long_games()[: count // 20 + 1]]
    return random.Random(5).sample([each for moves in games for each in move_requests(server, moves)], count)
