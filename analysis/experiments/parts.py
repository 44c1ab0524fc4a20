"""What each part of our search earns.

In a normal game the pressure makes up for a weak search, so the search is measured by its reach: how soon it can end
a strong player's game at full pressure, and how long it can carry a beginner at full help.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analysis.estimate_text import as_number
from analysis.estimates import (
    mean_estimate,
)
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, Goal
from ga.cyclic import Budget
from tetris.cli.tables import TextTable, Value
from tetris.dealers.built_in.cyclic import cyclic
from tetris.dealers.cyclic import CyclicDealer
from tetris.game.game import Game, Seating
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

CAP = 1000
GAIN = Goal("above 0", lambda gain: gain.low > 0)
NO_LOSS = Goal("not below 0", lambda gain: gain.high >= 0)
CYCLIC = cyclic().budget


class ReachTrial(NamedTuple):
    title: str
    bot: str
    pressure: float
    share: float  # Of the games; the costly trials play fewer.


TRIALS = (
    ReachTrial("master, hindered", "master", 1, 1),
    ReachTrial("flawless, hindered", "flawless", 1, 0.25),
    ReachTrial("beginner, helped", "beginner", -1, 0.5),
)


class SearchVariant(NamedTuple):
    budget: Budget = CYCLIC
    learn: bool = True


def _sized(length: int, children: int, evolve: bool) -> SearchVariant:
    """Random genes get no help from the last deal or from the played windows."""
    return SearchVariant(replace(CYCLIC, length=length, children=children, evolve=evolve, remembered=int(evolve)))


_SIZES = ((5, 4), (5, 14), (5, 35), (3, 14), (7, 14))  # Gene length, and children a generation.
VARIANTS = {
    f"{'evolved' if evolve else 'random'}, {CYCLIC.opening + 2 * children} genes of {length}": _sized(
        length, children, evolve
    )
    for length, children in _SIZES
    for evolve in (True, False)
} | {"no played windows": SearchVariant(replace(CYCLIC, remembered=0)), "no learning": SearchVariant(learn=False)}
DEFAULT = next(name for name, variant in VARIANTS.items() if variant == SearchVariant())


def play(variant: SearchVariant, trial: ReachTrial, seed: int) -> tuple[int, float]:
    """The pieces played, and the placements simulated a deal."""
    dealer, bot = CyclicDealer(variant.budget, learn=variant.learn), Bot(BOTS[trial.bot])
    game = Game(dealer, seed, seating=Seating(band=(trial.pressure, trial.pressure)))
    while not game.over and game.pieces < CAP:
        game.play(bot.choose(game.view))
    return game.pieces, dealer.forecast.placements / len(game.dealt)


def run(options: ExperimentOptions) -> Findings:
    pieces, placements = {}, {}
    for trial in TRIALS:
        cells = {name: (variant, trial) for name, variant in VARIANTS.items()}
        played = options.run_cells(play, cells, trial.title, max(round(options.games * trial.share), 2))
        for name, games in played.items():
            pieces[name, trial], placements[name, trial] = np.transpose(games)
    rows: list[dict[str, Value]] = [
        {
            "search": name,
            **{trial.title: as_number(mean_estimate(pieces[name, trial]).within(0, CAP)) for trial in TRIALS},
            "placements": placements[name, TRIALS[0]].mean(),
        }
        for name in VARIANTS
    ]
    comparisons = (
        ("evolution, against as many random genes", DEFAULT.replace("evolved", "random"), GAIN),
        ("evolution, against twice the random genes", "random, 83 genes of 5", NO_LOSS),
        ("the played windows", "no played windows", GAIN),
        ("the learned model", "no learning", GAIN),
    )
    claims = [
        Claim(
            f"{part}: pieces of reach gained ({trial.title})",
            mean_estimate(trial.pressure * (pieces[other, trial] - pieces[DEFAULT, trial])),
            goal,
        )
        for part, other, goal in comparisons
        for trial in TRIALS
    ]
    return Findings(claims, [TextTable(f"Mean pieces, capped at {CAP:,}. The default is {DEFAULT}", rows)])
