"""A benchmark's table, with a row for each game. docs/benchmarking.md lists the same columns."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from operator import methodcaller
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from analysis.bench.grid import varied_columns
from analysis.bench.ledger import ROWS_AT_ONCE, Ledger, slices
from analysis.bench.plan import BenchPlan, column_of, game_seed
from analysis.bench.play import KINDS_DEALT
from analysis.export.columns import RULES
from analysis.table_reading import LINE, read_cells, typed
from analysis.tables import FLAG, REAL, TEXT, WHOLE, ColumnKind, TableColumn, schema, table_kind
from tetris import __version__
from tetris.errors import FileError
from tetris.modes.setup import MATCH_MODES, MODES

RESULTS_FILE = table_kind("a table from `tetris bench`", "dealer", "bot", "topped_out", "max_pieces")


def _column(name: str, kind: ColumnKind, unit: str = "", meaning: str = "") -> TableColumn:
    """Its values come by name, from the ledger's rows or from the plan."""
    return TableColumn(name, kind, unit, meaning, methodcaller("get", name))


RESULTS = (
    _column("dealer", TEXT, "", "The dealer's name"),
    _column("bot", TEXT, "", "The bot's name"),
    _column("game", WHOLE, "", "From 1. Games with the same number share their seed"),
    _column("seed", WHOLE, "", "The game's own seed"),
    _column("pieces", WHOLE, "pieces", "How many were played"),
    _column("topped_out", FLAG, "", "If false, the game was stopped alive, and could have lasted longer"),
    _column("lines", WHOLE, "lines", "Cleared"),
    _column("blanks", WHOLE, "cells", "At the end"),
    _column("on_target", REAL, "0 to 1", "The share of pieces that left the blanks within one row of the target"),
    _column("four_line_clears", WHOLE, "", "Clears of four lines at once"),
    _column("breaches", WHOLE, "pieces", "Pieces that broke the `normal` fairness limits, whatever `--fairness` was"),
    *(_column(name, WHOLE, "pieces", "Dealt of this kind, counting the last preview") for name in KINDS_DEALT),
    _column("level", WHOLE, "", "In stages, the level played"),
    _column("won", FLAG, "", "In stages and matches. A draw is false"),
    _column("next_level", WHOLE, "", "In stages, the level that the result gave"),
)
PERFORMANCE = _column("performance", REAL, "1 to 30", "The level that the play was worth, under a steering dealer")
MATCH_RESULTS = (
    _column("margin", WHOLE, "", "The bot's lines in a race, or its rounds in versus, less those of its best rival"),
    _column("seconds", REAL, "s", "How long the match lasted, in game time"),
)
MATCH_TERMS = (
    _column("rival", TEXT, "", "`--rival`; several are joined by ` + `. Empty with a script"),
    _column("script", TEXT, "", "`--script`. Empty with a `--rival`"),
    _column("balancing", TEXT, "", "`--balancing`"),
    _column("goal", WHOLE, "", "`--lines` or `--rounds`"),
)
VARIED = _column("varied", TEXT, "", "Only in a sweep: the names of its settings, with spaces between them")
OPTIONS = (
    _column("mode", TEXT, "", "`--mode`"),
    _column("max_pieces", WHOLE, "pieces", "`--max-pieces`"),
    *RULES,
    _column("version", TEXT, "", "Of Adaptive Tetris"),
)
TIMINGS = (
    _column("deal_mean_ms", REAL, "ms", "Only with `--timings`. Empty for a game played wholly in compiled code"),
    _column("deal_p99_ms", REAL, "ms", "Only with `--timings`: 99 % of the game's deals took less"),
)
_ALL = (*RESULTS, PERFORMANCE, *MATCH_RESULTS, *TIMINGS, VARIED, *MATCH_TERMS, *OPTIONS)
RESERVED_COLUMNS = (*schema(_ALL), "played", "carry", "checksum", "distance", "near_par")
_KINDS = {bool: FLAG, int: WHOLE, float: REAL}


