"""Letting the player model play genes on the real board, each overlap once.

A player may put a piece in many places, so a run of pieces leads to many futures. A node of the overlap tree keeps a
sample of them, as boards that share some tickets by their chances. A piece is judged by every drop that it may get in
every one of its parent's futures.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ga.overlap import EventRows, OverlapTree, as_rows, walk
from tetris.dealers.difficulty import TOP_OUT, Foresight, foresee
from tetris.dealers.fairness import scarcity
from tetris.dealers.interface import kinds_of
from tetris.engine.board import DISTINCT_ROTATIONS, DROP_NUMBERS, Board, copy_into, topped_out
from tetris.engine.compiled import inline, kernel
from tetris.engine.features import FEATURE_COUNT
from tetris.engine.fitness import count_blanks
from tetris.engine.history import KINDS, remember
from tetris.engine.lanes import scratch_lane_items
from tetris.engine.machine import Floats, Ints, scratch_floats, unsigned
from tetris.engine.pieces import KIND, NO_PIECE
from tetris.engine.rules import LIMITS
from tetris.engine.search import play_drop
from tetris.engine.survey import Survey, empty_survey
from tetris.engine.view import View, cells_of
from tetris.players.chances import HOLD, Habits, drops_of, habits_of, preference
from tetris.players.model import PlayerModel

# A node is a row of whole numbers: its futures are rows FIRST to LAST of a pool. Its history of deals follows.
PARENT, DEPTH, FIRST, LAST, ISSUED, HISTORY = range(6)
# What is expected of its piece is a row of floats.
DIFFICULTY, BLANKS, SURENESS, SCARCITY = range(4)
# A future is a row of whole numbers: these, then the board.
TICKETS, HELD, BOARD = range(3)
# What the held piece would do in a future is a row of floats: the drops' chances, its `Foresight`, and which future.
FORESIGHT, FUTURE = DROP_NUMBERS, DROP_NUMBERS + 5

NEVER_HOLDS = -2  # In place of the held piece.
HOLDS_FROM = 0.35  # The share in the player model from which hold is foreseen.
AFTER_THE_HEAD = 4  # A gene's second piece meets this many times fewer futures than its head. The others meet one.
BLANKS_FADE = 0.7  # The further ahead a board is, the less its blanks can be trusted.
_SWAPS_KEPT = 64
_MOST_SHOWN = LIMITS["preview"][1] + 1

_walk = kernel(walk)


@inline
def _branch(
    futures: Ints, end: int, board: Board, kind: int, held: int, chances: Floats, tickets: float, owed: float
) -> tuple[int, float]:
    """Share `tickets` among a piece's drops, carrying fractions over, and add a future for each drop that gets any."""
    for rotation in range(DISTINCT_ROTATIONS[kind] if tickets else 0):
        for drop in drops_of(board, kind, rotation):
            owed += tickets * chances[unsigned(drop)]
            if owed >= 1:
                future = futures[end]
                future[TICKETS], future[HELD] = int(owed), held
                owed -= int(owed)
                copy_into(future[BOARD:], board)
                play_drop(future[BOARD:], kind, drop)
                end += not topped_out(future[BOARD:])
    return end, owed


