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


def leaves_a_quiet_reply(board, move):
    after = board.copy()
    after.push(move)
    goes_on = not (after.is_game_over() or after.is_repetition() or after.is_fifty_moves())
    return goes_on and not all(map(after.is_capture, after.legal_moves))


def endless_game(plies, start=chess.Board):
    """No public game is long enough, so this one is random, with a capture or a pawn's move now and then. In SAN."""
    dice, board = random.Random(5), start()
    while len(board.move_stack) < plies:
        wanted = board.halfmove_clock >= (20 if board.pawns else 80)
        moves = sorted(board.legal_moves, key=lambda move: (board.is_zeroing(move) != wanted, dice.random()))
        if move := next((move for move in moves if leaves_a_quiet_reply(board, move)), None):
            board.push(move)
        else:
            for _ in range(min(dice.randint(1, 8), len(board.move_stack))):
                board.pop()
    replay = start()
    return [replay.san_and_push(move) for move in board.move_stack]