def results_schema(plan: BenchPlan, timings: bool) -> pl.Schema:
    """A sweep's settings come just after the dealer and the bot."""
    played = (*RESULTS[2:], PERFORMANCE, *MATCH_RESULTS * plan.is_match, *TIMINGS * timings)
    measures = (_column(name, REAL) for name in plan.measures)
    options = (*[VARIED] * bool(plan.vary), *MATCH_TERMS * plan.is_match, *OPTIONS)
    settings = (_column(column_of(name), _KINDS.get(type(values[0]), TEXT)) for name, values in plan.vary.items())
    return schema((*RESULTS[:2], *settings, *played, *measures, *options))


def result_frames(plan: BenchPlan, ledger: Ledger, columns: pl.Schema) -> Iterator[pl.DataFrame]:
    for number, (dealer, bot) in enumerate(plan.cells):
        constants = {**plan.options(dealer), **dealer.settings, "dealer": dealer.label, "bot": bot.seat.player}
        constants |= {"varied": " ".join(plan.vary), "version": __version__}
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
    found, fixed = _read_columns(path)
    rated = pl.col("mode").is_in([name for name, mode in MODES.items() if mode.rated])
    match = pl.col("mode").is_in(list(MATCH_MODES))
    needed = dict.fromkeys(schema((*RESULTS, *OPTIONS)), pl.lit(True)) | {"won": rated | match}
    needed |= dict.fromkeys(("level", "next_level"), rated)
    needed |= dict.fromkeys(("margin", "seconds", "balancing", "goal"), match)
    for name, where in needed.items():
        empty = pl.col(name).is_null() | (pl.col(name) < 1 if name in ("game", "pieces") else False)
        if len(lacking := found.filter(where, empty)):
            raise FileError(f"{path}, line {lacking[LINE][0]}, has no {name}: mend that row, or remove it")
    rows = found.drop(LINE).unique(maintain_order=True)
    if rows.is_empty():
        raise FileError(f"{path} has no results: write it again with `tetris bench -o`")
    for name in fixed:
        if len(other := found.filter(pl.col(name).ne_missing(pl.first(name)))):
            raise FileError(
                f"{path} joins runs with different options, since line {other[LINE][0]} has {name} {other[name][0]!r} "
                f"and not {found[name][0]!r}: report them one at a time"
            )
    games = rows.select("game", "seed", "seed_error").unique(maintain_order=True)
    options: dict[str, Any] = {
        f"{name}s": rows[name].unique(maintain_order=True).to_list() for name in ("dealer", "bot")
    }
    options |= {"games": len(games), **rows.select(schema((*MATCH_TERMS, *OPTIONS)).names()).row(0, named=True)}
    if settings := (rows["varied"][0] or "").split():
        values = (rows[column_of(name)].drop_nulls().unique(maintain_order=True).to_list() for name in settings)
        options["vary"] = dict(zip(settings, values, strict=True))
    # Rounding can make two games' seeds alike, and their numbers keep them apart.
    rows = rows.with_columns(pl.col("seed") + pl.col("game") * (pl.col("seed_error") > 0))
    return SavedResults(rows, options, _runs(games), games["seed_error"].sum() > 0, len(found) - len(rows))


def _read_columns(path: Path) -> tuple[pl.DataFrame, list[str]]:
    """The rows, and the columns that are the same throughout one run."""
    what = "a table of results: give a saved game, or a file from `tetris bench -o`"
    always, sometimes = schema((*RESULTS, *OPTIONS)), schema((PERFORMANCE, *MATCH_RESULTS, *MATCH_TERMS, VARIED))
    cells = read_cells(path, always.names(), what, optional=sometimes.names())
    found = typed(cells, pl.Schema(always | sometimes), path).with_columns(seed_error=_rounding_errors(cells["seed"]))
    varied = varied_columns(found) if found["varied"].n_unique() == 1 else []
    if parameters := [name for name in varied if name not in found]:
        cells = read_cells(path, [*always, *parameters], "a whole sweep: put that column back")
        found = found.with_columns(_parameter_values(cells, name, path) for name in parameters)
    return found, [name for name in schema((VARIED, *MATCH_TERMS, *OPTIONS)) if name not in varied]


def _parameter_values(cells: pl.DataFrame, name: str, path: Path) -> pl.Series:
    """The file does not say which type a dealer's parameter has, so its values must."""
    for kind in (WHOLE, REAL, FLAG):
        with suppress(FileError):  # `on_target` shows which decimal mark the file uses.
            return typed(cells, pl.Schema({"on_target": REAL, name: kind}), path)[name]
    return cells[name]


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
