"""`cyclic`, the default dealer."""

import numpy as np

from ga.cyclic import Budget, CyclicSearch
from ga.genes import Gene
from ga.window import SlidingWindow
from tetris.dealers.fairness import make_fair
from tetris.dealers.forecast import Forecast
from tetris.dealers.insight import Search, Window
from tetris.dealers.interface import SearchingDealer, spell
from tetris.dealers.pressure import Controller
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.rules import FAIRNESS_LEVELS
from tetris.engine.view import Lock, View
from tetris.players.learning import Learner
from tetris.players.model import PlayerModel

CYCLIC = Budget()
GREEDY = Budget(length=1, opening=7, generations=0, remembered=0, evolve=False)


class CyclicDealer(SearchingDealer):
    def __init__(self, view: View, model: PlayerModel, budget: Budget = CYCLIC) -> None:
        self._length = budget.length
        self._search = CyclicSearch(len(LETTERS), view.random, budget)
        self._played = SlidingWindow(budget.length)
        self._learner, self._controller, self._forecast = Learner(model), Controller(), Forecast(view)
        self._fairness = FAIRNESS_LEVELS.index(view.rules.fairness)
        self.pressure = 0.0

    @property
    def model(self) -> PlayerModel:
        return self._learner.model

    def observe(self, lock: Lock) -> None:
        self._learner.observe(lock)
        if evidence := self._played.slide(KIND[lock.move.piece], lock.change):
            self._search.remember(evidence)
            self.window = Window(spell(evidence.gene), self._search.generation, int(evidence.effect))

    def deal(self, view: View) -> str:
        model, history, length = self.model, view.history, self._length
        self.pressure = self._controller.pressure(view, model)
        self._forecast.begin(view, holds=view.rules.hold and model.hold > 0.4)
        aim: list[float] = []

        def evaluate(genes: list[Gene]) -> list[float]:
            run = bytearray().join(genes)
            make_fair(np.frombuffer(run, np.uint8), length, history, self._fairness, view.random.getrandbits(62))
            for i, gene in enumerate(genes):
                gene[:] = run[i * length : (i + 1) * length]
            costs, errors = self._forecast.outcomes(list(genes), view.target_blanks)
            if not aim:
                low, high = costs.min(), costs.max()
                aim.extend(((low + high) / 2 + 0.6 * self.pressure * (high - low), high - low + 1e-9))
            return list(-np.abs(costs - aim[0]) / aim[1] - 0.4 * errors / view.rules.width)

        return LETTERS[self._search.step(evaluate, rising=self.pressure > 0)[0]]

    def search(self) -> Search:
        genes = self._search.population
        return Search(
            self._search.generation,
            tuple(map(spell, genes)),
            tuple(round(-float(g.fitness), 3) for g in genes),
        )
