"""What an electronic board shows while people play a game on it."""

import chess

SIGNALS = {"1-0": (chess.E4, chess.D5), "0-1": (chess.D4, chess.E5), "1/2-1/2": (chess.E4, chess.E5)}


class Hands:
    def __init__(self, board, dice):
        self.pieces, self.dice, self.seen = chess.BaseBoard(board.board_fen()), dice, []

    def lift(self, square):
        piece = self.pieces.remove_piece_at(square)
        self.seen.append(self.pieces.board_fen())
        return piece

    def put(self, square, piece):
        self.pieces.set_piece_at(square, piece)
        self.seen.append(self.pieces.board_fen())

    def carry(self, origin, target):
        """Through the air, or slid over the empty squares on the way."""
        path = sorted(chess.SquareSet.between(origin, target), key=lambda square: abs(square - origin))
        if self.dice.random() < 0.4 and not any(map(self.pieces.piece_at, path)):
            for square in [*path, target]:
                self.put(square, self.pieces.remove_piece_at(origin))
                origin = square
        else:
            self.put(target, self.lift(origin))

    def play(self, board, move):
        if self.dice.random() < 0.1:  # A piece is adjusted.
            square = self.dice.choice(list(board.piece_map()))
            self.put(square, self.lift(square))
        if board.is_castling(move):
            self.castle(board, move)
            return
        victim = move.to_square ^ 8 if board.is_en_passant(move) else move.to_square
        taken_late = board.is_en_passant(move) and self.dice.random() < 0.5
        if board.is_capture(move) and not taken_late:
            if self.dice.random() < 0.5:
                piece = self.lift(move.from_square)
                self.lift(victim)
                self.put(move.to_square, piece)
            else:
                self.lift(victim)
        if self.pieces.piece_at(move.from_square):
            self.carry(move.from_square, move.to_square)
        if taken_late:
            self.lift(victim)
        if move.promotion:
            self.lift(move.to_square)
            self.put(move.to_square, chess.Piece(move.promotion, board.turn))

    def castle(self, board, move):
        rank, kingside = move.from_square & 56, board.is_kingside_castling(move)
        rook = move.to_square if board.chess960 else rank + (7 if kingside else 0)
        steps = [(move.from_square, rank + (6 if kingside else 2)), (rook, rank + (5 if kingside else 3))]
        self.dice.shuffle(steps)
        if board.chess960:
            for piece, (_, target) in zip([self.lift(origin) for origin, _ in steps], steps, strict=True):
                self.put(target, piece)
        else:
            for step in steps:
                self.carry(*step)


def can_be_told(before, after):
    """Whether only one pair of moves leads there. A piece that is taken may have gone to another square."""
    first, second = after.move_stack[-2:]
    fitting = 0
    for move in list(before.generate_legal_moves(chess.BB_SQUARES[first.from_square])):
        before.push(move)
        for reply in list(before.generate_legal_moves(chess.BB_SQUARES[second.from_square])):
            before.push(reply)
            fitting += chess.BaseBoard.__eq__(before, after)
            before.pop()
        before.pop()
    return fitting == 1


def placements(game, dice):
    """Lifted and slid pieces, moves made in steps, plies missed, and the kings set in the centre."""
    board, moves = game.board(), list(game.mainline_moves())
    hands, missed = Hands(board, dice), False
    for ply, move in enumerate(moves):
        start = len(hands.seen)
        hands.play(board, move)
        before = board.copy(stack=False)
        board.push(move)
        assert hands.pieces.board_fen() == board.board_fen()
        missed = not missed and ply + 2 < len(moves) and dice.random() < 0.05
        if missed:
            after = board.copy(stack=1)
            after.push(moves[ply + 1])
            if missed := can_be_told(before, after):
                del hands.seen[start:]
    if signal := SIGNALS.get(game.headers["Result"]):
        kings = [hands.lift(board.king(color)) for color in chess.COLORS]
        for square, king in zip(signal, kings, strict=True):
            hands.put(square, king)
    return hands.seen
