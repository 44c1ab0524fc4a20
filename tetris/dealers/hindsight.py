"""Comparing each played window with what was forecast for it, so that the forecast learns this player's blind spots."""

from collections import deque

from ga.window import SlidingWindow
from tetris.dealers.built_in.published import GENE_LENGTH
from tetris.dealers.difficulty import foresee
from tetris.dealers.insight import PlayedGene
from tetris.dealers.interface import spell
from tetris.engine.board import DISTINCT_ROTATIONS, DROP_NUMBERS, Board
from tetris.engine.compiled import kernel
from tetris.engine.lanes import scratch_lane_items
from tetris.engine.limits import clamp
from tetris.engine.machine import scratch_floats
from tetris.engine.pieces import KIND, LETTERS, Kind
from tetris.engine.survey import POINT, Survey, empty_survey
from tetris.engine.view import Lock
from tetris.players.chances import Habits, drops_of, habits_of
from tetris.players.learning import straight_drop
from tetris.players.model import PlayerModel

DOUBT = 40  # A correction starts as if this many pieces of its kind had gone as forecast.
MEMORY = 150  # In pieces of a kind.
LARGEST_ERROR = 40.0  # One disaster says little about the next piece.
WASTE_RATE = 0.08
FORESEEN_RATE = 0.04
FORESEEN = (0.5, 0.75)  # The mean chance given to the drops played: for a casual player, and for a steady one.


@kernel
def _judge(board: Board, kind: Kind, drop: int, habits: Habits, survey: Survey) -> tuple[float, float, float, float]:
    """The expected change in blanks, by how much the expected difficulty exceeds the least and the one played, and the
    chance that the drop played was given.
    """
    chances, difficulties = scratch_floats(DROP_NUMBERS), scratch_lane_items(DROP_NUMBERS)
    _, _, difficulty, blanks, _ = foresee(board, kind, habits, survey, chances, difficulties)
    least = 1 << 31
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for other in drops_of(board, kind, rotation):
            least = min(least, difficulties[other])
    return blanks, difficulty - least / POINT, difficulty - difficulties[drop] / POINT, chances[drop]


class Hindsight:
    def __init__(self, start: PlayerModel) -> None:
        self.corrections, self.waste = list(start.corrections), start.waste
        self.gene: PlayedGene | None = None  # The last window.
        self._seen = [max(start.pieces, 0) / len(LETTERS) if start.weights else 0.0] * len(LETTERS)
        self._foreseen = FORESEEN[0]
        self._played = SlidingWindow(GENE_LENGTH)
        self._expected: deque[float] = deque(maxlen=GENE_LENGTH)

    @property
    def steadiness(self) -> float:
        """From 0 to 1: how far the forecast has proved right about this player's drops."""
        return clamp((self._foreseen - FORESEEN[0]) / (FORESEEN[1] - FORESEEN[0]))

    def observe(self, lock: Lock, model: PlayerModel, generation: int) -> None:
        """`model` must not have learned from this lock yet."""
        kind, drop = KIND[lock.move.piece], straight_drop(lock)
        blanks, waste, spared, chance = _judge(lock.before, kind, drop or 0, habits_of(model), empty_survey())
        self._expected.append(blanks)
        if window := self._played.slide(kind, lock.change):
            self.gene = PlayedGene(spell(window.gene), generation, int(window.effect), round(sum(self._expected)))
        if drop is not None:  # The forecast knows no tucks.
            self._seen[kind] += 1
            error = min(max(-spared, -LARGEST_ERROR), LARGEST_ERROR)
            self.corrections[kind] += (error - self.corrections[kind]) / min(self._seen[kind] + DOUBT, MEMORY)
            self.waste += WASTE_RATE * (min(waste, LARGEST_ERROR) + self.corrections[kind] - self.waste)
            self._foreseen += FORESEEN_RATE * (chance - self._foreseen)
