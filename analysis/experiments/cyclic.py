"""The cyclic search: the paper's claims, then our dealer against its rivals and our own goals."""

from typing import Any

import polars as pl

from analysis.bench import bench, summarise
from analysis.bench.estimates import Figure
from analysis.bench.play import KINDS_DEALT
from analysis.bench.summary import Summary
from analysis.experiments.cyclic_figure import draw_games
from analysis.experiments.cyclic_paper import paper_findings
from analysis.experiments.findings import Claim, Findings, Plan, Table
from tetris.dealers.built_in.cyclic import cyclic
from tetris.engine.rules import Rules
from tetris.players.specs import LADDER, STYLES

GAMES = 200
RIVALS = ("greedy", "bastet", "csa", "uadc", "bag", "uniform")
PAR = Rules().par or 0


def placements_a_deal(game: Any) -> float:
    return float(game.dealer.forecast.placements / len(game.dealt))


def run(plan: Plan) -> Findings:
    if plan.figure:
        draw_games(plan.figure, plan.seed)
    games = plan.runs or GAMES
    paper = paper_findings(plan, games)
    options: dict[str, Any] = {"games": games, "seed": plan.seed, "jobs": plan.jobs, "timings": True}
    ours = bench(["cyclic"], [*LADDER, *STYLES], measures={"placements": placements_a_deal}, **options)
    on_ladder = ours.filter(pl.col("bot").is_in(list(LADDER)))
    theirs = bench(RIVALS, list(LADDER), **options)
    in_bags = bench(["bag"], ["four-line"], **options)
    everyone, ladder, rivals = summarise(ours), summarise(on_ladder), summarise(theirs)

    gap, greedy_gap = ladder.dealers["cyclic"].skill_gap, rivals.dealers["greedy"].skill_gap
    furthest = max(abs(cell.median_pieces.value / PAR - 1) for cell in everyone.cells.values())
    carried = (
        ladder.cells["cyclic", "beginner"].median_pieces.value / rivals.cells["bag", "beginner"].median_pieces.value
    )
    fair = pl.concat([ours.drop("placements"), theirs.filter(pl.col("dealer") == "greedy")])
    kinds = on_ladder.group_by("bot").agg(pl.col(KINDS_DEALT).sum()).drop("bot").to_numpy()
    shares = kinds / kinds.sum(axis=1, keepdims=True)
    four_lines = everyone.cells["cyclic", "four-line"].four_line_rate.value
    bag_four_lines = summarise(in_bags).cells["bag", "four-line"].four_line_rate.value
    budget = cyclic().budget
    without_reuse = budget.genes * budget.length + Rules().preview
    claims = [
        at_most("cyclic's skill gap on the ladder", gap, 1.3),
        at_most("its skill gap with the other styles", everyone.dealers["cyclic"].skill_gap, 1.6),
        at_most("the furthest median from par, as a share of par", furthest, 0.25),
        at_least("on target, over the ladder", ladder.dealers["cyclic"].on_target, 0.72),
        at_most(
            "the gap's excess over 1, as a share of greedy's", (gap.value - 1) / max(greedy_gap.value - 1, 1e-9), 0.5
        ),
        at_least("the beginner's game, in multiples of that under bag", carried, 2.5),
        at_most(f"unfair pieces in {fair['pieces'].sum():,} from cyclic and greedy", float(fair["breaches"].sum()), 0),
        at_least("the rarest kind's share for any ladder bot", float(shares.min()), 0.09),
        at_most("the commonest kind's share for any ladder bot", float(shares.max()), 0.20),
        at_least(
            "four-line clears a piece, as a share of those under bag", four_lines / max(bag_four_lines, 1e-9), 0.7
        ),
        at_most("milliseconds a deal, on average", _mean_by_deal(ours, "deal_mean_ms"), 0.5),
        at_most("milliseconds a deal, a game's 99th percentile on average", _mean_by_deal(ours, "deal_p99_ms"), 2),
        at_most(
            "placements simulated, as a share of those without reuse",
            _mean_by_deal(ours, "placements") / without_reuse,
            0.5,
        ),
    ]
    tables = [_ladder_table({"cyclic": ladder} | dict.fromkeys(RIVALS, rivals)), _bots_table(everyone, ours)]
    return Findings(paper.claims + claims, paper.tables + tables)


def at_most(claim: str, found: Figure | float, goal: float) -> Claim:
    value, interval = (found.value, found.interval) if isinstance(found, Figure) else (found, None)
    return Claim(claim, value, interval, goal=f"≤ {goal:g}", goal_met=value <= goal)


def at_least(claim: str, found: Figure | float, goal: float) -> Claim:
    value, interval = (found.value, found.interval) if isinstance(found, Figure) else (found, None)
    return Claim(claim, value, interval, goal=f"≥ {goal:g}", goal_met=value >= goal)


def _mean_by_deal(rows: pl.DataFrame, column: str) -> float:
    return float((rows[column] * rows["pieces"]).sum()) / float(rows["pieces"].sum())


def _capped(figure: Figure) -> str | float:
    return figure.value if figure.bound == "exact" else f"≥ {figure.value:,.0f}"


def _ladder_table(summaries: dict[str, Summary]) -> Table:
    rows: list[list[str | float | None]] = []
    for name, summary in summaries.items():
        medians = [_capped(summary.cells[name, bot].median_pieces) for bot in LADDER]
        dealer = summary.dealers[name]
        rows.append([name, *medians, _capped(dealer.skill_gap), dealer.on_target.value, dealer.breach_rate.value])
    return Table(
        f"Median pieces on the ladder (par is {PAR})", ["dealer", *LADDER, "skill gap", "on target", "unfair"], rows
    )


def _bots_table(summary: Summary, games: pl.DataFrame) -> Table:
    rows: list[list[str | float | None]] = [
        [bot, *cell.median_pieces[:3], cell.on_target.value, _mean_by_deal(games.filter(bot=bot), "deal_mean_ms")]
        for (_, bot), cell in summary.cells.items()
    ]
    return Table("Every bot under cyclic", ["bot", "median pieces", "from", "to", "on target", "ms a deal"], rows)
