"""Seeded random games in each variant, played by python-chess."""

import chess.variant

BOARDS = {
    "THREE_CHECK": chess.variant.ThreeCheckBoard,
    "KING_OF_THE_HILL": chess.variant.KingOfTheHillBoard,
    "RACING_KINGS": chess.variant.RacingKingsBoard,
    "HORDE": chess.variant.HordeBoard,
    "ANTICHESS": chess.variant.AntichessBoard,
    "ATOMIC": chess.variant.AtomicBoard,
    "CRAZYHOUSE": chess.variant.CrazyhouseBoard,
}


def position(variant, fen="", moves=""):
    return {"position": {"variant": f"VARIANT_{variant}", "fen": fen, "moves": moves.split()}}


def random_game(variant, dice, most_plies=300):
    """Yields the board before each move, and at the end."""
    board = BOARDS[variant]()
    yield board
    while board.ply() < most_plies and not board.is_variant_end() and (moves := list(board.legal_moves)):
        board.push(dice.choice(moves))
        yield board


def winner(board):
    """By the board alone."""
    if board.is_variant_win():
        return board.turn
    return not board.turn if board.is_variant_loss() or board.is_checkmate() else None


def ask_who_can_win(server, variant, dice, games, one_in):
    """Yields each answer, having replayed any line."""
    for _ in range(games):
        for board in random_game(variant, dice):
            for color in chess.COLORS if dice.randrange(one_in) == 0 else ():
                request = position(variant, board.fen()) | {"winner": "COLOR_WHITE" if color else "COLOR_BLACK"}
                answer = server.call("AnalyzeWinnability", request)
                end = board.copy(stack=False)
                for move in answer.get("mateLine", []):
                    assert not end.is_variant_end()
                    end.push_san(move["san"])
                assert (winner(end) == color) == (answer["verdict"] == "VERDICT_WINNABLE"), request
                yield request, answer