@inline
def _play(
    futures: Ints, parent: Ints, node: Ints, kind: int, habits: Habits, corrections: Floats, survey: Survey,
    swaps: Floats, aim: float, expected: Floats,
) -> None:  # fmt: skip
    """Play a piece in each of the parent's futures."""
    chances, difficulties = scratch_floats(DROP_NUMBERS), scratch_lane_items(DROP_NUMBERS)
    end, owed, alive = node[FIRST], 0.5, 0.0
    for row in range(parent[FIRST], parent[LAST]):
        board, held, weight = futures[row, BOARD:], futures[row, HELD], futures[row, TICKETS] / parent[ISSUED]
        alive, excess = alive + weight, count_blanks(board) - aim
        own, swapped = foresee(board, kind, habits, survey, chances, difficulties), 0.0
        if held >= 0 and held != kind:
            swap = swaps[row % _SWAPS_KEPT]  # It is the same whatever piece is dealt, so it is worked out once.
            if swap[FUTURE] != row:
                other, swap[FUTURE] = foresee(board, held, habits, survey, swap[:FORESIGHT], difficulties), row
                for i in range(FUTURE - FORESIGHT):
                    swap[FORESIGHT + i] = other[i]
            other = swap[FORESIGHT], swap[FORESIGHT + 1], swap[FORESIGHT + 2], swap[FORESIGHT + 3], swap[FORESIGHT + 4]
            swapped = weight * habits[HOLD] * preference(other[0], own[0])
            _expect(expected, swapped, other, corrections[held], excess)
            end, owed = _branch(futures, end, board, held, kind, swap, swapped * node[ISSUED], owed)
        _expect(expected, weight - swapped, own, corrections[kind], excess)
        end, owed = _branch(futures, end, board, kind, held, chances, (weight - swapped) * node[ISSUED], owed)
    expected[DIFFICULTY] += (1 - alive) * TOP_OUT
    expected[BLANKS] = math.sqrt(max(expected[BLANKS], 0.0) / max(alive, 1e-9))
    node[LAST] = end


@inline
def _expect(expected: Floats, weight: float, found: Foresight, correction: float, excess: float) -> None:
    expected[SURENESS] += weight * found[1]
    expected[DIFFICULTY] += weight * (found[2] + correction)
    expected[BLANKS] += weight * ((excess + found[3]) ** 2 + found[4])


