"""A game's best moment."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tetris.sitting.display import announcement
from tetris.sitting.position import Turn
from tetris.sitting.words import counted, ordinal

DANGER_SHARE, LEAST_ESCAPE = 0.65, 5  # Of the well's height, and rows.
LEAST_TIDY_RUN = 5


class Highlight(NamedTuple):
    turn: Turn
    title: str
    story: str


def best_moment(turns: Sequence[Turn], height: int) -> Highlight | None:
    """Each kind of feat is rated on one scale, on which a four-line clear is 16."""
    feats = [*_clears(turns), *_escapes(turns, height), *_tidy_runs(turns)]
    return max(feats, key=lambda feat: feat[0])[1] if feats else None


def _clears(turns: Sequence[Turn]) -> Iterator[tuple[float, Highlight]]:
    for turn in turns:
        if (lock := turn.lock).lines:
            merit = (
                lock.lines**2 + 12 * (lock.spin == "full") + 2 * lock.combo + 3 * lock.back_to_back + 20 * lock.perfect
            )
            title = ", ".join(announcement(lock)) if merit > 3 else "A full row"
            run = f" It was the {ordinal(lock.combo)} piece running to clear a row." * (lock.combo > 1)
            yield merit, Highlight(turn, title, f"This piece cleared {counted(lock.lines, 'row')}.{run}")


def _escapes(turns: Sequence[Turn], height: int) -> Iterator[tuple[float, Highlight]]:
    peak = 0
    for turn in turns:
        peak, now = max(peak, turn.lock.height), turn.lock.height
        if turn.lock.lines and peak >= DANGER_SHARE * height and peak - now >= LEAST_ESCAPE:
            story = f"The stack had been {peak} rows high, and this clear brought it down to {now}."
            yield min(peak - now + 4, 15), Highlight(turn, "A comeback", story)


def _tidy_runs(turns: Sequence[Turn]) -> Iterator[tuple[float, Highlight]]:
    run = holes = 0
    for turn in turns:
        run, holes = (run + 1) * (turn.lock.holes <= holes), turn.lock.holes
        if run >= LEAST_TIDY_RUN:
            yield (
                10 * run / (run + 20),
                Highlight(turn, "A tidy run", f"This made {run} pieces in a row with no new hole."),
            )
