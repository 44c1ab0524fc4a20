"""Every place where a turn's piece could have gone, with a quick score for each."""

import numpy as np

from tetris.engine.board import DROP_NUMBERS, Board, board_of, drop_number, landing_row, place, rotation_and_column
from tetris.engine.features import FEATURE_COUNT, measure_drop, weight_vector
from tetris.engine.machine import Floats
from tetris.engine.pieces import KIND, NO_PIECE, Cells, cells_at, position_of
from tetris.engine.rules import Rules
from tetris.engine.search import score_drops
from tetris.engine.weights import Weights
from tetris.errors import IllegalMoveError
from tetris.sitting.position import Turn

Place = tuple[int, int, int]  # Rotation, column and row.
_WEIGHTS = weight_vector(Weights())
_TOPPING_OUT = 30.0  # A move that ends the game scores this much lower.


def scores_of(board: Board, piece: str) -> Floats:
    """By drop number; minus infinity where there is no such drop."""
    scores = np.empty(DROP_NUMBERS)
    score_drops(board, KIND[piece], NO_PIECE, _WEIGHTS, scores)
    return scores


class Options:
    def __init__(self, turn: Turn, rules: Rules) -> None:
        self.turn, self.rules, self.kind = turn, rules, KIND[turn.lock.piece]
        if not (played := position_of(self.kind, turn.lock.cells)):
            raise IllegalMoveError(f"piece {turn.lock.n} is no move of this game")
        self.board, self.played = board_of(turn.position.rows, rules.width, rules.height), played
        self.scores = scores_of(self.board, turn.lock.piece)
        self.best = int(self.scores.argmax())
        drop = drop_number(*played[:2])
        self.drop = drop if self.place_of(drop) == played else None  # None for a tuck or a spin.
        features = np.empty(FEATURE_COUNT)
        measure_drop(self.board.copy(), self.kind, *played, features)
        own = float(features @ _WEIGHTS) - _TOPPING_OUT * (turn.lock.height > rules.height)
        self.shortfall = float(self.scores[self.best]) - own

    def place_of(self, drop: int) -> Place:
        rotation, column = rotation_and_column(drop)
        return rotation, column, landing_row(self.board, self.kind, rotation, column)

    def best_places(self, count: int) -> list[Place]:
        """Other than the one played."""
        drops = [drop for drop in np.argsort(-self.scores, kind="stable")[: count + 1].tolist() if drop != self.drop]
        return [self.place_of(drop) for drop in drops[:count] if np.isfinite(self.scores[drop])]

    def cells(self, where: Place) -> Cells:
        return cells_at(self.kind, *where)

    def after(self, where: Place) -> tuple[Board, int]:
        """The board with the piece there, and the lines that it clears."""
        board = self.board.copy()
        return board, place(board, self.kind, *where).bit_count()
