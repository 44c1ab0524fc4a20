"""A benchmark's table, with a row for each game. docs/benchmarking.md lists the same columns."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from operator import methodcaller
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from msgspec.structs import asdict

from analysis.bench.ledger import ROWS_AT_ONCE, Ledger, slices
from analysis.bench.plan import BenchPlan, game_seed
from analysis.bench.play import KINDS_DEALT
from analysis.export.columns import RULES
from analysis.table_reading import LINE, read_cells, typed
from analysis.tables import FLAG, REAL, TEXT, WHOLE, ColumnKind, TableColumn, schema, table_kind
from tetris import __version__
from tetris.errors import FileError, OptionError
from tetris.modes.setup import MODES

RESULTS_FILE = table_kind("a table from `tetris bench`", "dealer", "bot", "topped_out", "max_pieces")


def _column(name: str, kind: ColumnKind, unit: str = "", meaning: str = "") -> TableColumn:
    """Its values come by name, from the ledger's rows or from the plan."""
    return TableColumn(name, kind, unit, meaning, methodcaller("get", name))


RESULTS = (
    _column("dealer", TEXT, "", "The dealer's name"),
    _column("bot", TEXT, "", "The bot's name"),
    _column("game", WHOLE, "", "From 1. Games with the same number share their seed"),
    _column("seed", WHOLE, "", "The game's own seed"),
    _column("pieces", WHOLE, "pieces", "Played"),
    _column("topped_out", FLAG, "", "If false, the game was stopped, and `pieces` is censored"),
    _column("lines", WHOLE, "lines", "Cleared"),
    _column("blanks", WHOLE, "cells", "At the end"),
    _column("on_target", REAL, "0 to 1", "The share of pieces that left the blanks within one row of the target"),
    _column("four_line_clears", WHOLE, "", "How many"),
    _column("breaches", WHOLE, "pieces", "Dealt against normal fairness, whichever level was asked for"),
    *(_column(name, WHOLE, "pieces", "Dealt of this kind, the last preview included") for name in KINDS_DEALT),
    _column("level", WHOLE, "", "In stages, the level played"),
    _column("won", FLAG, "", "In stages"),
    _column("next_level", WHOLE, "", "In stages, the level that the result gave"),
)
OPTIONS = (
    _column("mode", TEXT, "", "`--mode`"),
    _column("max_pieces", WHOLE, "pieces", "`--max-pieces`"),
    *RULES,
    _column("version", TEXT, "", "Of Adaptive Tetris"),
)
TIMINGS = (
    _column("deal_mean_ms", REAL, "ms", "Only with `--timings`. Empty for a game played wholly in compiled code"),
    _column("deal_p99_ms", REAL, "ms", "Likewise: the time that 99 % of the game's deals beat"),
)


def results_schema(plan: BenchPlan, timings: bool) -> pl.Schema:
    for name in plan.measures:
        if name in (*schema((*RESULTS, *TIMINGS, *OPTIONS)), "played", "carry", "checksum"):
            raise OptionError(f"the measure {name!r} has the name of a column: choose another")
    measures = (_column(name, REAL) for name in plan.measures)
    return schema((*RESULTS, *(TIMINGS if timings else ()), *measures, *OPTIONS))


def result_frames(plan: BenchPlan, ledger: Ledger, columns: pl.Schema) -> Iterator[pl.DataFrame]:
    options = {"mode": plan.mode, "max_pieces": plan.max_pieces, **asdict(plan.rules), "version": __version__}
    for number, cell in enumerate(plan.cells):
        constants = options | dict(zip(("dealer", "bot"), cell.names, strict=True))
        for games in slices(plan.games, ROWS_AT_ONCE):
            rows = ledger.read(number, games)
            played = {name: rows[name].copy() for name in rows.dtype.names or () if name in columns}
            frame = pl.DataFrame(played, nan_to_null=True).with_row_index("game", games.start + 1)
            yield frame.select(
                (pl.col(name) if name in frame else pl.lit(constants.get(name))).cast(kind).alias(name)
                for name, kind in columns.items()
            )


class SavedResults(NamedTuple):
    rows: pl.DataFrame
    options: dict[str, Any]  # `BenchPlan.options()` without the seed, and the version.
    runs: dict[int, int]  # Each run's seed, and its games. Empty if the seeds cannot repeat these rows.
    seeds_rounded: bool
    repeats: int  # Rows that were there twice, and count once.


def read_results(path: Path) -> SavedResults:
    """One run or several joined, perhaps by way of a spreadsheet."""
    columns = schema((*RESULTS, *OPTIONS))
    cells = read_cells(path, columns.names(), "a table of results: give a saved game, or a file from `tetris bench -o`")
    found = typed(cells, columns, path).with_columns(seed_error=_rounding_errors(cells["seed"]))
    for name in columns:
        lacking = found.filter(pl.col(name).is_null() | (pl.col(name) < 1 if name in ("game", "pieces") else False))
        if name in ("level", "won", "next_level"):
            lacking = lacking.filter(pl.col("mode").is_in([name for name, mode in MODES.items() if mode.rated]))
        if len(lacking):
            raise FileError(f"{path}, line {lacking[LINE][0]}, has no {name}: mend that row, or remove it")
    rows = found.drop(LINE).unique(maintain_order=True)
    if rows.is_empty():
        raise FileError(f"{path} has no results: write it again with `tetris bench -o`")
    for name in schema(OPTIONS):
        if len(other := found.filter(pl.col(name) != pl.first(name))):
            raise FileError(
                f"{path} joins runs with different options, since line {other[LINE][0]} has {name} {other[name][0]!r} "
                f"and not {found[name][0]!r}: report them one at a time"
            )
    games = rows.select("game", "seed", "seed_error").unique(maintain_order=True)
    options: dict[str, Any] = {
        f"{name}s": rows[name].unique(maintain_order=True).to_list() for name in ("dealer", "bot")
    }
    options |= {"games": len(games), **rows.select(column.name for column in OPTIONS).row(0, named=True)}
    # Rounding can make two games' seeds alike, and their numbers keep them apart.
    rows = rows.with_columns(pl.col("seed") + pl.col("game") * (pl.col("seed_error") > 0))
    return SavedResults(rows, options, _runs(games), games["seed_error"].sum() > 0, len(found) - len(rows))


def _rounding_errors(seeds: pl.Series) -> pl.Series:
    """How far each may be from the true seed: 1.21464E+14 by 10^9."""
    decimals, power = seeds.str.extract_groups(r"^\d+[.,]?(\d*)[eE]\+?(\d+)$").struct.unnest()
    digits_lost = power.cast(pl.Float64) - decimals.str.len_chars()
    return (10**digits_lost * (digits_lost > 0)).fill_null(0)


def _runs(games: pl.DataFrame) -> dict[int, int]:
    written = defaultdict(list)
    for game, seed, error in games.iter_rows():
        written[game - 1].append((seed, error))

    def length(first: int) -> int:
        return next(n for n in count() if all(abs(game_seed(first, n) - seed) > error for seed, error in written[n]))

    runs = {seed: length(seed) for seed, error in written[0] if not error}
    return runs if sum(runs.values()) == len(games) else {}
