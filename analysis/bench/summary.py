"""What a benchmark's rows say, with intervals. The seed is the unit: every cell plays it, so comparisons are paired."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from analysis.bench.ledger import ROWS_AT_ONCE, slices
from analysis.bench.play import KINDS_DEALT, Rows
from analysis.estimates import (
    TAIL,
    Estimate,
    GameLengths,
    RunningMean,
    Values,
    difference,
    rate_estimate,
    share_estimate,
    skill_gap,
)
from tetris.errors import OptionError

if TYPE_CHECKING:
    import polars as pl

SETTLING_GAMES = 10  # In stages, the games that a level is given to find its place.
_LEVEL_STRETCHES = 4


class RowGrid(NamedTuple):
    """Rows that can be read a few at a time, more than once."""

    dealers: Sequence[str]
    bots: Sequence[str]
    games: int
    is_run: bool
    read: Callable[[int, range], Rows]  # Cells are numbered bot by bot within each dealer.
    settling: int = SETTLING_GAMES  # How many of the first games are settling ones: more, where runs are joined.

    def chunks(self) -> Iterator[tuple[range, Rows]]:
        """Arrays indexed by dealer, bot and game."""
        shape = len(self.dealers), len(self.bots)
        for games in slices(self.games, max(ROWS_AT_ONCE // (shape[0] * shape[1]), 100)):
            yield games, np.stack([self.read(cell, games) for cell in range(shape[0] * shape[1])]).reshape(*shape, -1)


class CellSummary(NamedTuple):
    dealer: str
    bot: str
    games: int
    stopped: int  # Games that reached the cap, or a stage's finish line.
    median_pieces: Estimate
    mean_lines: Estimate  # Within the cap.
    on_target: Estimate
    topped_out: Estimate  # A share of games.
    four_line_rate: Estimate  # Four-line clears a piece.
    win_share: Estimate | None  # In stages, after the settling games.
    level: Estimate | None  # The mean, likewise.
    last_level: int | None


class DealerSummary(NamedTuple):
    """Over all bots."""

    dealer: str
    skill_gap: Estimate
    on_target: Estimate
    breach_rate: Estimate  # Breaches of normal fairness a piece dealt.
    rarest_kind: Estimate  # Its share of the pieces dealt.
    commonest_kind: Estimate


class Difference(NamedTuple):
    """`dealer` less `baseline`, for one bot or, where `bot` is None, over all of them."""

    dealer: str
    baseline: str
    bot: str | None
    on_target: Estimate
    mean_lines: Estimate
    median_pieces: Estimate | None = None
    win_share: Estimate | None = None
    skill_gap: Estimate | None = None


class BenchSummary(NamedTuple):
    cells: dict[tuple[str, str], CellSummary]  # By dealer and bot.
    dealers: dict[str, DealerSummary]
    differences: list[Difference]  # Each dealer against each that was named before it.


def summarise(rows: "pl.DataFrame") -> BenchSummary:
    """Figures and intervals for the rows that `bench` returns, or for some of their dealers, bots or games."""
    dealers, bots = (rows[name].unique(maintain_order=True).to_list() for name in ("dealer", "bot"))
    cells = rows.sort("game", "seed").partition_by("dealer", "bot", as_dict=True)
    seeds = {tuple(cell["seed"]) for cell in cells.values()}
    if (
        len(cells) != len(dealers) * len(bots)
        or len(seeds) != 1
        or rows.select("dealer", "bot", "seed").is_duplicated().any()
    ):
        raise OptionError("every dealer and bot must have played the same seeds, once each: give the rows of one run")
    is_run = not rows["won"].has_nulls()
    needed = ["pieces", "topped_out", "lines", "on_target", "four_line_clears", "breaches", *KINDS_DEALT]
    needed += ["won", "level", "next_level"] * is_run
    arrays = [cells[names].select(needed).to_numpy(structured=True) for names in product(dealers, bots)]
    settling = int((rows["game"] <= SETTLING_GAMES).sum()) // len(cells)
    return summarise_grid(
        RowGrid(
            dealers, bots, len(arrays[0]), is_run, lambda cell, games: arrays[cell][games.start : games.stop], settling
        )
    )


def summarise_grid(grid: RowGrid) -> BenchSummary:
    evidence = _Evidence(grid)
    dealers, bots = range(len(grid.dealers)), range(len(grid.bots))
    cells = {(grid.dealers[d], grid.bots[b]): evidence.cell(d, b) for d, b in product(dealers, bots)}
    differences = [evidence.difference(d, base, b) for base, d in combinations(dealers, 2) for b in (*bots, None)]
    return BenchSummary(cells, {grid.dealers[d]: evidence.dealer(d) for d in dealers}, differences)


def _rate_terms(rows: Rows) -> Iterator[tuple[tuple[Any, ...], Values, Values]]:
    """For each rate: its key, and game by game its events and the pieces among which they happened."""
    for d, dealers_rows in enumerate(rows):
        for b, cell in enumerate(dealers_rows):
            yield ("four_line_clears", d, b), cell["four_line_clears"], cell["pieces"]
        dealt = np.sum([dealers_rows[kind] for kind in KINDS_DEALT], axis=(0, 1))
        for name in ("breaches", *KINDS_DEALT):
            yield (name, d), dealers_rows[name].sum(axis=0), dealt


class _Evidence:
    """Two passes over the rows: one for totals and medians, and one for how each game strays from those."""

    def __init__(self, grid: RowGrid) -> None:
        self._grid, self._shape = grid, (len(grid.dealers), len(grid.bots))
        self._lengths: dict[tuple[int, ...], GameLengths] = {cell: GameLengths() for cell in np.ndindex(self._shape)}
        self._means: defaultdict[tuple[Any, ...], RunningMean] = defaultdict(RunningMean)
        self._totals: defaultdict[tuple[Any, ...], Values] = defaultdict(lambda: np.zeros(2))
        self._topped_out, self._won, self._decided = np.zeros((3, *self._shape), np.int64)
        self._stretches = np.zeros((2, *self._shape, _LEVEL_STRETCHES))  # Summed levels, and games.
        for games, rows in grid.chunks():
            self._add_totals(rows)
            self._add_means(rows)
            if grid.is_run:
                self._add_stages(games, rows)
        self._medians = {cell: lengths.median() for cell, lengths in self._lengths.items()}
        self._correlations = self._second_pass().reshape(self._shape * 2)

    def _add_totals(self, rows: Rows) -> None:
        self._topped_out += rows["topped_out"].sum(axis=2)
        for cell, lengths in self._lengths.items():
            lengths.add(rows[cell]["pieces"], rows[cell]["topped_out"])
        for key, events, pieces in _rate_terms(rows):
            self._totals[key] += events.sum(), pieces.sum()

    def _add_means(self, rows: Rows) -> None:
        """Keys are a name, a dealer, the baseline taken from it or None, and a bot or None for all."""
        for name, bot in product(("lines", "on_target"), (*range(self._shape[1]), None)):
            values = rows[name].mean(axis=1) if bot is None else rows[name][:, bot].astype(float)
            for d in range(self._shape[0]):
                self._means[name, d, None, bot].add(values[d])
                for baseline in range(d):
                    self._means[name, d, baseline, bot].add(values[d] - values[baseline])

    def _add_stages(self, games: range, rows: Rows) -> None:
        self._last_levels, settling = rows["next_level"][..., -1], self._grid.settling
        skipped = max(settling - games.start, 0)
        games, rows = games[skipped:], rows[..., skipped:]
        self._won += rows["won"].sum(axis=2)
        self._decided += (rows["won"] | rows["topped_out"]).sum(axis=2)
        # One game's level follows from the last, so the interval comes from the means of a few long stretches.
        stretches = (np.array(games) - settling) * _LEVEL_STRETCHES // max(self._grid.games - settling, 1)
        within = stretches[:, None] == np.arange(_LEVEL_STRETCHES)
        self._stretches[0] += rows["level"] @ within
        self._stretches[1] += within.sum(axis=0)

    def _second_pass(self) -> Values:
        """Two medians are correlated as much as a seed's games tend to fall on the same side of them."""
        medians = np.array([median.value for median in self._medians.values()])[:, None]
        together = np.zeros((len(medians), len(medians)))
        for _, rows in self._grid.chunks():
            sides = np.sign(rows["pieces"].reshape(len(medians), -1) - medians)
            together += sides @ sides.T
            for key, events, pieces in _rate_terms(rows):
                self._means[key].add(events - pieces * self._totals[key][0] / self._totals[key][1])
        return together / (self._grid.games + 2)  # Two more, unrelated games: a few alone can agree by luck.

    def _rate(self, *key: Any, tail: float = TAIL) -> Estimate:
        events, pieces = self._totals[key].tolist()
        return rate_estimate(events, pieces, self._grid.games, self._means[key], tail)

    def _gap(self, d: int) -> Estimate:
        return skill_gap([self._lengths[d, b] for b in range(self._shape[1])], self._correlations[d, :, d, :])

    def _win_share(self, d: int, b: int) -> Estimate | None:
        decided = int(self._decided[d, b])
        return share_estimate(int(self._won[d, b]), decided) if decided else None

    def _level(self, d: int, b: int) -> Estimate:
        levels, games = self._stretches[:, d, b]
        stretches = RunningMean()
        stretches.add(levels[games > 0] / games[games > 0])
        value, (middle, low, high, _) = float(levels.sum() / games.sum()), stretches.estimate()
        return Estimate(value, value + low - middle, value + high - middle).within(1, inf)

    def cell(self, d: int, b: int) -> CellSummary:
        grid, topped_out = self._grid, int(self._topped_out[d, b])
        return CellSummary(
            grid.dealers[d],
            grid.bots[b],
            grid.games,
            grid.games - topped_out,
            self._medians[d, b],
            self._means["lines", d, None, b].estimate().within(0),
            self._means["on_target", d, None, b].estimate().within(0, 1),
            share_estimate(topped_out, grid.games),
            self._rate("four_line_clears", d, b),
            self._win_share(d, b),
            self._level(d, b) if self._decided[d, b] else None,
            int(self._last_levels[d, b]) if grid.is_run else None,
        )

    def dealer(self, d: int) -> DealerSummary:
        # As for the skill gap, the end towards the middle allows for having picked the most extreme of seven.
        kinds = [self._rate(kind, d) for kind in KINDS_DEALT]
        wider = [self._rate(kind, d, tail=TAIL / len(kinds)) for kind in KINDS_DEALT]
        rarest = Estimate(min(kinds).value, min(kind.low for kind in kinds), min(kind.high for kind in wider))
        commonest = Estimate(max(kinds).value, max(kind.low for kind in wider), max(kind.high for kind in kinds))
        on_target = self._means["on_target", d, None, None].estimate().within(0, 1)
        breaches = self._rate("breaches", d)
        return DealerSummary(self._grid.dealers[d], self._gap(d), on_target, breaches, rarest, commonest)

    def difference(self, d: int, baseline: int, b: int | None) -> Difference:
        grid = self._grid
        on_target, lines = (self._means[name, d, baseline, b].estimate() for name in ("on_target", "lines"))
        found = Difference(grid.dealers[d], grid.dealers[baseline], None, on_target.within(-1, 1), lines)
        if b is None:
            return found._replace(skill_gap=difference(self._gap(d), self._gap(baseline)))
        correlation = float(self._correlations[d, b, baseline, b])
        medians = difference(self._medians[d, b], self._medians[baseline, b], correlation)
        wins, baseline_wins = self._win_share(d, b), self._win_share(baseline, b)
        win_share = wins and baseline_wins and difference(wins, baseline_wins)
        return found._replace(bot=grid.bots[b], median_pieces=medians, win_share=win_share)
