"""Whether stages give every style two wins in three, and a level that means skill."""

from typing import Any

import numpy as np
import polars as pl
from msgspec.structs import replace
from scipy.stats import spearmanr

from analysis.bench import bench, summarise
from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.intervals import mean_estimate
from tetris.engine.chance import draw
from tetris.engine.weights import Weights
from tetris.players.specs import BOTS, LADDER, STYLES, SkillChange

GAMES = 200
SETTLING_GAMES, PLACING_GAMES = 10, 5
SKILLS = np.linspace(0, 1, 21).round(2).tolist()

_MASTER = BOTS["master"]
# Each trick, and the same player without it.
TRICKS = {"tower": "no tower", "bad start": "master"}
_TRICKSTERS = {
    "no tower": replace(BOTS["tower"], weights=Weights()),
    "bad start": replace(_MASTER, noise=3, slip=0.3, change=SkillChange(30, _MASTER.noise, _MASTER.slip)),
}


def run(plan: Plan) -> Findings:
    options: dict[str, Any] = {"mode": "stages", "jobs": plan.jobs}
    games = plan.runs or GAMES
    bots = {name: BOTS[name] for name in (*LADDER, *STYLES, "flawless")} | _TRICKSTERS
    runs = summarise(bench(["cyclic"], bots, games=SETTLING_GAMES + games, seed=plan.seed, **options))
    figures = {
        bot: (cell.win_share, cell.level) for (_, bot), cell in runs.cells.items() if cell.win_share and cell.level
    }
    wins = [won.value for won, _ in figures.values()]

    correlations = []
    for repeat in range(max(games // 20, 2)):
        placed = bench(["cyclic"], SKILLS, games=PLACING_GAMES, seed=draw(plan.seed, repeat), **options)
        levels = placed.filter(pl.col("game") == PLACING_GAMES)["next_level"]
        correlations.append(spearmanr(SKILLS, levels)[0])
    ranked = mean_estimate(correlations)

    claims = [
        Claim("the lowest share of wins of any bot", min(wins), goal="≥ 0.55", goal_met=min(wins) >= 0.55),
        Claim("the highest", max(wins), goal="≤ 0.75", goal_met=max(wins) <= 0.75),
        Claim(
            "rank correlation of level with skill after five games",
            ranked.value,
            ranked.interval,
            goal="≥ 0.9",
            goal_met=ranked.value >= 0.9,
        ),
    ]
    for trick, honest in TRICKS.items():
        gain = figures[trick][1].value - figures[honest][1].value
        claims.append(Claim(f"levels gained by a {trick}", gain, goal="≤ 0", goal_met=gain <= 0))
    rows: list[list[str | float | None]] = [[bot, won.value, level.value] for bot, (won, level) in figures.items()]
    return Findings(claims, [Table(f"{games} stages a bot, after its first ten", ["bot", "won", "mean level"], rows)])
