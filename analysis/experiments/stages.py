"""Whether levels are fair to every style, and mean skill."""

from typing import Any

import numpy as np
import polars as pl
from msgspec.structs import replace
from scipy.stats import spearmanr

from analysis.bench import bench, summarise
from analysis.bench.summary import SETTLING_GAMES
from analysis.estimate_text import as_number, as_percent
from analysis.estimates import (
    difference,
    mean_estimate,
)
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from tetris.cli.tables import TextTable, Value
from tetris.engine.chance import draw
from tetris.engine.weights import Weights
from tetris.players.specs import BOTS, LADDER, STYLES, SkillChange

PLACING_GAMES = 5
SKILLS = np.linspace(0, 1, 21).round(2).tolist()

_MASTER = BOTS["master"]
# Each trick, and the same player without it.
TRICKS = {"tower": "no tower", "bad start": "master"}
_TRICKSTERS = {
    "no tower": replace(BOTS["tower"], weights=Weights()),
    "bad start": replace(_MASTER, noise=3, slip=0.3, change=SkillChange(30, _MASTER.noise, _MASTER.slip)),
}


def run(options: ExperimentOptions) -> Findings:
    shared: dict[str, Any] = {"mode": "stages", "jobs": options.jobs}
    games = options.games
    bots = {name: BOTS[name] for name in (*LADDER, *STYLES, "flawless")} | _TRICKSTERS
    runs = summarise(bench(["cyclic"], bots, games=SETTLING_GAMES + games, seed=options.seed, **shared))
    figures = {
        bot: (cell.win_share, cell.level) for (_, bot), cell in runs.cells.items() if cell.win_share and cell.level
    }
    wins = [won.value for won, _ in figures.values()]

    correlations = []
    for repeat in range(max(games // 20, 2)):
        placed = bench(["cyclic"], SKILLS, games=PLACING_GAMES, seed=draw(options.seed, repeat), **shared)
        levels = placed.filter(pl.col("game") == PLACING_GAMES)["next_level"]
        correlations.append(spearmanr(SKILLS, levels)[0])

    claims = [
        Claim("the lowest share of wins of any bot", min(wins), at_least(0.55)),
        Claim("the highest", max(wins), at_most(0.75)),
        Claim("rank correlation of level with skill after five games", mean_estimate(correlations), at_least(0.9)),
    ]
    for trick, honest in TRICKS.items():
        claims.append(
            Claim(f"levels gained by a {trick}", difference(figures[trick][1], figures[honest][1]), at_most(0))
        )
    rows: list[dict[str, Value]] = [
        {"bot": bot, "won": as_percent(won, 1), "mean level": as_number(level, 1)}
        for bot, (won, level) in figures.items()
    ]
    return Findings(claims, [TextTable(f"{games} stages a bot, after its first ten", rows)])
