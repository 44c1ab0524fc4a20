"""A habit to work on: something that a game's poor moves share more often than chance would have it."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetris.engine.board import DROP_NUMBERS, WIDTHS, rotation_and_column
from tetris.engine.pieces import KIND
from tetris.sitting.review.options import Options, scores_of
from tetris.sitting.review.reasons import effects_of

POOR = 3.0  # A move that scores this far below the best is a poor one.
ALIKE = 0.25  # Drops whose shortfalls differ by less than this share are about as poor as each other.
LEAST_CASES, LEAST_ERRORS = 5, 3.0
HOLD_GAIN = 8.0  # In score: about a hole.

_ROTATIONS, _COLUMNS = np.array([rotation_and_column(drop) for drop in range(DROP_NUMBERS)]).T
Drops = NDArray[np.bool_]


class Habit(NamedTuple):
    name: str
    evidence: str
    advice: str


class Tendency(NamedTuple):
    name: str
    what: str  # Follows "5 of your 9 weaker moves".
    advice: str
    shown_by: Callable[[Options], Drops]


def _beside_best(move: Options) -> Drops:
    return np.asarray(abs(np.arange(DROP_NUMBERS) - move.best) == 1)


def _unturned(move: Options) -> Drops:
    return np.asarray((_ROTATIONS == 0) & (_ROTATIONS[move.best] != 0))


def _nearer_middle(move: Options) -> Drops:
    off_centre = abs(_COLUMNS + (WIDTHS[move.kind, _ROTATIONS] - move.rules.width) / 2)
    return np.asarray(off_centre <= off_centre[move.best] - 2)


TENDENCIES = (
    Tendency(
        "Dropping one column off",
        "landed one column from the best place",
        "Check the piece's outline at the bottom before you drop it.",
        _beside_best,
    ),
    Tendency(
        "Not turning the piece",
        "left a piece unturned that fitted better turned",
        "Turn each piece all the way round before you choose its place.",
        _unturned,
    ),
    Tendency(
        "Piling up in the middle",
        "stayed near the middle when a side was better",
        "Look at both walls first. New pieces need the middle to be low.",
        _nearer_middle,
    ),
)


def habit_in(moves: Sequence[Options]) -> Habit | None:
    poor = [move for move in moves if move.drop is not None and move.shortfall >= POOR]
    found = [*(_tested(tendency, poor) for tendency in TENDENCIES), _rushing(moves)]
    errors, habit = max(found, key=lambda tested: tested[0])
    return habit if errors >= LEAST_ERRORS else _never_holding(moves)


def _excess(cases: int, chances: Sequence[float]) -> float:
    """By how many standard errors the cases outnumber what their chances give."""
    spread = sqrt(sum(chance * (1 - chance) for chance in chances))
    return (cases - sum(chances) - 0.5) / spread if spread and cases >= LEAST_CASES else 0.0


def _tested(tendency: Tendency, poor: Sequence[Options]) -> tuple[float, Habit]:
    """Each poor move is set against the equally poor drops on its own board, so weak play alone is no habit."""
    cases, chances = 0, []
    for move in poor:
        assert move.drop is not None
        shown, alike = tendency.shown_by(move), abs(move.scores - move.scores[move.drop]) <= ALIKE * move.shortfall
        cases += bool(shown[move.drop])
        chances.append(float(shown[alike].mean()))
    evidence = f"{cases} of your {len(poor)} weaker moves {tendency.what}."
    return _excess(cases, chances), Habit(tendency.name, evidence, tendency.advice)


def _rushing(moves: Sequence[Options]) -> tuple[float, Habit]:
    times = [move.turn.lock.time - move.turn.lock.spawned for move in moves]
    brief = 0.6 * median(times or [0])
    is_poor = [move.shortfall >= POOR for move in moves]
    hasty = [poor for poor, time in zip(is_poor, times, strict=True) if time < brief]
    evidence = (
        f"{sum(hasty)} of your {len(hasty)} quickest moves were weak ones, "
        f"but only {sum(is_poor) - sum(hasty)} of the other {len(moves) - len(hasty)}."
    )
    habit = Habit("Rushing", evidence, "Take a moment more over each piece. Speed comes by itself.")
    return _excess(sum(hasty), [sum(is_poor) / len(moves) for _ in hasty]), habit


def _never_holding(moves: Sequence[Options]) -> Habit | None:
    if any(move.turn.position.held or not move.rules.hold for move in moves):
        return None
    cases = sum(map(_hold_would_help, moves))
    evidence = f"{cases} times a piece made a hole where the next one fitted well, and you never used hold."
    advice = "When a piece fits nowhere, hold it and play the next."
    return Habit("Forgetting hold", evidence, advice) if cases >= LEAST_CASES else None


def _hold_would_help(move: Options) -> bool:
    following = move.turn.position.shown[1:2]
    return (
        following in KIND
        and scores_of(move.board, following).max() >= move.scores[move.best] + HOLD_GAIN
        and effects_of(move, move.played).new_holes > 0
    )
