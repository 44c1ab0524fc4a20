"""A picture of the loop at work: one game each for a beginner and a master."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from analysis.experiments.support.figures import save_figure
from tetris.game.game import Game
from tetris.game.records import Locked
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

PIECES = 420
COLOURS = {"cyclic": "#0072b2", "bag": "#999999"}
HELP, HINDER = "#009e73", "#d55e00"


def _play(dealer: str, bot: str, seed: int) -> list[Locked]:
    game, player, locks = Game(dealer, seed), Bot(BOTS[bot]), []
    while not game.over and game.pieces < PIECES:
        locks.append(game.play(player.choose(game.view)))
    return locks


def draw_games(path: Path, seed: int) -> None:
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    panels = figure.subplots(2, 2, sharex=True, sharey="row", height_ratios=(3, 1))
    for (above, below), bot in zip(panels.T, ("beginner", "master"), strict=True):
        games = {dealer: _play(dealer, bot, seed) for dealer in reversed(COLOURS)}
        for dealer, locks in games.items():
            above.plot([lock.blanks for lock in locks], color=COLOURS[dealer], linewidth=1, label=dealer)
            if len(locks) < PIECES:
                above.plot(len(locks) - 1, locks[-1].blanks, "X", color=COLOURS[dealer])
        target, row = np.array([lock.target_blanks for lock in games["cyclic"]]), Game("bag").rules.width
        pieces, pressure = np.arange(len(target)), np.array([lock.pressure for lock in games["cyclic"]])
        above.fill_between(
            pieces, target - row, target + row, color="#e69f00", alpha=0.2, linewidth=0, label="on target"
        )
        above.set_title(f"The {bot} (X marks a top-out)")
        below.fill_between(pieces, np.maximum(pressure, 0), color=HINDER, linewidth=0)
        below.fill_between(pieces, np.minimum(pressure, 0), color=HELP, linewidth=0)
        below.set(xlabel="pieces", yticks=(-1, 0, 1), yticklabels=("help", "", "hinder"))
    panels[0, 0].set_ylabel("blanks")
    panels[0, 1].legend(loc="upper left", frameon=False)
    save_figure(figure, path)
