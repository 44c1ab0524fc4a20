"""The dealer, and matches, for bots that play as people do."""

from collections.abc import Mapping
from math import exp, log

import numpy as np
from scipy.stats import spearmanr

from analysis.estimate_text import as_number, as_percent
from analysis.estimates import Estimate, mean_estimate, skill_gap
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, Goal, at_least, at_most
from analysis.experiments.support.people_games import CAP, NEAR_PAR, PAR, Games, mean_over_bots, play_all
from analysis.experiments.support.people_matches import match_findings
from analysis.experiments.support.strangers import STRANGERS
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.players.specs import LADDER, PEOPLE

Cells = Mapping[str, Games]
ABOVE_ZERO = Goal("above 0", lambda gain: gain.low > 0)
LASTS_TO_PAR = 100  # Whoever lasts this long with bags should be carried to par.

# The bots that last under 120 pieces with bags, and their medians under version 0.1.0's `cyclic` with one preview and
# with three. Those were measured on the 200 games of seed 0.
UNDER_VERSION_0_1 = {
    "person-1": (98, 75),
    "person-2": (127, 92),
    "person-3": (291.5, 131.5),
    "person-4": (355, 200),
    "glancer-35": (79, 71),
    "glancer-50": (195.5, 114),
    "blind to J and L": (128, 91.5),
}


def run(options: ExperimentOptions) -> Findings:
    survival, matches = survival_findings(options), match_findings(options)
    return Findings(survival.claims + matches.claims, survival.tables + matches.tables)