@kernel
def _simulate(
    nodes: Ints, expected: Floats, futures: Ints, first: int, steps: Ints,
    tickets: int, horizon: int, habits: Habits, corrections: Floats, survey: Survey, swaps: Floats, aim: float,
) -> None:  # fmt: skip
    """Fill in the nodes from `first` on. The shown pieces have depths up to 0."""
    for i in range(len(steps)):
        number, kind = divmod(steps[i], KINDS)
        parent, node, outcome = nodes[number], nodes[first + i], expected[first + i]
        copy_into(node, parent)
        node[PARENT], node[DEPTH], node[FIRST] = number, parent[DEPTH] + 1, nodes[first + i - 1, LAST]
        node[ISSUED] = tickets if node[DEPTH] <= 0 else max(tickets // AFTER_THE_HEAD, 1) if node[DEPTH] == 1 else 1
        node[ISSUED] *= node[DEPTH] < horizon
        outcome[DIFFICULTY], outcome[BLANKS], outcome[SURENESS] = 0.0, 0.0, 0.0
        if node[DEPTH] > 0:
            outcome[SCARCITY] = scarcity(node[HISTORY:], kind)
            remember(node[HISTORY:], kind)
        _play(futures, parent, node, kind, habits, corrections, survey, swaps, aim, outcome)


@kernel
def _trace_back(nodes: Ints, expected: Floats, ends: Ints, second: float, later: float, outcomes: Floats) -> None:
    for i in range(len(ends)):
        node, difficulty, error, sureness, scarce = ends[i], 0.0, 0.0, 0.0, 0.0
        while nodes[node, DEPTH] > 0:
            fade = second if nodes[node, DEPTH] == 1 else later
            difficulty = fade * difficulty + expected[node, DIFFICULTY]
            sureness = fade * sureness + expected[node, SURENESS]
            scarce = fade * scarce + expected[node, SCARCITY]
            error = BLANKS_FADE * error + (1 - BLANKS_FADE) * expected[node, BLANKS]
            node = nodes[node, PARENT]
        outcomes[DIFFICULTY, i], outcomes[BLANKS, i] = difficulty, error
        outcomes[SURENESS, i], outcomes[SCARCITY, i] = sureness, scarce


class Outcomes(NamedTuple):
    """What is expected of each gene, summed over its pieces. Later pieces count for less."""

    difficulty: Floats  # How much harder they make the board.
    errors: Floats  # How far they leave the blanks from the target.
    sureness: Floats  # The chance of the likeliest drop, which is what the next deal has to go on.
    scarcity: Floats  # How much they use up of what fair dealing allows.


class Forecast:
    """Nothing in it outlasts a deal but its counts."""

    def __init__(self, width: int, genes: int, length: int, most_futures: int, reuse: bool = True) -> None:
        self._size = width, genes, length, most_futures, reuse
        self._tree, self._survey = OverlapTree(KINDS, reuse, _walk), empty_survey()
        nodes = 1 + _MOST_SHOWN + genes * length
        self._nodes, self._expected = np.empty((nodes, HISTORY + KINDS + 1), np.int64), np.empty((nodes, SCARCITY + 1))
        self._futures = np.empty((nodes + (_MOST_SHOWN + genes) * most_futures, BOARD + width + 2), np.int64)
        self._swaps = np.empty((_SWAPS_KEPT, FUTURE + 1))
        self.placements = 0  # Pieces simulated, each in all the futures that it meets.
        self.reused = 0  # Pieces of genes that another gene had simulated.

    def __reduce__(self) -> tuple[Any, ...]:
        return Forecast, self._size, {name: getattr(self, name) for name in ("placements", "reused")}

    def begin(self, view: View, model: PlayerModel, futures: int, aim: float, boldness: float, horizon: int) -> None:
        """Start a deal, by playing the pieces already shown into about this many futures.

        `aim` is the blanks to stay near. `boldness` multiplies the model's weights, which favours its likeliest drops.
        A gene's futures end with its piece number `horizon`, as if that had topped out.
        """
        shown, held = kinds_of(view.shown), NEVER_HOLDS
        if view.rules.hold and model.hold > HOLDS_FROM:
            held = KIND.get(view.held or "", NO_PIECE)
            if held == NO_PIECE and shown:  # An empty hold just takes a piece.
                held, shown = shown[0], shown[1:]
        habits = habits_of(model)
        if boldness != 1:
            habits[:FEATURE_COUNT] *= boldness
        self._model = futures, horizon, habits, np.array(model.corrections), self._survey, self._swaps, aim
        self._swaps[:, FUTURE] = -1
        self._nodes[0, :HISTORY], self._nodes[0, HISTORY:] = (0, -len(shown), 0, 1, 1), view.history
        self._futures[0, :BOARD], self._futures[0, BOARD:] = (1, held), view.columns
        self._tree.clear()
        self._start = int(self._play(0, as_rows([shown]))[0])

    def outcomes(self, genes: EventRows, second: float, later: float) -> Floats:
        """Play each gene after the shown pieces, and return the rows of `Outcomes`.

        A gene's second piece counts `second` times as much as its head, and each of the others `later` times as much as
        the one before it.
        """
        outcomes = self.last_outcomes = np.empty((SCARCITY + 1, len(genes)))
        _trace_back(self._nodes, self._expected, self._play(self._start, genes), second, later, outcomes)
        return outcomes

    def boards_after(self, pieces: str) -> list[tuple[float, NDArray[np.uint8]]]:
        """The futures of the beginning of a gene that was played in this deal, each after its chance."""
        node = self._nodes[self._tree.plan(self._start, as_rows([kinds_of(pieces)])).ends[0]]
        futures = self._futures[node[FIRST] : node[LAST]]
        return [(float(future[TICKETS] / node[ISSUED]), cells_of(future[BOARD:])) for future in futures]

    def _play(self, root: int, genes: EventRows) -> Ints:
        first, steps, ends = self._tree.plan(root, genes)
        _simulate(self._nodes, self._expected, self._futures, first, steps, *self._model)
        self.placements += len(steps)
        self.reused += genes.size - len(steps)
        return ends
