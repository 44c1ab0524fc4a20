"""The cyclic search as a dealer."""

from collections import deque
from dataclasses import replace

import numpy as np

from ga.cyclic import Budget, CyclicSearch
from ga.genes import Gene
from ga.overlap import EventRows, as_rows
from ga.toolbox import Stream
from ga.window import SlidingWindow
from tetris.dealers.built_in.published import GENE_LENGTH
from tetris.dealers.fairness import make_fair
from tetris.dealers.forecast import Forecast, expected_changes
from tetris.dealers.insight import PlayedGene, Population
from tetris.dealers.interface import spell
from tetris.dealers.pressure import Controller, Demand
from tetris.engine.compiled import kernel
from tetris.engine.machine import Floats
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.rules import FAIRNESS_LEVELS, LIMITS
from tetris.engine.view import Lock, View
from tetris.players.learning import Learner
from tetris.players.model import PlayerModel

REACH = 0.9  # Full pressure aims this many ranges from the middle: past the end, as evolution will widen it.
BLANKS_WEIGHT = 1.0  # Of a row's error, against the whole range of hardness.
FORESIGHT = 0.4  # Help must come soon to count; a trap for a player who holds takes several pieces to close.


@kernel
def _rate(
    hardness: Floats, errors: Floats, easiest: float, hardest: float, pressure: float, weight: float, fitness: Floats
) -> None:
    """The pressure names a place in the range of hardness. A fit gene is near it, and near the target's blanks."""
    wanted = (easiest + hardest) / 2 + REACH * pressure * (hardest - easiest)
    for i in range(len(fitness)):
        fitness[i] = abs(hardness[i] - wanted) / (easiest - hardest) - weight * errors[i]


class CyclicDealer:
    """`reuse` and `learn` can be turned off to measure what each earns."""

    def __init__(self, budget: Budget, length_in_bags: int = 0, reuse: bool = True, learn: bool = True) -> None:
        self.budget, self._length_in_bags, self._reuse, self._learn = budget, length_in_bags, reuse, learn

    def begin_game(self, view: View, model: PlayerModel) -> None:
        if view.rules.fairness == "bag" and self._length_in_bags:
            self.budget = replace(self.budget, length=self._length_in_bags)
        budget = self.budget
        self._fairness = FAIRNESS_LEVELS.index(view.rules.fairness)
        self._stream = Stream(view.seed)
        self.search = CyclicSearch(len(LETTERS), self._stream, budget)
        self._learner, self._controller = Learner(model), Controller()
        self.forecast = Forecast(view, budget.genes * budget.length + LIMITS["preview"][1] + 1, self._reuse)
        self._played = SlidingWindow(GENE_LENGTH)
        self._expected: dict[str, int] = {}  # Of the next lock, by its piece.
        self._predictions: deque[int | None] = deque(maxlen=GENE_LENGTH)
        self._hardness_range: tuple[float, float] | None = None
        self._gene: PlayedGene | None = None
        self.pressure = 0.0

    def report_model(self) -> PlayerModel:
        return self._learner.model

    def observe(self, lock: Lock) -> None:
        if self._learn:
            self._learner.observe(lock)
        self._predictions.append(self._expected.get(lock.move.piece))
        if evidence := self._played.slide(KIND[lock.move.piece], lock.change):
            self.search.remember(evidence)
            predicted = None if None in self._predictions else sum(filter(None, self._predictions))
            self._gene = PlayedGene(spell(evidence.gene), self.search.generation, int(evidence.effect), predicted)

    def deal(self, view: View) -> str:
        model = self._learner.model
        # 1. The distance from the target sets the pressure.
        demand = self._controller.demand(view, model)
        self.pressure = demand.pressure
        # 2. The model plays the pieces already shown.
        self.forecast.begin(view, model)
        # 3. The population slides by one piece, and evolves.
        self._hardness_range = None
        best = self.search.step(lambda genes: self._evaluate(genes, view, demand), rising=demand.pressure > 0)
        # 4. The best gene gives the next piece.
        self._expected = expected_changes(view, model, LETTERS[best[0]])
        return LETTERS[best[0]]

    def report_gene(self) -> PlayedGene | None:
        return self._gene

    def report_population(self) -> Population:
        genes = self.search.population
        return Population(
            self.search.generation, tuple(map(spell, genes)), tuple(round(-gene.fitness, 3) for gene in genes)
        )

    def _evaluate(self, genes: list[Gene], view: View, demand: Demand) -> list[float]:
        rows = self._make_fair(genes, view)
        hardness, errors = self.forecast.outcomes(rows, 1 + FORESIGHT * demand.pressure, demand.blanks)
        if self._hardness_range is None:  # The opening genes show how easy and how hard this deal could be.
            opening = hardness.tolist()
            self._hardness_range = min(opening), max(opening) + 1e-6
        fitness = np.empty(len(genes))
        blanks_weight = BLANKS_WEIGHT * demand.care / view.rules.width
        _rate(hardness, errors, *self._hardness_range, demand.pressure, blanks_weight, fitness)
        return list(fitness.tolist())

    def _make_fair(self, genes: list[Gene], view: View) -> EventRows:
        rows = as_rows(genes)
        make_fair(rows, view.history, self._fairness, self._stream.getrandbits(62))
        run, length = bytearray(rows), self.budget.length
        for start, gene in zip(range(0, len(run), length), genes, strict=True):
            gene[:] = run[start : start + length]
        return rows
