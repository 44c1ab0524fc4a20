"""The cyclic search as published, and ours against its rivals."""

from typing import Any

import polars as pl

from analysis.bench import bench, summarise
from analysis.bench.play import KINDS_DEALT
from analysis.bench.summary import BenchSummary
from analysis.estimate_text import as_number, as_percent
from analysis.experiments.support.cyclic_figure import draw_games
from analysis.experiments.support.cyclic_paper import paper_findings
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.dealers.built_in.cyclic import cyclic
from tetris.engine.rules import Rules
from tetris.players.specs import LADDER, STYLES

HAS_FIGURE = True
RIVALS = ("clock", "greedy", "bastet", "csa", "uadc", "bag", "uniform")
PAR = Rules().par or 0


def placements_a_deal(game: Any) -> float:
    return float(game.dealer.forecast.placements / len(game.dealt))


def run(options: ExperimentOptions) -> Findings:
    if options.figure:
        draw_games(options.figure, options.seed)
    paper = paper_findings(options)
    shared: dict[str, Any] = {"games": options.games, "seed": options.seed, "jobs": options.jobs, "timings": True}
    ours = bench(["cyclic"], [*LADDER, *STYLES], measures={"placements": placements_a_deal}, **shared)
    on_ladder = ours.filter(pl.col("bot").is_in(list(LADDER)))
    theirs = bench(RIVALS, list(LADDER), **shared)
    in_bags = bench(["bag"], ["four-line"], **shared)
    everyone, ladder, rivals = summarise(ours), summarise(on_ladder), summarise(theirs)

    gap, greedy_gap = ladder.dealers["cyclic"].skill_gap, rivals.dealers["greedy"].skill_gap
    furthest = max(abs(cell.median_pieces.value / PAR - 1) for cell in everyone.cells.values())
    carried = (
        ladder.cells["cyclic", "beginner"].median_pieces.value / rivals.cells["bag", "beginner"].median_pieces.value
    )
    fair = pl.concat([ours.drop("placements"), theirs.filter(pl.col("dealer") == "greedy")])
    unfair = float(fair["breaches"].sum())
    kinds = on_ladder.group_by("bot").agg(pl.col(KINDS_DEALT).sum()).drop("bot").to_numpy()
    shares = kinds / kinds.sum(axis=1, keepdims=True)
    four_lines = everyone.cells["cyclic", "four-line"].four_line_rate.value
    bag_four_lines = max(summarise(in_bags).cells["bag", "four-line"].four_line_rate.value, 1e-9)
    budget = cyclic().budget
    without_reuse = budget.genes * budget.length + Rules().preview
    excess = (gap.value - 1) / max(greedy_gap.value - 1, 1e-9)
    mean_ms, p99_ms, placements = (_mean_by_deal(ours, name) for name in ("deal_mean_ms", "deal_p99_ms", "placements"))
    claims = [
        Claim("cyclic's skill gap on the ladder", gap, at_most(1.3)),
        Claim("its skill gap with the other styles", everyone.dealers["cyclic"].skill_gap, at_most(1.6)),
        Claim("the furthest median from par, as a share of par", furthest, at_most(0.25)),
        Claim("on target, over the ladder", ladder.dealers["cyclic"].on_target, at_least(0.72)),
        Claim("the gap's excess over 1, as a share of greedy's", excess, at_most(0.5)),
        Claim("the beginner's game, in multiples of that under bag", carried, at_least(2.5)),
        Claim(f"unfair pieces in {fair['pieces'].sum():,} from cyclic and greedy", unfair, at_most(0)),
        Claim("the rarest kind's share for any ladder bot", shares.min(), at_least(0.09)),
        Claim("the commonest kind's share for any ladder bot", shares.max(), at_most(0.20)),
        Claim("four-line clears a piece, as a share of those under bag", four_lines / bag_four_lines, at_least(0.7)),
        Claim("milliseconds a deal, on average", mean_ms, at_most(0.5)),
        Claim("milliseconds a deal, a game's 99th percentile on average", p99_ms, at_most(2)),
        Claim("placements simulated, as a share of those without reuse", placements / without_reuse, at_most(0.5)),
    ]
    tables = [_ladder_table({"cyclic": ladder} | dict.fromkeys(RIVALS, rivals)), _bots_table(everyone, ours)]
    return Findings(paper.claims + claims, paper.tables + tables)


def _mean_by_deal(rows: pl.DataFrame, column: str) -> float:
    return float((rows[column] * rows["pieces"]).sum()) / float(rows["pieces"].sum())


def _ladder_table(summaries: dict[str, BenchSummary]) -> TextTable:
    rows: list[dict[str, Value]] = [
        {
            "dealer": name,
            **{bot: TableCell(as_number(summary.cells[name, bot].median_pieces).text) for bot in LADDER},
            "skill gap": as_number(summary.dealers[name].skill_gap, 2),
            "on target": as_percent(summary.dealers[name].on_target),
            "unfair": as_percent(summary.dealers[name].breach_rate, 1),
        }
        for name, summary in summaries.items()
    ]
    return TextTable(f"Median pieces on the ladder (par is {PAR})", rows)


def _bots_table(summary: BenchSummary, games: pl.DataFrame) -> TextTable:
    rows: list[dict[str, Value]] = [
        {
            "bot": bot,
            "median pieces": as_number(cell.median_pieces),
            "on target": as_percent(cell.on_target),
            "ms a deal": _mean_by_deal(games.filter(bot=bot), "deal_mean_ms"),
        }
        for (_, bot), cell in summary.cells.items()
    ]
    return TextTable("Every bot under cyclic", rows)
