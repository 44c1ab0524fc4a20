"""A benchmark's rows as a grid of dealers, bots and games, whether they lie in a ledger or in a data frame."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from analysis.bench.ledger import ROWS_AT_ONCE, Ledger, slices
from analysis.bench.plan import BenchPlan, Settings, column_of, title_of
from analysis.bench.play import KINDS_DEALT, Rows
from analysis.estimates import Values
from tetris.engine.rules import Rules
from tetris.errors import OptionError

SETTLING_GAMES = 10  # In stages, the games that a level is given to find its place.
STRETCHES = 4
NEAR_PAR = 0.75, 1.25  # Shares of par.


class RowGrid(NamedTuple):
    """Rows that can be read a few at a time, more than once."""

    dealers: Sequence[str]  # In a sweep, each is here once for every combination of its settings.
    bots: Sequence[str]
    games: int
    is_run: bool
    read: Callable[[int, range], Rows]  # Cells are numbered bot by bot within each dealer.
    settling: int = SETTLING_GAMES  # How many of the first games are settling ones: more, where runs are joined.
    is_match: bool = False
    varied: Sequence[str] = ()  # The columns of a sweep's settings.
    settings: Sequence[Settings] = ()  # Beside `dealers`.
    pars: Sequence[int | None] = ()  # Likewise.

    def near_par(self, dealer: int) -> tuple[float, float] | None:
        """The lengths between which a game counts as near par."""
        par = self.pars[dealer] if self.pars and not (self.is_run or self.is_match) else None
        return (NEAR_PAR[0] * par, NEAR_PAR[1] * par) if par else None

    def measure(self, rows: Rows, name: str) -> Values:
        """A column as reals, or one of two that follow from columns. Where a dealer has no such measure, it is NaN."""
        if name == "near_par":
            ends = np.array([self.near_par(dealer) or (np.nan, np.nan) for dealer in range(len(rows))])
            shortest, longest = ends.T[:, :, None, None]
            near = rows["topped_out"] & (shortest <= rows["pieces"]) & (rows["pieces"] <= longest)
            return np.where(np.isnan(shortest), np.nan, near)
        return np.abs(rows["margin"].astype(float)) if name == "distance" else rows[name].astype(float)

    def settings_of(self, dealer: int) -> dict[str, object]:
        return dict(self.settings[dealer]) if self.settings else {}

    def title(self, dealer: int) -> str:
        return title_of(self.dealers[dealer], self.settings_of(dealer))

    @property
    def swept_measures(self) -> tuple[str, ...]:
        if self.is_match:
            return "won", "margin", "distance", "seconds"
        if self.is_run:
            return "level", "won", "on_target", "performance"
        return "pieces", "lines", "topped_out", "on_target", "near_par", "performance"

    def rows_of(self, games: range) -> Rows:
        """An array indexed by dealer, bot and game."""
        shape = len(self.dealers), len(self.bots)
        return np.stack([self.read(cell, games) for cell in range(shape[0] * shape[1])]).reshape(*shape, -1)

    def chunks(self) -> Iterator[tuple[range, Rows]]:
        for games in slices(self.games, max(ROWS_AT_ONCE // (len(self.dealers) * len(self.bots)), 100)):
            yield games, self.rows_of(games)

    def stretches(self) -> list[range]:
        """The games after the settling ones, in a few runs so long that they hardly depend on each other."""
        settled = max(self.games - self.settling, 0)
        edges = [self.settling - (-part * settled // STRETCHES) for part in range(STRETCHES + 1)]
        return [range(*ends) for ends in pairwise(edges) if ends[0] < ends[1]]


def ledger_grid(plan: BenchPlan, ledger: Ledger) -> RowGrid:
    return RowGrid(
        [dealer.label for dealer in plan.dealers],
        [bot.seat.player for bot in plan.bots],
        plan.games,
        plan.is_run,
        ledger.read,
        is_match=plan.is_match,
        varied=list(map(column_of, plan.vary)),
        settings=[dealer.settings for dealer in plan.dealers],
        pars=[dealer.rules.par for dealer in plan.dealers],
    )


def varied_columns(rows: pl.DataFrame) -> list[str]:
    return list(map(column_of, (rows["varied"][0] or "").split())) if "varied" in rows and len(rows) else []


def frame_grid(rows: pl.DataFrame) -> RowGrid:
    varied = varied_columns(rows)
    rows = rows.with_columns(performance=pl.col("performance").fill_null(np.nan) if "performance" in rows else np.nan)
    variants = rows.select("dealer", *varied).unique(maintain_order=True).rows()
    bots = rows["bot"].unique(maintain_order=True).to_list()
    cells = rows.sort("game", "seed").partition_by("dealer", *varied, "bot", as_dict=True)
    if (
        len(cells) != len(variants) * len(bots)
        or len({tuple(cell["seed"]) for cell in cells.values()}) != 1
        or rows.select("dealer", *varied, "bot", "seed").is_duplicated().any()
    ):
        raise OptionError("every dealer and bot must have played the same seeds, once each: give the rows of one run")
    _check_full(rows, varied)
    is_run, is_match = not rows["level"].has_nulls(), "margin" in rows and not rows["margin"].has_nulls()
    needed = ["pieces", "topped_out", "lines", "on_target", "performance", "four_line_clears", "breaches", *KINDS_DEALT]
    needed += ["won", "level", "next_level"] * is_run + ["won", "margin", "seconds"] * is_match
    arrays = [cells[*variant, bot].select(needed).to_numpy(structured=True) for variant in variants for bot in bots]
    return RowGrid(
        [dealer for dealer, *_ in variants],
        bots,
        len(arrays[0]),
        is_run,
        lambda cell, games: arrays[cell][games.start : games.stop],
        int((rows["game"] <= SETTLING_GAMES).sum()) // len(cells),
        is_match,
        varied,
        [{name: v for name, v in zip(varied, values, strict=True) if v is not None} for _, *values in variants],
        [_par(cells[*variant, bots[0]].row(0, named=True)) for variant in variants],
    )


def _par(row: dict[str, Any]) -> int | None:
    needed = ("width", "height", "target")
    return Rules(**{name: row[name] for name in needed}).par if all(name in row for name in needed) else None


def _check_full(rows: pl.DataFrame, varied: list[str]) -> None:
    """With a combination missing, an average over one setting would carry the effect of another."""
    for (dealer,), own in rows.group_by("dealer", maintain_order=True) if varied else ():
        whole = np.prod([own[name].n_unique() for name in varied])
        if own.n_unique(varied) != whole or any(0 < own[name].null_count() < len(own) for name in varied):
            raise OptionError(f"{dealer} must have played every combination of {', '.join(varied)}: give a full grid")
