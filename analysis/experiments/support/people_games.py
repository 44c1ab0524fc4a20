"""Games of survival by people-like bots, and the measures that the dealer is judged by."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from analysis.estimates import Estimate, GameLengths, mean_estimate
from analysis.experiments.support.findings import ExperimentOptions
from analysis.experiments.support.strangers import STRANGERS
from tetris.engine.rules import Rules
from tetris.game.batch import play_batch
from tetris.game.game import Game
from tetris.modes.performance import Performance
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

CAP, CAP_WITH_BAGS = 1000, 5000  # Pieces. Without steering, it takes longer to tell strong players apart.
PAR = Rules().par or 0
NEAR_PAR = 0.25


class Survived(NamedTuple):
    pieces: int
    topped_out: bool
    on_target: int = 0  # Pieces.
    midway: int = 0  # Pieces that left the stack between a quarter and three quarters of the well.
    breaches: int = 0
    performance: float = 0.0
    score: int = 0


def survive(dealer: str, bot: str, rules: dict[str, Any], seed: int) -> Survived:
    if dealer == "bag" and bot in BOTS:
        tally = play_batch(Rules(**rules), dealer, BOTS[bot], [seed], CAP_WITH_BAGS)[0]
        return Survived(int(tally["pieces"]), bool(tally["topped_out"]))
    game, player = Game(dealer, seed, **rules), STRANGERS.get(bot) or Bot(BOTS[bot])
    performance, midway = Performance(), 0
    while not game.over and game.pieces < CAP:
        lock = game.play(player.choose(game.view))
        performance.add(lock)
        midway += 1 / 4 <= lock.height / game.rules.height <= 3 / 4
    return Survived(game.pieces, game.over, game.pieces_on_target, midway, game.breaches, performance.level, game.score)


class Games:
    """One bot's games under one dealer."""

    def __init__(self, games: Sequence[Survived]) -> None:
        self.games = games
        self.lengths = GameLengths(self.values("pieces"), self.values("topped_out"))

    def values(self, measure: str) -> list[float]:
        return [getattr(game, measure) for game in self.games]

    def share_in_each(self, measure: str) -> list[float]:
        """A short game counts as much as a long one, so that failing a weak player cannot raise the mean."""
        return [getattr(game, measure) / game.pieces for game in self.games]

    @property
    def far_from_par(self) -> list[bool]:
        return [abs(game.pieces / PAR - 1) > NEAR_PAR for game in self.games]


def play_all(options: ExperimentOptions, dealer: str, bots: Iterable[str], **rules: Any) -> dict[str, Games]:
    played = options.run_cells(survive, {bot: (dealer, bot, rules) for bot in bots}, f"{dealer} {rules or ''}")
    return {bot: Games(games) for bot, games in played.items()}


def mean_over_bots(values: Iterable[Sequence[float]]) -> Estimate:
    """From a value for each bot and seed. The bots share their seeds, so a seed is the unit."""
    return mean_estimate(np.mean(list(values), axis=0))
