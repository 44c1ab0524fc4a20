"""The figures that a mode can name, to be shown during a game and at its end."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from tetris.game.counts import SPLIT_LINES
from tetris.wording import duration

if TYPE_CHECKING:
    from tetris.modes.mode import Tally

UNKNOWN = "–"
CLEARS = ("Singles", "Doubles", "Triples", "Tetrises")


def _written(value: float | None, form: str) -> str:
    return UNKNOWN if value is None else format(value, form)


def _clears(lines: int) -> Callable[[Tally], str]:
    return lambda tally: f"{tally.counts.clears[lines]:,}"


FIGURES: dict[str, Callable[[Tally], str]] = {
    "Score": lambda tally: f"{tally.score:,}",
    "Lines": lambda tally: f"{tally.lines:,}",
    "Pieces": lambda tally: f"{tally.pieces:,}",
    "Time": lambda tally: duration(tally.time, tally.setup.time_digits) if tally.setup.timed else UNKNOWN,
    "Pieces/s": lambda tally: _written(tally.counts.pieces_a_second(tally.time * tally.setup.timed), ".2f"),
    "Keys/piece": lambda tally: _written(tally.counts.keys_a_piece, ".2f"),
    "Faults": lambda tally: f"{tally.counts.faults:,}" if tally.setup.timed else UNKNOWN,
    "Finesse": lambda tally: _written(tally.counts.finesse, ".0%"),
    "Attack/min": lambda tally: _written(tally.counts.attack_a_minute(tally.time * tally.setup.timed), ".1f"),
    **{name: _clears(lines) for lines, name in enumerate(CLEARS, 1)},
    "T-spins": lambda tally: f"{tally.counts.spins:,}",
    "All clears": lambda tally: f"{tally.counts.perfect_clears:,}",
    "Best combo": lambda tally: f"{tally.counts.longest_combo:,}",
}


def named_figures(names: Iterable[str], tally: Tally) -> dict[str, str]:
    return {name: FIGURES[name](tally) for name in names}


def split_figures(tally: Tally) -> dict[str, str]:
    """At each ten lines so far: the seconds gained or lost against the player's best game, or without one the time."""
    figures = {}
    for number, time in enumerate(tally.counts.splits):
        best = tally.best_splits[number : number + 1]
        text = f"{(time - best[0]) / 1000:+.2f}".replace("-", "−") if best else duration(time, 2)
        figures[f"{SPLIT_LINES * (number + 1)} lines"] = text
    return figures
