"""Whether a new player wins their first stage, and a strong one soon has their level."""

import numpy as np

from analysis.bench.grid import SETTLING_GAMES
from analysis.estimate_text import as_percent
from analysis.estimates import Estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from analysis.experiments.support.stage_runs import NEAR, TRUE_ANSWERS, PlayedStage, mean_level, play_stages
from tetris.cli.tables import TextTable, Value
from tetris.engine.chance import draw
from tetris.modes.levels import PLACEMENT_GAMES, Rating
from tetris.modes.placement import starting_rating
from tetris.players.specs import PEOPLE, BotSpec

FIRST_STAGES = (
    60  # For each bot. Those of the new players are short and the most at risk, so they get three times as many.
)


def run(options: ExperimentOptions) -> Findings:
    games = options.runs or FIRST_STAGES
    new, played, strong = (
        {bot: (PEOPLE[bot], starting_rating(answer)) for bot, true in TRUE_ANSWERS.items() if true == answer}
        for answer in ("new", "played", "strong")
    )

    def play(bots: dict[str, tuple[BotSpec, Rating]], stages: int, runs: int) -> dict[str, list[list[PlayedStage]]]:
        return options.run_cells(play_stages, {bot: (*start, stages) for bot, start in bots.items()}, "Stages", runs)

    starts = play(new, 1, 3 * games) | play(played, 1, games) | play(strong, PLACEMENT_GAMES, games)
    unasked = play({bot: (PEOPLE[bot], Rating()) for bot in new}, 1, max(games // 3, 1))
    # Where a bot settles is found on other seeds, so that a lucky start cannot move its own target.
    cells = {bot: (*start, SETTLING_GAMES + games) for bot, start in strong.items()}
    long_runs = options._replace(seed=draw(options.seed, -1)).run_cells(play_stages, cells, "Settling", 1)
    settled = {bot: mean_level(runs[0][SETTLING_GAMES:]) for bot, runs in long_runs.items()}

    wins = {bot: _first_wins(runs) for bot, runs in starts.items()}
    first_rows: list[dict[str, Value]] = [
        {
            "bot": bot,
            "answer": TRUE_ANSWERS[bot],
            "level": runs[0][0].level,
            "stages": len(runs),
            "won": as_percent(wins[bot]),
            f"won at level {Rating().level}, unasked": as_percent(_first_wins(unasked[bot])) if bot in new else None,
        }
        for bot, runs in starts.items()
    ]
    placed = {bot: np.array([stages[-1].next_level for stages in starts[bot]]) for bot in strong}
    errors = {bot: abs(levels - settled[bot]) for bot, levels in placed.items()}
    placed_rows: list[dict[str, Value]] = [
        {
            "bot": bot,
            "settles at": round(settled[bot], 1),
            "median level": float(np.median(levels)),
            "10th to 90th percentile": "{:.0f} to {:.0f}".format(*np.percentile(levels, [10, 90])),
            f"within {NEAR} levels": as_percent(share_estimate(int((errors[bot] <= NEAR).sum()), games)),
        }
        for bot, levels in placed.items()
    ]
    every_error = np.concatenate(list(errors.values()))
    claims = [
        Claim("the lowest share of first stages won", min(wins.values(), key=lambda won: won.value), at_least(0.85)),
        Claim(
            "levels from where it settles after placement, on average, for the worst strong bot",
            max(float(error.mean()) for error in errors.values()),
            at_most(NEAR),
        ),
        Claim(
            f"strong bots' placements within {NEAR} levels",
            share_estimate(int((every_error <= NEAR).sum()), len(every_error)),
        ),
    ]
    placed_title = f"The strong, after {PLACEMENT_GAMES} stages"
    return Findings(claims, [TextTable("First stages", first_rows), TextTable(placed_title, placed_rows)])


def _first_wins(runs: list[list[PlayedStage]]) -> Estimate:
    return share_estimate(sum(stages[0].won for stages in runs), len(runs))
