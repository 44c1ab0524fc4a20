"""Letting the player model play genes on the real board, each overlap once."""

import numpy as np

from ga.overlap import Events, OverlapTree
from tetris.dealers.interface import kinds_of
from tetris.engine.board import Board, copy_into, topped_out
from tetris.engine.compiled import inline, kernel
from tetris.engine.features import FEATURE_COUNT, ROW_TRANSITIONS, measure_board, weigh
from tetris.engine.fitness import count_blanks
from tetris.engine.history import KINDS
from tetris.engine.machine import Floats, Ints, bit_length, scratch_floats
from tetris.engine.pieces import KIND, NO_PIECE
from tetris.engine.search import best_drop, play_drop
from tetris.engine.view import View
from tetris.players.learning import REFERENCE_WEIGHTS

# A node is a row of whole numbers: these, then the board.
PARENT, HELD, BLANKS, COST, BOARD = range(5)
NEVER_HOLDS = -2  # In place of the held piece.
CAPACITY = 4096


@inline
def _cost(board: Board) -> int:
    """How hard a board is to play on, in hundredths. Unlike the blank count, it moves in small steps."""
    features = scratch_floats(FEATURE_COUNT)
    measure_board(board, False, features)
    heights = 0
    for x in range(1, len(board) - 1):
        heights += bit_length(board[x])
    return int(-100 * weigh(features, REFERENCE_WEIGHTS, ROW_TRANSITIONS, FEATURE_COUNT)) + 15 * heights


@kernel
def _simulate(nodes: Ints, first: int, steps: Ints) -> None:
    for i in range(len(steps)):
        parent, kind = divmod(steps[i], KINDS)
        node = nodes[first + i]
        copy_into(node, nodes[parent])
        node[PARENT] = parent
        board, held = node[BOARD:], node[HELD]
        if held == NO_PIECE:
            node[HELD] = kind
        elif not topped_out(board):
            score, drop = best_drop(board, kind, REFERENCE_WEIGHTS, 0.0, 0)
            if held != NEVER_HOLDS and held != kind:
                held_score, held_drop = best_drop(board, held, REFERENCE_WEIGHTS, 0.0, 0)
                if held_score > score:
                    node[HELD], kind, drop = kind, held, held_drop
            play_drop(board, kind, drop)
        node[BLANKS], node[COST] = count_blanks(board), _cost(board)


@kernel
def _outcomes(nodes: Ints, ends: Ints, length: int, target: float, costs: Floats, errors: Floats) -> None:
    for i in range(len(ends)):
        node, cost, error = ends[i], 0.0, 0.0
        for _ in range(length):
            cost += nodes[node, COST] / 100
            error += abs(nodes[node, BLANKS] - target)
            node = nodes[node, PARENT]
        costs[i], errors[i] = cost / length, error / length


class Forecast:
    def __init__(self, view: View, reuse: bool = True) -> None:
        self._tree = OverlapTree(KINDS, reuse)
        self._nodes = np.zeros((CAPACITY, BOARD + len(view.columns)), np.int64)
        self._root = self._start = 0
        self.placements = 0

    def begin(self, view: View, holds: bool) -> None:
        held = KIND.get(view.held or "", NO_PIECE) if holds else NEVER_HOLDS
        self._tree.clear()
        self._nodes[0, HELD], self._nodes[0, BOARD:] = held, view.columns
        self._start = int(self._play(0, [kinds_of(view.shown)])[0])

    def outcomes(self, genes: list[Events], target: float) -> tuple[Floats, Floats]:
        costs, errors = np.empty(len(genes)), np.empty(len(genes))
        _outcomes(self._nodes, self._play(self._start, genes), len(genes[0]), target, costs, errors)
        return costs, errors

    def _play(self, root: int, genes: list[Events]) -> Ints:
        plan = self._tree.plan(root, genes)
        _simulate(self._nodes, plan.first, np.array(plan.steps, np.int64))
        self.placements += len(plan.steps)
        return np.array(plan.ends)
