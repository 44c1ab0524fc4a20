"""The cyclic dealer for plug-ins: subclass it to bring your own fitness, controller or player model."""

from functools import partial
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ga.genes import Gene
from tetris.dealers.built_in.cyclic import cyclic
from tetris.dealers.checks import checked_report
from tetris.dealers.cyclic import Goal
from tetris.dealers.forecast import Forecast, Outcomes
from tetris.dealers.interface import spell
from tetris.dealers.pressure import Controller, Demand
from tetris.dealers.search_log import LoggedCyclic
from tetris.engine.limits import clamp
from tetris.engine.view import FULL_BAND, Lock, View
from tetris.errors import PluginError
from tetris.players.learning import Learner
from tetris.players.model import PlayerModel

__all__ = ["Candidate", "Cyclic", "Demand"]


class Candidate(NamedTuple):
    """A gene, and what the player model expects of it. It is valid only during the call that it is given to."""

    pieces: str
    usual_fitness: float
    difficulty: float
    blanks_error: float
    forecast: Forecast

    def boards(self, after: int = 1) -> list[tuple[float, NDArray[np.uint8]]]:
        """A sample of the boards that its first few pieces may lead to, each after its chance. Top-outs are absent."""
        return self.forecast.boards_after(self.pieces[: max(after, 1)])


class Cyclic(LoggedCyclic):
    """The built-in cyclic dealer, until `fitness`, `demand` or `learn` is overridden."""

    further_parameters = staticmethod(cyclic)

    def __init__(self, **search: Any) -> None:
        usual = cyclic(**search)
        super().__init__(usual.budget, usual.futures, usual.length_in_bags, _OwnController(self), _OwnLearner(self))
        self.log = isinstance(usual, LoggedCyclic)
        self._usual_controller, self._usual_learner = Controller(), Learner()

    def fitness(self, gene: Candidate, view: View) -> float:
        """Higher is better, and 0 should be perfect."""
        return gene.usual_fitness

    def demand(self, view: View, model: PlayerModel) -> Demand:
        """What the next deal is asked to do."""
        return self._usual_controller.demand(view, model)

    def learn(self, lock: Lock, model: PlayerModel) -> PlayerModel:
        """The player model after this move, given the one before it."""
        self._usual_learner.observe(lock)
        return self._usual_learner.model

    def begin_game(self, view: View, model: PlayerModel) -> None:
        if not hasattr(self, "_usual_learner"):
            raise PluginError(f"{type(self).__name__} was not set up: call super().__init__(**search) in its __init__")
        super().begin_game(view, model)

    def _horizon(self, goal: Goal) -> int:
        """A plug-in may ask about any piece, and for the boards that follow the last."""
        return self.budget.length + 1

    def _evaluate(self, view: View, goal: Goal, genes: list[Gene]) -> list[float]:
        usual, outcomes = super()._evaluate(view, goal, genes), Outcomes(*self.forecast.last_outcomes)
        difficulty, errors = outcomes.difficulty.tolist(), outcomes.errors.tolist()
        candidates = map(partial(Candidate, forecast=self.forecast), map(spell, genes), usual, difficulty, errors)
        return [_checked_number(self, "fitness returned", self.fitness(gene, view)) for gene in candidates]


class _OwnController:
    """It checks the plug-in's demand, and keeps that within the mode's band."""

    def __init__(self, dealer: Cyclic) -> None:
        self._dealer = dealer

    def demand(self, view: View, model: PlayerModel) -> Demand:
        if not isinstance(demand := self._dealer.demand(view, model), Demand):
            raise PluginError(
                f"{type(self._dealer).__name__}.demand returned {demand!r}: return Demand(pressure, blanks, care)"
            )
        pressure, blanks, care = (_checked_number(self._dealer, "demand holds", value) for value in demand)
        allowed = clamp(pressure, *view.band)
        # Where a level or a balancer overrules the pressure, chasing the blanks must not undo that.
        return Demand(allowed, blanks, clamp(care) if allowed == clamp(pressure, *FULL_BAND) else 0.0)


class _OwnLearner:
    """It checks each model that the plug-in gives, before the kernels meet it."""

    def __init__(self, dealer: Cyclic) -> None:
        self._dealer = dealer

    def begin_game(self, model: PlayerModel) -> None:
        self._dealer._usual_learner.begin_game(model)
        self.model = self._dealer._usual_learner.model

    def observe(self, lock: Lock) -> None:
        if not (model := checked_report(self._dealer, self._dealer.learn(lock, self.model), PlayerModel)):
            raise PluginError(f"{type(self._dealer).__name__}.learn returned None: return a PlayerModel")
        self.model = model


def _checked_number(dealer: Cyclic, what: str, value: object) -> float:
    if not isinstance(value, Real) or not isfinite(value):
        raise PluginError(f"{type(dealer).__name__}.{what} {value!r}: make it a finite number")
    return float(value)
