"""A player model of your own: tetris play --dealer docs/examples/own_model.py:GapCounter"""

from msgspec.structs import replace

from tetris.dealers.custom import Cyclic

MEMORY = 30  # Pieces.


def left_a_gap(lock):
    board, cells = lock.board, lock.move.cells
    below = [(column, row - 1) for column, row in cells if 0 < row <= len(board)]
    return any(not board[row, column] and (column, row) not in cells for column, row in below)


class GapCounter(Cyclic):
    """Takes everyone for a typical player who drops some pieces at random, and learns only how many."""

    def learn(self, lock, model):
        stray = model.stray + (left_a_gap(lock) - model.stray) / MEMORY
        return replace(model, stray=stray, pieces=model.pieces + 1)
