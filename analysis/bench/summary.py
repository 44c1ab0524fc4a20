"""What a benchmark's rows say, with intervals. The seed is the unit: every cell plays it, so comparisons are paired."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import inf, isnan
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from analysis.bench.effects import SettingEffect, setting_effects
from analysis.bench.grid import STRETCHES, RowGrid, frame_grid
from analysis.bench.plan import Settings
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
from tetris.modes.performance import HIGHEST, LOWEST
from tetris.players.specs import POPULATIONS

_Cell = tuple[int, int | None]  # A dealer, and a bot or None for all of them.


class CellSummary(NamedTuple):
    dealer: str
    settings: Settings
    bot: str
    games: int
    stopped: int  # Games that reached the cap, or a stage's finish line.
    median_pieces: Estimate
    mean_lines: Estimate  # Within the cap.
    on_target: Estimate
    topped_out: Estimate  # A share of games.
    four_line_rate: Estimate  # Four-line clears a piece.
    win_share: Estimate | None  # In a match, and in stages after the settling games.
    level: Estimate | None  # In stages, the mean after those games.
    last_level: int | None
    margin: Estimate | None  # In a match, the bot's lines or rounds less its best rival's.
    distance: Estimate | None  # The same, whoever won.
    seconds: Estimate | None
    p10_pieces: Estimate  # One game in ten is shorter.
    near_par: Estimate | None  # The share of games that ended within 25 % of par, where there is a par.
    performance: Estimate | None  # The mean, under a dealer that steers.


class DealerSummary(NamedTuple):
    """Over all bots."""

    dealer: str
    settings: Settings
    skill_gap: Estimate
    on_target: Estimate
    breach_rate: Estimate  # Breaches of normal fairness a piece dealt.
    rarest_kind: Estimate  # Its share of the pieces dealt.
    commonest_kind: Estimate
    population_gaps: dict[str, Estimate]  # The skill gap within the ladder or the people, where others played too.


class Difference(NamedTuple):
    """`dealer` less `baseline`, for one bot or, where `bot` is None, over all. Among bots, `bot` less `baseline`."""

    dealer: str
    settings: Settings
    baseline: str
    bot: str | None
    on_target: Estimate
    mean_lines: Estimate
    median_pieces: Estimate | None = None
    win_share: Estimate | None = None
    skill_gap: Estimate | None = None
    margin: Estimate | None = None


class BenchSummary(NamedTuple):
    cells: dict[tuple[str, str], CellSummary]  # By dealer and bot. In a sweep, a dealer is "cyclic (length=3)".
    dealers: dict[str, DealerSummary]
    differences: list[Difference]  # Each dealer against each that was named before it, under the same settings.
    bot_differences: list[Difference]  # Each bot against the first.
    varied: Sequence[str]
    effects: list[SettingEffect]


def summarise(rows: pl.DataFrame) -> BenchSummary:
    """Figures and intervals for the rows that `bench` returns, or for some of their dealers, bots or games."""
    return summarise_grid(frame_grid(rows))


def summarise_grid(grid: RowGrid) -> BenchSummary:
    dealers, bots = range(len(grid.dealers)), range(len(grid.bots))
    of_dealers: list[tuple[_Cell, _Cell]] = [
        ((d, b), (base, b)) for base, d in combinations(dealers, 2) if _compare(grid, base, d) for b in (*bots, None)
    ]
    of_bots: list[tuple[_Cell, _Cell]] = [((d, b), (d, 0)) for d in dealers for b in bots[1:]]
    evidence = _Evidence(grid, of_dealers + of_bots)
    return BenchSummary(
        {(grid.title(d), grid.bots[b]): evidence.cell(d, b) for d, b in product(dealers, bots)},
        {grid.title(d): evidence.dealer(d) for d in dealers},
        [evidence.difference(*pair) for pair in of_dealers],
        [evidence.difference(*pair) for pair in of_bots],
        grid.varied,
        setting_effects(grid),
    )


def _compare(grid: RowGrid, one: int, other: int) -> bool:
    """Two dealers are compared where they agree in every setting that reaches both."""
    ours, theirs = grid.settings_of(one), grid.settings_of(other)
    return grid.dealers[one] != grid.dealers[other] and ours | theirs == theirs | ours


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

    def __init__(self, grid: RowGrid, pairs: Sequence[tuple[_Cell, _Cell]]) -> None:
        self._pairs = pairs
        self._measures = ("lines", "on_target", "performance", *(grid.swept_measures if grid.is_match else ()))
        self._grid, self._shape = grid, (len(grid.dealers), len(grid.bots))
        self._lengths: dict[tuple[int, ...], GameLengths] = {cell: GameLengths() for cell in np.ndindex(self._shape)}
        self._means: defaultdict[tuple[Any, ...], RunningMean] = defaultdict(RunningMean)
        self._totals: defaultdict[tuple[Any, ...], Values] = defaultdict(lambda: np.zeros(2))
        self._topped_out, self._won, self._decided = np.zeros((3, *self._shape), np.int64)
        self._stretches = np.zeros((2, *self._shape, STRETCHES))  # Summed levels, and games.
        for games, rows in grid.chunks():
            self._add_totals(rows)
            self._add_means(rows)
            if grid.is_run:
                self._add_stages(games, rows)
            elif grid.is_match:
                self._won += rows["won"].sum(axis=2)
                self._decided += len(games)
        self._medians = {cell: lengths.median() for cell, lengths in self._lengths.items()}
        self._correlations = self._second_pass().reshape(self._shape * 2)
        self._gaps = [self._gap(d, grid.bots) for d in range(self._shape[0])]

    def _gap(self, d: int, bots: Sequence[str]) -> Estimate:
        among = list(map(self._grid.bots.index, bots))
        return skill_gap([self._lengths[d, b] for b in among], self._correlations[d, :, d, :][np.ix_(among, among)])

    def _add_totals(self, rows: Rows) -> None:
        self._topped_out += rows["topped_out"].sum(axis=2)
        for cell, lengths in self._lengths.items():
            lengths.add(rows[cell]["pieces"], rows[cell]["topped_out"])
        for key, events, pieces in _rate_terms(rows):
            self._totals[key] += events.sum(), pieces.sum()

    def _add_means(self, rows: Rows) -> None:
        """Keys are a measure, a cell, and the cell that is taken from it if there is one."""
        for name in self._measures:
            values = self._grid.measure(rows, name)
            by_cell: dict[_Cell, Values] = {(d, b): values[d, b] for d, b in np.ndindex(self._shape)}
            by_cell |= {(d, None): mean for d, mean in enumerate(values.mean(axis=1))}
            for cell, own in by_cell.items():
                self._means[name, cell].add(own)
            for cell, baseline in self._pairs:
                self._means[name, cell, baseline].add(by_cell[cell] - by_cell[baseline])

    def _mean(self, name: str, *cells: _Cell) -> Estimate:
        return self._means[name, *cells].estimate()

    def _add_stages(self, games: range, rows: Rows) -> None:
        self._last_levels, settling = rows["next_level"][..., -1], self._grid.settling
        skipped = max(settling - games.start, 0)
        games, rows = games[skipped:], rows[..., skipped:]
        self._won += rows["won"].sum(axis=2)
        self._decided += (rows["won"] | rows["topped_out"]).sum(axis=2)
        # One game's level follows from the last, so the interval comes from the means of a few long stretches.
        stretches = np.searchsorted([stretch.stop for stretch in self._grid.stretches()], games, side="right")
        within = stretches[:, None] == np.arange(STRETCHES)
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
        near_par, performance = grid.near_par(d), self._mean("performance", (d, b))
        return CellSummary(
            grid.dealers[d],
            grid.settings_of(d),
            grid.bots[b],
            grid.games,
            grid.games - topped_out,
            self._medians[d, b],
            self._mean("lines", (d, b)).within(0),
            self._mean("on_target", (d, b)).within(0, 1),
            share_estimate(topped_out, grid.games),
            self._rate("four_line_clears", d, b),
            self._win_share(d, b),
            self._level(d, b) if grid.is_run and self._decided[d, b] else None,
            int(self._last_levels[d, b]) if grid.is_run else None,
            self._mean("margin", (d, b)) if grid.is_match else None,
            self._mean("distance", (d, b)).within(0) if grid.is_match else None,
            self._mean("seconds", (d, b)).within(0) if grid.is_match else None,
            self._lengths[d, b].quantile(0.1),
            self._lengths[d, b].share_within(*near_par) if near_par else None,
            None if isnan(performance.value) else performance.within(LOWEST, HIGHEST),
        )

    def dealer(self, d: int) -> DealerSummary:
        # As for the skill gap, the end towards the middle allows for having picked the most extreme of seven.
        kinds = [self._rate(kind, d) for kind in KINDS_DEALT]
        wider = [self._rate(kind, d, tail=TAIL / len(kinds)) for kind in KINDS_DEALT]
        rarest = Estimate(min(kinds).value, min(kind.low for kind in kinds), min(kind.high for kind in wider))
        commonest = Estimate(max(kinds).value, max(kind.low for kind in wider), max(kind.high for kind in kinds))
        on_target = self._mean("on_target", (d, None)).within(0, 1)
        names = self._grid.dealers[d], self._grid.settings_of(d)
        gaps = {name: self._gap(d, bots) for name, bots in POPULATIONS.items() if set(bots) < set(self._grid.bots)}
        return DealerSummary(*names, self._gaps[d], on_target, self._rate("breaches", d), rarest, commonest, gaps)

    def difference(self, cell: _Cell, baseline: _Cell) -> Difference:
        grid, (d, b), (base_d, base_b) = self._grid, cell, baseline
        found = Difference(
            grid.dealers[d],
            grid.settings_of(base_d) | grid.settings_of(d),
            grid.bots[base_b or 0] if d == base_d else grid.dealers[base_d],
            None if b is None else grid.bots[b],
            self._mean("on_target", cell, baseline).within(-1, 1),
            self._mean("lines", cell, baseline),
        )
        if grid.is_match:
            wins = self._means["won", cell, baseline].change_in_share()
            return found._replace(win_share=wins, margin=self._mean("margin", cell, baseline))
        if b is None or base_b is None:
            return found._replace(skill_gap=difference(self._gaps[d], self._gaps[base_d]))
        correlation = float(self._correlations[d, b, base_d, base_b])
        medians = difference(self._medians[d, b], self._medians[base_d, base_b], correlation)
        share, base_share = self._win_share(d, b), self._win_share(base_d, base_b)
        return found._replace(median_pieces=medians, win_share=share and base_share and difference(share, base_share))
