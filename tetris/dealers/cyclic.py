"""The cyclic search as a dealer."""

from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace as amend

from ga.cyclic import Budget, CyclicSearch
from ga.genes import Gene
from ga.overlap import as_rows, write_back
from ga.toolbox import Stream
from tetris.dealers.fairness import NORMAL, make_fair
from tetris.dealers.forecast import Forecast
from tetris.dealers.hindsight import Hindsight
from tetris.dealers.insight import PlayedGene, Population
from tetris.dealers.interface import spell
from tetris.dealers.pressure import Controller, Demand
from tetris.engine.compiled import kernel
from tetris.engine.limits import clamp
from tetris.engine.machine import Floats
from tetris.engine.pieces import LETTERS
from tetris.engine.rules import FAIRNESS_LEVELS
from tetris.engine.view import Lock, View
from tetris.players.learning import Learner
from tetris.players.model import PlayerModel

REACH = 0.9  # Full pressure aims this many ranges from the middle: past the end, as evolution will widen it.
BLANKS_WEIGHT = 4.0  # Of a row's error, against the whole range of difficulty.
BLANKS_WAIVED = (0.9, 0.5)  # At full help, and at full hindrance. There, the game's length is at stake.
SURENESS_WEIGHT = 4.0  # In difficulty, at full help.
FADE = (0.35, 0.65)  # At full help, and at full hindrance. Help must come soon; a trap takes several pieces to close.
# Against a steady player, a long trap is worth laying, on the drops that they are likeliest to play.
STEADY_FADE, STEADY_BOLDNESS = 0.3, 4.0  # Each is added, at full hindrance.
FUTURES_UNHELPED = 0.5  # Of the futures, the share used when not helping, which is the harder task.


class Goal(NamedTuple):
    """What one deal's genes are judged by."""

    pressure: float
    care: float  # The weight of the blanks' distance from the target.
    thrift: float  # The weight of what a gene uses up of fair dealing.
    fades: tuple[float, float]  # Of a gene's second piece, and of each later one.
    boldness: float  # It multiplies the player model's weights.
    span: Floats  # The least and the most difficulty on offer, once the opening genes are rated.


@kernel
def _rate(outcomes: Floats, span: Floats, pressure: float, care: float, thrift: float, fitness: Floats) -> None:
    """The pressure names a place in the span of difficulty. A fit gene is near it, and near the target's blanks."""
    difficulty, errors, sureness, scarcity = outcomes[0], outcomes[1], outcomes[2], outcomes[3]
    if span[0] > span[1]:  # The opening genes show how easy and how hard this deal could be.
        for value in difficulty:
            span[0], span[1] = min(span[0], value), max(span[1], value + 1e-6)
    width = span[1] - span[0]
    wanted = span[0] + width * (0.5 + REACH * pressure)
    for i in range(len(fitness)):
        later = thrift * scarcity[i] + SURENESS_WEIGHT * min(pressure, 0.0) * sureness[i]
        fitness[i] = -(abs(difficulty[i] - wanted) + later) / max(width, 1.0) - care * errors[i]


class CyclicDealer:
    """`correct` and `reuse` can be turned off, to measure what each earns."""

    def __init__(
        self,
        budget: Budget,
        futures: int,
        length_in_bags: int = 0,
        controller: Any = None,
        learner: Any = None,
        correct: bool = True,
        reuse: bool = True,
    ) -> None:
        self.budget, self.futures, self.length_in_bags = budget, futures, length_in_bags
        self._controller, self._learner = controller or Controller(), learner or Learner()
        self._correct, self._reuse = correct, reuse

    def begin_game(self, view: View, model: PlayerModel) -> None:
        if view.rules.fairness == "bag" and self.length_in_bags:
            self.budget = replace(self.budget, length=self.length_in_bags)
        budget = self.budget
        self._fairness = FAIRNESS_LEVELS.index(view.rules.fairness)
        self._stream = Stream(view.seed)
        self.search = CyclicSearch(len(LETTERS), self._stream, budget)
        self.forecast = Forecast(view.rules.width, budget.genes, budget.length, self.futures, self._reuse)
        self._learner.begin_game(model)
        self._hindsight = Hindsight(model)
        self._update_model()
        self.pressure = 0.0

    def observe(self, lock: Lock) -> None:
        self._hindsight.observe(lock, self._model, self.search.generation)
        self._learner.observe(lock)
        self._update_model()

    def deal(self, view: View) -> str:
        # 1. The distance from the target sets the pressure.
        demand = self._controller.demand(view, self._model)
        self.pressure = demand.pressure
        goal = self._goal_for(demand, view.rules.width)
        # 2. The model plays the pieces already shown.
        futures = ceil(self.futures * max(-demand.pressure, FUTURES_UNHELPED))
        self.forecast.begin(view, self._model, futures, demand.blanks, goal.boldness, self._horizon(goal))
        # 3. The population slides by one piece, and evolves.
        best = self.search.step(partial(self._evaluate, view, goal), rising=demand.pressure > 0)
        # 4. The best gene gives the next piece.
        return LETTERS[best[0]]

    def report_model(self) -> PlayerModel:
        model = self._model
        return amend(model, waste=round(model.waste, 3), corrections=tuple(round(c, 3) for c in model.corrections))

    def report_gene(self) -> PlayedGene | None:
        return self._hindsight.gene

    def report_population(self) -> Population:
        genes = self.search.population
        return Population(
            self.search.generation, tuple(map(spell, genes)), tuple(round(-gene.fitness, 3) for gene in genes)
        )

    def _update_model(self) -> None:
        model, hindsight = self._learner.model, self._hindsight
        corrections = tuple(hindsight.corrections) if self._correct else model.corrections
        self._model: PlayerModel = amend(model, waste=hindsight.waste, corrections=corrections)

    def _goal_for(self, demand: Demand, width: int) -> Goal:
        pressure = demand.pressure
        helping, hindering = clamp(pressure, -1, 0), clamp(pressure)
        trust = self._hindsight.steadiness * hindering
        fade = FADE[0] + (FADE[1] - FADE[0]) * (1 + pressure) / 2 + STEADY_FADE * trust
        waived = BLANKS_WAIVED[0] * (helping * pressure) + BLANKS_WAIVED[1] * hindering
        care = BLANKS_WEIGHT * (1 - waived) * demand.care / width
        # Help is planned only two pieces deep. Beyond them, a weak player's board is anyone's guess.
        fades, thrift = (fade, fade * (1 + helping)), abs(pressure) * (self._fairness == NORMAL)
        return Goal(pressure, care, thrift, fades, 1 + STEADY_BOLDNESS * trust, np.array((np.inf, -np.inf)))

    def _horizon(self, goal: Goal) -> int:
        """How many of a gene's pieces count towards its fitness."""
        return self.budget.length if goal.care or goal.fades[1] else 2

    def _evaluate(self, view: View, goal: Goal, genes: list[Gene]) -> list[float]:
        rows, fitness = as_rows(genes), np.empty(len(genes))
        make_fair(rows, view.history, self._fairness, self._stream.getrandbits(62))
        write_back(rows, genes)
        _rate(self.forecast.outcomes(rows, *goal.fades), goal.span, goal.pressure, goal.care, goal.thrift, fitness)
        return fitness.tolist()
