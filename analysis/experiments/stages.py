"""Whether a level settles soon, gives close finishes, and means skill."""

import numpy as np
from msgspec.structs import replace
from scipy.stats import spearmanr

from analysis.bench.grid import SETTLING_GAMES
from analysis.estimate_text import as_number
from analysis.estimates import Estimate, difference, mean_estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from analysis.experiments.support.stage_runs import NEAR, TRUE_ANSWERS, PlayedStage, mean_level, play_stages
from tetris.cli.tables import TextTable, Value
from tetris.engine.weights import Weights
from tetris.modes.placement import starting_rating
from tetris.players.specs import BOTS, LADDER, PEOPLE, STYLES, SkillChange, at_skill

GAMES, PLACING_GAMES, PLACING_REPEATS = 30, 5, 3
SKILLS = np.linspace(0, 1, 11).round(2).tolist()

_MASTER = BOTS["master"]
# Each trick, and the same player without it.
TRICKS = {"tower": "no tower", "bad start": "master"}
_TRICKSTERS = {
    "no tower": replace(BOTS["tower"], weights=Weights()),
    "bad start": replace(_MASTER, noise=3, slip=0.3, change=SkillChange(30, _MASTER.noise, _MASTER.slip)),
}


def run(options: ExperimentOptions) -> Findings:
    games, start = options.runs or GAMES, starting_rating("played")
    bots = {name: BOTS[name] for name in (*PEOPLE, *LADDER, *STYLES)} | _TRICKSTERS
    cells = {
        bot: (spec, starting_rating(TRUE_ANSWERS.get(bot, "played")), SETTLING_GAMES + games)
        for bot, spec in bots.items()
    }
    runs = {bot: cell[0] for bot, cell in options.run_cells(play_stages, cells, "Stages", 1).items()}
    settled = {bot: stages[SETTLING_GAMES:] for bot, stages in runs.items()}
    waits = {bot: games_to_settle(stages, mean_level(settled[bot])) for bot, stages in runs.items()}
    levels = {bot: _level(stages) for bot, stages in settled.items()}

    ladder = {skill: (at_skill(skill), start, PLACING_GAMES) for skill in SKILLS}
    placed = options.run_cells(play_stages, ladder, "Placing", PLACING_REPEATS).values()
    correlations = [
        spearmanr(SKILLS, [stages[-1].next_level for stages in one])[0] for one in zip(*placed, strict=True)
    ]

    claims = [
        Claim(f"games until within {NEAR} levels of settled, median", float(np.median([*waits.values()])), at_most(3)),
        Claim("the same, for the slowest bot", max(waits.values()), at_most(SETTLING_GAMES)),
    ]
    for group, members in {"people": list(PEOPLE), "other bots": [bot for bot in bots if bot not in PEOPLE]}.items():
        close = [finish_of(stage) == "close" for bot in members for stage in settled[bot]]
        claims.append(Claim(f"close finishes, for the {group}", share_estimate(sum(close), len(close)), at_least(0.5)))
    claims.append(
        Claim(
            "rank correlation of level with skill after five games, worst of three",
            float(min(correlations)),
            at_least(0.9),
        )
    )
    for trick, honest in TRICKS.items():
        claims.append(Claim(f"levels gained by a {trick}", difference(levels[trick], levels[honest]), at_most(0)))
    rows: list[dict[str, Value]] = [
        {
            "bot": bot,
            "mean level": as_number(levels[bot], 1),
            "games to settle": waits[bot],
            **{
                kind: f"{np.mean([finish_of(stage) == kind for stage in stages]):.0%}"
                for kind in ("close", "easy", "rout")
            },
        }
        for bot, stages in settled.items()
    ]
    title = f"{games} stages a bot, after its first {SETTLING_GAMES}. All but the people start at level {start.level}"
    return Findings(claims, [TextTable(title, rows)])


def games_to_settle(stages: list[PlayedStage], level: float) -> int:
    """Until it first comes near. A level goes on wandering, so it need not stay there."""
    return next((games for games, stage in enumerate(stages) if abs(stage.level - level) <= NEAR), len(stages))


def finish_of(stage: PlayedStage) -> str:
    """A stage is close if, in its second half, it was lost or the stack filled half of the well."""
    if stage.won:
        return "close" if stage.late_peak >= 0.5 else "easy"
    return "close" if stage.way > 0.5 else "rout"


def _level(stages: list[PlayedStage]) -> Estimate:
    """One game's level follows from the last, so the interval is from the means of four stretches."""
    stretches = np.array_split([stage.level for stage in stages], min(4, len(stages)))
    return mean_estimate([stretch.mean() for stretch in stretches])
