"""What each part of our search earns.

In a normal game the pressure makes up for a weak search, so the search is measured by its reach: how soon it can end
a strong player's game at full pressure, and how long it can carry a weak one at full help.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace as amend

from analysis.estimate_text import as_number
from analysis.estimates import mean_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, Goal
from analysis.experiments.support.strangers import BlindSpot
from tetris.cli.tables import TextTable, Value
from tetris.dealers.built_in.cyclic import FUTURES, cyclic
from tetris.dealers.cyclic import CyclicDealer
from tetris.game.game import Game, Seating
from tetris.players.bots import Bot
from tetris.players.learning import Learner
from tetris.players.model import PlayerModel
from tetris.players.specs import BOTS

CAP = 1000
GAIN = Goal("above 0", lambda gain: gain.low > 0)
NO_LOSS = Goal("not below 0", lambda gain: gain.high >= 0)
CYCLIC = cyclic().budget


class ReachTrial(NamedTuple):
    title: str
    bot: Any
    pressure: float
    share: float  # Of the games. Costly trials play fewer, and the one that judges the corrections plays more.


TRIALS = (
    ReachTrial("master, hindered", Bot(BOTS["master"]), 1, 0.4),
    ReachTrial("person-2, helped", Bot(BOTS["person-2"]), -1, 0.6),
    ReachTrial("blind to J and L, helped", BlindSpot(BOTS["person-4"], "JL"), -1, 2),
)


class Forgetful(Learner):
    """It learns everything but the named parts of the model."""

    def __init__(self, *unlearned: str) -> None:
        self._defaults = {name: getattr(PlayerModel(), name) for name in unlearned}

    @property
    def model(self) -> PlayerModel:
        return amend(super().model, **self._defaults)


class SearchVariant(NamedTuple):
    evolve: bool = True
    children: int = CYCLIC.children
    length: int = CYCLIC.length
    futures: int = FUTURES
    correct: bool = True
    unlearned: tuple[str, ...] = ()

    def dealer(self) -> CyclicDealer:
        budget = replace(CYCLIC, evolve=self.evolve, children=self.children, length=self.length)
        return CyclicDealer(budget, self.futures, learner=Forgetful(*self.unlearned), correct=self.correct)


DEFAULT = "the default"
VARIANTS = {
    DEFAULT: SearchVariant(),
    "as many random genes": SearchVariant(evolve=False),
    "twice as many random genes": SearchVariant(evolve=False, children=CYCLIC.genes - CYCLIC.opening // 2),
    "genes of one piece": SearchVariant(length=1),
    "one future": SearchVariant(futures=1),
    "no correction by the played windows": SearchVariant(correct=False),
    "no learning of hold": SearchVariant(unlearned=("hold",)),
    "no learning of skill, style or slips": SearchVariant(unlearned=("weights", "slip", "stray")),
}


def play(variant: SearchVariant, trial: ReachTrial, seed: int) -> tuple[int, float]:
    """The pieces played, and the placements simulated a deal."""
    dealer = variant.dealer()
    game = Game(dealer, seed, seating=Seating(band=(trial.pressure, trial.pressure)))
    while not game.over and game.pieces < CAP:
        game.play(trial.bot.choose(game.view))
    return game.pieces, dealer.forecast.placements / len(game.dealt)


def run(options: ExperimentOptions) -> Findings:
    pieces, placements = {}, {}
    for trial in TRIALS:
        cells = {name: (variant, trial) for name, variant in VARIANTS.items()}
        played = options.run_cells(play, cells, trial.title, max(round(options.games * trial.share), 2))
        for name, games in played.items():
            pieces[name, trial.title], placements[name, trial.title] = np.transpose(games)
    rows: list[dict[str, Value]] = [
        {
            "search": name,
            **{trial.title: as_number(mean_estimate(pieces[name, trial.title]).within(0, CAP)) for trial in TRIALS},
            "placements": placements[name, TRIALS[0].title].mean(),
        }
        for name in VARIANTS
    ]
    claims = [
        Claim(
            f"pieces of reach gained over {other} ({trial.title})",
            mean_estimate(trial.pressure * (pieces[other, trial.title] - pieces[DEFAULT, trial.title])),
            NO_LOSS if other.startswith("twice") else GAIN,
        )
        for other in list(VARIANTS)[1:]
        for trial in TRIALS
    ]
    return Findings(claims, [TextTable(f"Mean pieces, capped at {CAP:,}", rows)])
