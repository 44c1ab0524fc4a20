"""A fitness of your own: tetris play --dealer docs/examples/own_fitness.py:Skyline"""

import numpy as np

from tetris.dealers.custom import Cyclic


def roughness(board):
    """The steps between neighbouring columns, in rows."""
    heights = (board * np.arange(1, len(board) + 1)[:, None]).max(axis=0)
    return np.abs(np.diff(heights)).sum()


class Skyline(Cyclic):
    """Helps by smoothing the top of the stack, and hinders by making it rough."""

    def __init__(self, roughest: float = 30, **search):
        super().__init__(**search)
        self.roughest = roughest

    def fitness(self, gene, view):
        wanted = self.roughest * (1 + self.pressure) / 2
        boards = gene.boards(after=2)
        topping_out = 1 - sum(chance for chance, _ in boards)
        expected = sum(chance * roughness(board) for chance, board in boards) + topping_out * self.roughest
        return -abs(expected - wanted)
