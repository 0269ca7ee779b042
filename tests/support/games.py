"""The public games, as python-chess reads them."""

import functools
import random

import chess.pgn

from tests.support.harness import DATA


def read_games(path):
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


@functools.cache
def public_games():
    return [game for path in sorted(DATA.glob("games/*.pgn")) for game in read_games(path)]


def position_of(board):
    return {"fen": board.fen(), "variant": "VARIANT_CHESS960" if board.chess960 else "VARIANT_STANDARD"}


def endless_game(plies, start=chess.Board):
    """No public game is long enough, so this one is random, with a capture or a pawn's move now and then. In SAN."""
    dice, board = random.Random(5), start()
    while len(board.move_stack) < plies:
        wanted = board.halfmove_clock >= 20
        moves = [move for move in board.legal_moves if board.is_zeroing(move) == wanted] or list(board.legal_moves)
        board.push(dice.choice(moves))
        if board.is_game_over() or board.is_repetition() or board.is_fifty_moves():
            for _ in range(min(dice.choice([1, 2, 3, 8, 30]), len(board.move_stack))):
                board.pop()
    replay = start()
    return [replay.san_and_push(move) for move in board.move_stack]
