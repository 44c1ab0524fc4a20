"""A benchmark's table, with a row for each game. docs/benchmarking.md lists the same columns."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl
from msgspec.structs import asdict

from analysis.bench.ledger import ROWS_AT_ONCE, Ledger, slices
from analysis.bench.plan import Plan
from analysis.bench.play import KINDS_DEALT
from analysis.export.columns import FLAG, REAL, RULES, TEXT, WHOLE
from analysis.tables import Column, read_table, schema
from tetris import __version__
from tetris.errors import FileError, OptionError

RESULTS = (
    Column("dealer", TEXT, "", "The dealer's name"),
    Column("bot", TEXT, "", "The bot's name"),
    Column("game", WHOLE, "", "From 1. Games with the same number share their seed"),
    Column("seed", WHOLE, "", "The game's own seed"),
    Column("pieces", WHOLE, "pieces", "Played"),
    Column("topped_out", FLAG, "", "If false, the game was stopped, and `pieces` is censored"),
    Column("lines", WHOLE, "lines", "Cleared"),
    Column("blanks", WHOLE, "cells", "At the end"),
    Column("on_target", REAL, "0 to 1", "The share of pieces that left the blanks within one row of the target"),
    Column("four_line_clears", WHOLE, "", "How many"),
    Column("breaches", WHOLE, "pieces", "Dealt against normal fairness, whichever level was asked for"),
    *(Column(name, WHOLE, "pieces", "Dealt of this kind, the last preview included") for name in KINDS_DEALT),
    Column("level", WHOLE, "", "In stages, the level played"),
    Column("won", FLAG, "", "In stages"),
    Column("next_level", WHOLE, "", "In stages, the level that the result gave"),
)
OPTIONS = (
    Column("mode", TEXT, "", "`--mode`"),
    Column("max_pieces", WHOLE, "pieces", "`--max-pieces`"),
    *RULES,
    Column("version", TEXT, "", "Of Adaptive Tetris"),
)
TIMINGS = (
    Column("deal_mean_ms", REAL, "ms", "Only with `--timings`. Empty for a game played wholly in compiled code"),
    Column("deal_p99_ms", REAL, "ms", "Likewise: the time that 99 % of the game's deals beat"),
)


def results_schema(plan: Plan, timings: bool) -> pl.Schema:
    for name in plan.measures:
        if name in (*schema((*RESULTS, *TIMINGS, *OPTIONS)), "played", "carry"):
            raise OptionError(f"the measure {name!r} has the name of a column: choose another")
    measures = (Column(name, REAL, "", "") for name in plan.measures)
    return schema((*RESULTS, *(TIMINGS if timings else ()), *measures, *OPTIONS))


def result_frames(plan: Plan, ledger: Ledger, columns: pl.Schema) -> Iterator[pl.DataFrame]:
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


def read_results(path: Path) -> pl.DataFrame:
    rows = read_table(path, schema((*RESULTS, *OPTIONS)))
    needed = rows.drop("level", "won", "next_level")
    if rows.is_empty() or any(needed.null_count().row(0)) or (rows["pieces"] < 1).any():
        raise FileError(f"{path} lacks some results: write it again with `tetris bench -o`")
    return rows


def options_of(rows: pl.DataFrame) -> dict[str, Any]:
    """`Plan.options()` and the version, as far as a table of results tells them."""
    options = rows.select(column.name for column in OPTIONS).unique()
    if len(options) != 1:
        raise OptionError("these results come from different options or versions: take them one run at a time")
    names = {f"{name}s": rows[name].unique(maintain_order=True).to_list() for name in ("dealer", "bot")}
    first_seed = rows["seed"][rows["game"].arg_min() or 0]
    return {**names, "games": rows["game"].max(), "seed": first_seed, **options.row(0, named=True)}