def survival_findings(options: ExperimentOptions) -> Findings:
    everyone = [*PEOPLE, *STRANGERS, *LADDER]
    bag, cyclic = (play_all(options, dealer, everyone) for dealer in ("bag", "cyclic"))
    clock = play_all(options, "clock", PEOPLE)
    three = play_all(options, "cyclic", UNDER_VERSION_0_1, preview=3)
    fewer = options._replace(runs=max(options.games // 4, 2))  # Strong players' games reach the cap there.
    modern = play_all(fewer, "cyclic", [*PEOPLE, *LADDER], preview=5, fairness="bag")

    fair = [games for cells in (cyclic, clock, three, modern) for games in cells.values()]
    dealt, unfair = (sum(sum(games.values(measure)) for games in fair) for measure in ("pieces", "breaches"))
    claims = [
        *_help_claims(bag, cyclic, three),
        Claim("on target, over the people", _on_target(cyclic, PEOPLE), at_least(0.7)),
        Claim("on target, over the strangers", _on_target(cyclic, STRANGERS)),
        Claim("on target, over the ladder", _on_target(cyclic, LADDER), at_least(0.75)),
        Claim("skill gap on the ladder", _gap(cyclic, LADDER), at_most(1.15)),
        Claim("skill gap among the people", _gap(cyclic, PEOPLE)),
        Claim(f"unfair pieces in {dealt:,}", unfair, at_most(0)),
        Claim("five previews and bags: on target, over the people", _on_target(modern, PEOPLE)),
        Claim("five previews and bags: on target, over the ladder", _on_target(modern, LADDER)),
        Claim("five previews and bags: skill gap on the ladder", _gap(modern, LADDER)),
        *_clock_claims(cyclic, clock),
        *_performance_claims(bag, cyclic),
    ]
    tables = [
        _table(f"Under cyclic (par is {PAR}; games stop at {CAP:,})", cyclic, bag),
        _weakest_table(cyclic, three),
        _table("Under clock", clock),
        _table(f"Under cyclic, with five previews and bags ({fewer.games} games a bot)", modern),
    ]
    return Findings(claims, tables)


def _help_claims(bag: Cells, one: Cells, three: Cells) -> list[Claim]:
    claims = []
    for family, bots, goal in (("people", PEOPLE, at_least(1.4)), ("strangers", STRANGERS, None)):
        weak = [bot for bot in UNDER_VERSION_0_1 if bot in bots]
        for place, (previews, cells) in enumerate((("one preview", one), ("three previews", three))):
            ratios = [cells[bot].lengths.median().value / UNDER_VERSION_0_1[bot][place] for bot in weak]
            gain = exp(np.mean([log(ratio) for ratio in ratios]))
            claims.append(Claim(f"games of the weakest {family}, over those of version 0.1.0, {previews}", gain, goal))
    able = [bot for bot in (*PEOPLE, *STRANGERS) if bag[bot].lengths.median().value >= LASTS_TO_PAR]
    furthest = max(abs(one[bot].lengths.median().value / PAR - 1) for bot in able)
    about = f"the furthest median from par, of those who last {LASTS_TO_PAR} with bags (share of par)"
    return [*claims, Claim(about, furthest, at_most(NEAR_PAR))]


def _on_target(cells: Cells, bots: Mapping[str, object]) -> Estimate:
    return mean_over_bots(cells[bot].share_in_each("on_target") for bot in bots)


def _gap(cells: Cells, bots: Mapping[str, object]) -> Estimate:
    return skill_gap([cells[bot].lengths for bot in bots], np.eye(len(bots)))


def _clock_claims(cyclic: Cells, clock: Cells) -> list[Claim]:
    def gain(ours: list[list[float]], theirs: list[list[float]]) -> Estimate:
        return mean_over_bots(np.subtract(ours, theirs).tolist())

    near = ([[float(not far) for far in cells[bot].far_from_par] for bot in PEOPLE] for cells in (cyclic, clock))
    midway = ([cells[bot].share_in_each("midway") for bot in PEOPLE] for cells in (cyclic, clock))
    return [
        Claim("games within 25 % of par (cyclic less clock, share)", gain(*near), ABOVE_ZERO),
        Claim("pieces with the stack a quarter to three quarters up (the same)", gain(*midway), ABOVE_ZERO),
    ]


def _performance_claims(bag: Cells, cyclic: Cells) -> list[Claim]:
    """Pieces and score stand beside performance, as the simplest other ways to rank a game."""
    skills, claims = [bag[bot].lengths.median().value for bot in PEOPLE], []
    for measure, goal in (("performance", at_least(0.9)), ("pieces", None), ("score", None)):
        by_seed = np.transpose([cyclic[bot].values(measure) for bot in PEOPLE])
        correlation = mean_estimate([spearmanr(skills, one_game_each)[0] for one_game_each in by_seed])
        leads = np.subtract.outer(cyclic["master"].values(measure), cyclic["novice"].values(measure))
        claims += [
            Claim(f"rank correlation of one game's {measure} with length under bag", correlation, goal),
            Claim(f"pairings in which the master beats the novice by {measure}", float(np.mean(leads > 0)), goal),
        ]
    return claims


def _table(title: str, cells: Cells, bag: Cells | None = None) -> TextTable:
    rows: list[dict[str, Value]] = [
        {
            "bot": bot,
            **({"under bag": TableCell(as_number(bag[bot].lengths.median()).text)} if bag else {}),
            "median pieces": as_number(games.lengths.median()),
            "10th percentile": TableCell(as_number(games.lengths.quantile(0.1)).text),
            "near par": _percent(1 - np.mean(games.far_from_par)),
            "on target": _percent(np.mean(games.share_in_each("on_target"))),
            "midway": _percent(np.mean(games.share_in_each("midway"))),
            "performance": round(float(np.mean(games.values("performance"))), 1),
        }
        for bot, games in cells.items()
    ]
    return TextTable(title, rows)


def _percent(share: float | np.floating) -> TableCell:
    return TableCell(as_percent(Estimate(float(share), 0, 1)).text)


def _weakest_table(one: Cells, three: Cells) -> TextTable:
    rows: list[dict[str, Value]] = [
        {
            "bot": bot,
            "one preview": as_number(one[bot].lengths.median()),
            "one, in 0.1.0": round(before[0]),
            "three previews": as_number(three[bot].lengths.median()),
            "three, in 0.1.0": round(before[1]),
        }
        for bot, before in UNDER_VERSION_0_1.items()
    ]
    return TextTable("Median pieces of the weakest", rows)
