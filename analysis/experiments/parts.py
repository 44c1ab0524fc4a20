"""What each part of the cyclic dealer earns.

In a normal game the pressure makes up for a weak search, so the search is measured by its reach: how soon it can end
a strong player's game at full pressure, and how long it can carry a beginner at full help.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.intervals import Estimate, mean_estimate
from analysis.parallel import run_all
from ga.cyclic import Budget
from tetris.dealers.built_in.cyclic import cyclic
from tetris.dealers.cyclic import CyclicDealer
from tetris.engine.chance import draw
from tetris.game.game import Game, Seating
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

GAMES, CAP = 200, 1000
CYCLIC = cyclic().budget


class Trial(NamedTuple):
    title: str
    bot: str
    pressure: float
    share: float  # Of the games; the costly trials play fewer.


TRIALS = (
    Trial("master, hindered", "master", 1, 1),
    Trial("flawless, hindered", "flawless", 1, 0.25),
    Trial("beginner, helped", "beginner", -1, 0.5),
)


class Variant(NamedTuple):
    budget: Budget = CYCLIC
    learn: bool = True


def _sized(length: int, children: int, evolve: bool) -> Variant:
    """Random genes get no help from the last deal or from the played windows."""
    return Variant(replace(CYCLIC, length=length, children=children, evolve=evolve, remembered=int(evolve)))


_SIZES = ((5, 4), (5, 14), (5, 35), (3, 14), (7, 14))  # Gene length, and children a generation.
VARIANTS = {
    f"{'evolved' if evolve else 'random'}, {CYCLIC.opening + 2 * children} genes of {length}": _sized(
        length, children, evolve
    )
    for length, children in _SIZES
    for evolve in (True, False)
} | {"no played windows": Variant(replace(CYCLIC, remembered=0)), "no learning": Variant(learn=False)}
DEFAULT = next(name for name, variant in VARIANTS.items() if variant == Variant())


def play(variant: Variant, trial: Trial, seed: int) -> tuple[int, float]:
    """The pieces played, and the placements simulated a deal."""
    dealer, bot = CyclicDealer(variant.budget, learn=variant.learn), Bot(BOTS[trial.bot])
    game = Game(dealer, seed, seating=Seating(band=(trial.pressure, trial.pressure)))
    while not game.over and game.pieces < CAP:
        game.play(bot.choose(game.view))
    return game.pieces, dealer.forecast.placements / len(game.dealt)


def run(plan: Plan) -> Findings:
    results = {}
    for name, variant in VARIANTS.items():
        for trial in TRIALS:
            seeds = [draw(plan.seed, game) for game in range(max(round((plan.runs or GAMES) * trial.share), 2))]
            outcomes = run_all(play, [(variant, trial, seed) for seed in seeds], plan.jobs, f"{name}: {trial.title}")
            results[name, trial] = np.transpose(outcomes)

    def cell(found: Estimate) -> str:
        return f"{found.value:.0f} ± {found.high - found.value:.0f}"

    def sooner(claim: str, other: str, trial: Trial, tie_suffices: bool = False) -> Claim:
        gain = mean_estimate(trial.pressure * (results[other, trial][0] - results[DEFAULT, trial][0]))
        goal, met = ("not below 0", gain.high >= 0) if tie_suffices else ("above 0", gain.low > 0)
        return Claim(
            f"{claim}: pieces of reach gained ({trial.title})", gain.value, gain.interval, goal=goal, goal_met=met
        )

    rows: list[list[str | float | None]] = [
        [name, *(cell(mean_estimate(results[name, trial][0])) for trial in TRIALS), results[name, TRIALS[0]][1].mean()]
        for name in VARIANTS
    ]
    comparisons = (
        ("evolution, against as many random genes", DEFAULT.replace("evolved", "random"), False),
        ("evolution, against twice the random genes", "random, 83 genes of 5", True),
        ("the played windows", "no played windows", False),
        ("the learned model", "no learning", False),
    )
    claims = [sooner(claim, other, trial, tie) for claim, other, tie in comparisons for trial in TRIALS]
    title = f"Mean pieces, capped at {CAP:,}, with 95 % margins. The default is {DEFAULT}"
    return Findings(claims, [Table(title, ["search", *(trial.title for trial in TRIALS), "placements"], rows)])
