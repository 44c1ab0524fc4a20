"""The tuning experiment's design, and its runs."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from analysis.parallel import run_all
from analysis.tuning.content import RulesAndDealer
from analysis.tuning.space import UnrestrictedSpace, WeightSpace
from analysis.tuning.tuner import Tuner, Validation
from ga.budgeted import OPTIMISERS, Generation
from tetris.engine.chance import draw
from tetris.engine.rules import Rules
from tetris.players.specs import BOTS

LONG_SEARCH = 4  # Times the budget.


class TuningCase(NamedTuple):
    bot: str
    content: str

    def __str__(self) -> str:
        return f"{self.bot}, {self.content}"


class TuningGrid(NamedTuple):
    budgets: Mapping[str, int]  # In pieces, by bot.
    contents: Mapping[str, Rules]  # The first is the plain one.

    @property
    def cases(self) -> list[TuningCase]:
        return [TuningCase(*names) for names in product(self.budgets, self.contents)]

    def plain(self, case: TuningCase) -> TuningCase:
        return TuningCase(case.bot, next(iter(self.contents)))


FULL_GRID = TuningGrid(
    # On the plain board, a game of Dellacherie's takes as many pieces as five of the four-line player's.
    {"dellacherie": 2_000_000, "low-stacker": 400_000, "four-line": 400_000},
    {"plain 10x8": Rules(10, 8), "narrow 4x8": Rules(4, 8), "garbage 14x10": Rules(14, 10, garbage=16)},
)


class TuningRun(NamedTuple):
    history: list[Generation]
    validation: Validation


TuningRuns = dict[tuple[TuningCase, str], list[TuningRun]]  # By case and method.


def tune_all(grid: TuningGrid, runs: int, seed: int, jobs: int) -> TuningRuns:
    cells = list(product(grid.cases, OPTIMISERS))
    tasks = [
        (WeightSpace(BOTS[case.bot]), grid.contents[case.content], method, grid.budgets[case.bot], draw(seed, n))
        for n, ((case, method), _) in enumerate(product(cells, range(runs)))
    ]
    done = iter(run_all(_tune, tasks, jobs, "Tuning"))
    return {cell: [next(done) for _ in range(runs)] for cell in cells}


def search_without_limits(grid: TuningGrid, case: TuningCase, seed: int, jobs: int) -> list[Validation]:
    """A longer search by each method, over all weights of any sign and size."""
    space, budget = UnrestrictedSpace(BOTS[case.bot]), LONG_SEARCH * grid.budgets[case.bot]
    tasks = [
        (space, grid.contents[case.content], method, budget, draw(seed, -n)) for n, method in enumerate(OPTIMISERS, 2)
    ]
    return [run.validation for run in run_all(_tune, tasks, jobs, f"Searching on: {case}")]


def _tune(space: WeightSpace, rules: Rules, method: str, budget: int, seed: int) -> TuningRun:
    tuner = Tuner(space, RulesAndDealer(rules), method, budget, seed, jobs=1)
    return TuningRun(list(tuner.search()), tuner.validate())
