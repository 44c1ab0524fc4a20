"""What each setting of a sweep does to each measure, averaged over the other settings."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from analysis.bench.grid import RowGrid
from analysis.estimates import Estimate, RunningMean, Values

_RANGES = {"on_target": (0, 1), "margin": (-np.inf, np.inf)}
_YES_OR_NO = ("won", "topped_out", "near_par")
_PERHAPS_NEAR_PAR = "perhaps_near_par"  # It also counts the games that were stopped alive, and might have ended there.


class SettingEffect(NamedTuple):
    """Means under one value of a setting, for one bot or, where `bot` is None, over all of them."""

    setting: str
    dealer: str
    bot: str | None
    value: Any  # None for a dealer that does not take the setting.
    means: dict[str, Estimate]  # By measure. One that the dealer lacks, such as a performance under `bag`, is absent.
    changes: dict[str, Estimate]  # From the setting's first value, seed by seed. Empty for that value.


def setting_effects(grid: RowGrid) -> list[SettingEffect]:
    groups: defaultdict[tuple[str, str], dict[Any, list[int]]] = defaultdict(dict)  # The variants of each value.
    for setting in grid.varied:
        for number, dealer in enumerate(grid.dealers):
            groups[setting, dealer].setdefault(grid.settings_of(number).get(setting), []).append(number)
    bots = [*grid.bots, None]
    means: defaultdict[tuple[Any, ...], RunningMean] = defaultdict(RunningMean)
    shortest_stopped = np.full((len(grid.dealers), len(bots)), np.inf)
    for units in _independent_units(grid) if groups else ():
        if "topped_out" in units:
            stopped = np.where(units["topped_out"], np.inf, units["pieces"]).min(axis=2)
            shortest_stopped = np.minimum(shortest_stopped, np.column_stack([stopped, stopped.min(axis=1)]))
            longest = np.array([(grid.near_par(number) or (0, -1))[1] for number in range(len(grid.dealers))])
            undecided = (units["topped_out"] == 0) & (units["pieces"] <= longest[:, None, None])
            units[_PERHAPS_NEAR_PAR] = units["near_par"] + undecided
        units = {name: np.concatenate([v, v.mean(axis=1, keepdims=True)], axis=1) for name, v in units.items()}
        for (setting, dealer), by_value in groups.items():
            for measure, values in units.items():
                averages = [values[numbers].mean(axis=0) for numbers in by_value.values()]
                for place, b in np.ndindex(len(averages), len(bots)):
                    means[setting, dealer, place, b, measure, "mean"].add(averages[place][b])
                    if place:
                        means[setting, dealer, place, b, measure, "change"].add(averages[place][b] - averages[0][b])

    def is_hidden(measure: str, variant: int, b: int) -> bool:
        """Whether a game that was stopped alive could have raised it."""
        return measure in ("pieces", "lines") and bool(shortest_stopped[variant, b] < np.inf)

    def near_par(setting: str, dealer: str, place: int, b: int) -> tuple[Estimate, float]:
        """The share that surely ended near par, and the further share that the cap leaves undecided."""
        surely, perhaps = (means[setting, dealer, place, b, m, "mean"].share() for m in ("near_par", _PERHAPS_NEAR_PAR))
        undecided = perhaps.value - surely.value
        return surely._replace(
            high=max(surely.high, perhaps.high), bound="at_least"
        ) if undecided else surely, undecided

    def effect(setting: str, dealer: str, b: int, place: int, value: Any) -> SettingEffect:
        found, changes = {}, {}
        for measure in grid.swept_measures:
            key = setting, dealer, place, b, measure
            own, change, is_share = means[*key, "mean"], means[*key, "change"], measure in _YES_OR_NO
            if not np.isnan((mean := own.estimate()).value):
                hidden = any(is_hidden(measure, variant, b) for variant in groups[setting, dealer][value])
                mean = own.share() if is_share else mean.within(*_RANGES.get(measure, (0, np.inf)))
                found[measure] = mean._replace(bound="at_least") if hidden else mean
            if place and not np.isnan(change.estimate().value):
                changes[measure] = change.change_in_share() if is_share else change.estimate()
        if "near_par" in found:
            found["near_par"], undecided = near_par(setting, dealer, place, b)
            if known := changes.get("near_par"):
                low, high = known.low - near_par(setting, dealer, 0, b)[1], known.high + undecided
                changes["near_par"] = known._replace(low=low, high=high).within(-1, 1)
        return SettingEffect(setting, dealer, bots[b], value, found, changes)

    return [
        effect(setting, dealer, b, place, value)
        for (setting, dealer), by_value in (groups.items() if means else ())
        for b in range(len(bots))
        for place, value in enumerate(by_value)
    ]


def _independent_units(grid: RowGrid) -> Iterator[dict[str, Values]]:
    """Each measure by dealer, bot and unit. A unit is a seed or, where games follow each other, a long stretch."""
    if grid.is_run:
        for rows in map(grid.rows_of, grid.stretches()):
            yield {name: grid.measure(rows, name).mean(axis=2, keepdims=True) for name in grid.swept_measures}
    else:
        for _, rows in grid.chunks():
            yield {name: grid.measure(rows, name) for name in grid.swept_measures}
