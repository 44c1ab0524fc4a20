"""A benchmark from start to end, for Python and for the command."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from analysis.bench.contestants import Contestants
from analysis.bench.grid import ledger_grid
from analysis.bench.ledger import Ledger
from analysis.bench.plan import BenchCell, BenchDealer, BenchPlan
from analysis.bench.planning import new_plan
from analysis.bench.play import BenchTask, get_ready, play
from analysis.bench.results import RESULTS_FILE, result_frames, results_schema
from analysis.bench.schedule import BenchSchedule
from analysis.bench.summary import BenchSummary, summarise_grid
from analysis.bench.timing import BIN_MILLISECONDS, HALF_A_BIN, DealTimes
from analysis.estimates import Estimate, RunningMean, quantile_estimate
from analysis.tables import write_table
from tetris.engine.rules import whole_number
from tetris.storage.outputs import check_output

UNFINISHED = "unfinished-benchmarks"
_PROBE_PIECES = 2000


class DealTime(NamedTuple):
    mean_ms: Estimate
    p99_ms: Estimate


class FinishedBench(NamedTuple):
    summary: BenchSummary
    deal_times: dict[str, DealTime]  # By dealer.
    pieces: int  # Played in this sitting.
    seconds: float  # Apart from start-up.


class RunOptions(NamedTuple):
    """How the command runs a plan. None of it changes a result."""

    saves: Path
    save: bool
    fresh: bool
    jobs: int
    scheduler: str | None
    output: Path | None
    timings: bool


def bench(
    dealers: Contestants = (),
    bots: Contestants = (),
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    save_to: Path | str | None = None,
    timings: bool = False,
    **options: Any,
) -> pl.DataFrame:
    """Play every dealer with every bot on the same seeds, and return a row for each game.

    A dealer or bot is a name as on the command line, a class, or any callable that makes a fresh one; a bot may also
    be a `BotSpec` or a skill. Give a mapping to choose their labels. `options` are `mode`, `games`, `max_pieces`,
    `seed`, rules such as `width`, a match's `rival`, `script`, `balancing` and `goal`, and these two:

    vary      A sweep, such as {"target": [2, 4], "length": [3, 5, 7]}. Each setting becomes a column.
    measures  Functions of the finished `Game`, by name. Each becomes a column.
    """
    plan = new_plan(dealers, bots, **options)
    columns = results_schema(plan, timings)
    with tempfile.TemporaryDirectory() as folder, closing(Ledger(Path(folder, "rows"), plan)) as ledger:
        BenchSchedule(plan, ledger, Path(save_to) if save_to else None).play(
            whole_number("jobs", jobs, 1, 1024), scheduler
        )
        return pl.concat(result_frames(plan, ledger, columns))


def run_plan(plan: BenchPlan, how: RunOptions) -> FinishedBench:
    """Like `bench`, but it picks up an interrupted run, and never holds the rows."""
    if how.output:
        check_output(how.output, RESULTS_FILE)
    with _resumable(plan, how) as ledger:
        schedule = BenchSchedule(plan, ledger, how.saves if how.save else None)
        schedule.play(how.jobs, how.scheduler)
        if how.output:
            write_table(result_frames(plan, ledger, results_schema(plan, how.timings)), how.output, RESULTS_FILE)
        summary = summarise_grid(ledger_grid(plan, ledger))
    times, probed = {}, {}
    for dealer, counted in zip(plan.dealers, schedule.deal_times, strict=True):
        if not counted and dealer.name not in probed:
            probed[dealer.name] = _probe(plan, dealer)
        times[dealer.title] = _deal_time(counted or probed[dealer.name])
    return FinishedBench(summary, times, schedule.pieces, schedule.seconds)


@contextmanager
def _resumable(plan: BenchPlan, how: RunOptions) -> Iterator[Ledger]:
    path = how.saves / UNFINISHED / f"{plan.fingerprint()}{'-saved' * how.save}.rows"
    with closing(Ledger(path, plan, how.fresh)) as ledger:
        if ledger.played:
            print(f"Picking up: {ledger.played:,} of {ledger.total:,} games are played already.", file=sys.stderr)
        try:
            yield ledger
        except KeyboardInterrupt:
            sys.stderr.write(f"\n{ledger.played:,} of {ledger.total:,} games are kept: the same command goes on.")
            raise
        ledger.discard()


def _probe(plan: BenchPlan, dealer: BenchDealer) -> DealTimes:
    """Compiled games time no deals, so one short game is played the slow way."""
    alone = replace(plan.alone(BenchCell(dealer, plan.bots[-1])), max_pieces=min(plan.max_pieces, _PROBE_PIECES))
    get_ready(alone)
    return play(BenchTask(alone, range(1))).deal_times


def _deal_time(times: DealTimes) -> DealTime:
    binned = RunningMean()
    binned.add(BIN_MILLISECONDS, times.counts)
    rough = binned.estimate()
    mean = rough.mapped(lambda end: end * times.mean / rough.value)
    p99, low, high, _ = quantile_estimate(BIN_MILLISECONDS, times.counts, 0.99)
    return DealTime(mean.within(0), Estimate(p99, low / HALF_A_BIN, high * HALF_A_BIN).within(0))
