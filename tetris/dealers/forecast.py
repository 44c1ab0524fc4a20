"""Letting the player model play genes on the real board, each overlap once."""

from typing import NamedTuple

import numpy as np

from ga.overlap import EventRows, OverlapTree, as_rows, walk
from tetris.dealers.difficulty import difficulty
from tetris.dealers.interface import kinds_of
from tetris.engine.board import Board, copy_into
from tetris.engine.compiled import kernel
from tetris.engine.fitness import count_blanks
from tetris.engine.history import KINDS
from tetris.engine.machine import Floats, Ints, scratch_ints
from tetris.engine.pieces import KIND, NO_PIECE
from tetris.engine.view import View
from tetris.players.model import PlayerModel
from tetris.players.stand_in import NEVER_HOLDS, play_as_model

# A node is a row of whole numbers: these, then the board.
PARENT, BLANKS, DIFFICULTY, HELD, WAITING, BOARD = range(6)
DIFFICULTY_UNITS = 1000
HOLDS_FROM, PLANS_FROM = 0.4, 0.5  # The shares in the player model from which it has each habit.
BLANKS_FADE = 0.7  # The further ahead a board is, the less its blanks can be trusted.

_walk = kernel(walk)


@kernel
def _change(board: Board, kind: int, following: int) -> int:
    after = scratch_ints(len(board))
    copy_into(after, board)
    play_as_model(after, NEVER_HOLDS, kind, following)
    return count_blanks(after) - count_blanks(board)


def expected_changes(view: View, model: PlayerModel, dealt: str) -> dict[str, int]:
    """The change in blanks that the model expects of the next lock, for each piece that the player could use."""
    shown, board = view.shown + dealt, view.columns
    following = KIND.get(shown[1:2], NO_PIECE) if model.preview > PLANS_FROM else NO_PIECE
    # A hold into an empty slot brings another deal first.
    return {piece: _change(board, KIND[piece], following) for piece in {shown[0], view.held or shown[0]}}


@kernel
def _simulate(nodes: Ints, first: int, steps: Ints) -> None:
    for i in range(len(steps)):
        parent, kind = divmod(steps[i], KINDS)
        node = nodes[first + i]
        copy_into(node, nodes[parent])
        board = node[BOARD:]
        following = NO_PIECE
        if node[WAITING] != NO_PIECE:  # One who uses the preview plays a piece only on seeing the next.
            kind, following, node[WAITING] = node[WAITING], kind, kind
        node[HELD] = play_as_model(board, node[HELD], kind, following)
        node[PARENT], node[BLANKS], node[DIFFICULTY] = parent, count_blanks(board), difficulty(board) * DIFFICULTY_UNITS


@kernel
def _trace_back(
    nodes: Ints, ends: Ints, length: int, growth: float, target: float, hardness: Floats, errors: Floats
) -> None:
    for i in range(len(ends)):
        node, weight, weights, total, error = ends[i], 1.0, 0.0, 0.0, 0.0
        for _ in range(length):
            total += weight * nodes[node, DIFFICULTY]
            error = BLANKS_FADE * error + (1 - BLANKS_FADE) * abs(nodes[node, BLANKS] - target)
            weights += weight
            node, weight = nodes[node, PARENT], weight / growth
        hardness[i], errors[i] = total / weights / DIFFICULTY_UNITS, error


class Outcomes(NamedTuple):
    """For each gene, over the boards that it passes through."""

    hardness: Floats  # Their mean difficulty.
    errors: Floats  # Their mean distance from the target, in blanks.


class Forecast:
    def __init__(self, view: View, nodes_a_deal: int, reuse: bool) -> None:
        self._tree = OverlapTree(KINDS, reuse, _walk)
        self._nodes = np.zeros((4 * nodes_a_deal, BOARD + len(view.columns)), np.int64)
        self._crowded = 3 * nodes_a_deal
        self._root = self._start = 0
        self.placements = 0

    def begin(self, view: View, model: PlayerModel) -> None:
        """Start a deal. If the last piece went where the model put it, the last deal's work still stands."""
        shown, board = kinds_of(view.shown), view.columns
        held = KIND.get(view.held or "", NO_PIECE) if view.rules.hold and model.hold > HOLDS_FROM else NEVER_HOLDS
        plans = bool(shown) and model.preview > PLANS_FROM
        state = np.concatenate(((held, shown[0] if plans else NO_PIECE), board))
        foreseen = (
            node for node in self._tree.children(self._root) if self._nodes[node, HELD:].tobytes() == state.tobytes()
        )
        root = next(foreseen, None) if self._tree.size <= self._crowded else None
        if root is None:
            self._tree.clear()
            root, self._nodes[0, HELD:] = 0, state
        self._root = root
        self._start = int(self._play(root, as_rows([shown[plans:]]))[0])

    def outcomes(self, genes: EventRows, growth: float, target: float) -> Outcomes:
        """Play each gene after the shown pieces. Each board weighs `growth` times the one before it."""
        outcomes = Outcomes(np.empty(len(genes)), np.empty(len(genes)))
        _trace_back(self._nodes, self._play(self._start, genes), genes.shape[1], growth, target, *outcomes)
        return outcomes

    def _play(self, root: int, genes: EventRows) -> Ints:
        plan = self._tree.plan(root, genes)
        _simulate(self._nodes, plan.first, plan.steps)
        self.placements += len(plan.steps)
        return plan.ends
