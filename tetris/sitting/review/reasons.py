"""Why one place for a piece is worse than another, in words that are true of the two boards."""

from itertools import pairwise
from typing import NamedTuple

from tetris.engine.board import count_holes
from tetris.sitting.review.options import Options, Place

DEEP = 3  # Only an I fills a gap of this many rows.


class Effects(NamedTuple):
    """What a piece does in one place."""

    tops_out: bool
    lines: int
    new_holes: int
    buried: int  # Its cells that lie over an older hole.
    deepest_gap: int
    top: int  # Of the piece.
    roughness: int


def effects_of(options: Options, where: Place) -> Effects:
    board, lines = options.after(where)
    cells, before = options.cells(where), options.board[1:-1].tolist()
    heights = [column.bit_length() for column in board.tolist()]
    gaps = [min(left, right) - own for left, own, right in zip(heights, heights[1:], heights[2:], strict=False)]
    return Effects(
        tops_out=max(heights[1:-1]) > options.rules.height,
        lines=lines,
        new_holes=count_holes(board) - count_holes(options.board),
        buried=sum(y >= before[x].bit_length() > before[x].bit_count() for x, y in cells),
        deepest_gap=max(gaps),
        top=max(y for _, y in cells),
        roughness=sum(abs(left - right) for left, right in pairwise(heights[1:-1])),
    )


def reason_against(played: Effects, better: Effects) -> str | None:
    """The gravest thing that `played` does and `better` does less. None if there is nothing plain to say."""
    holes = played.new_holes
    reasons = {
        "Goes over the top": played.tops_out and not better.tops_out,
        "Makes a hole" if holes == 1 else f"Makes {holes} holes": holes > max(better.new_holes, 0),
        "Misses a full row" if better.lines == 1 else f"Misses {better.lines} full rows": better.lines
        > played.lines
        == 0,
        "Clears fewer rows": better.lines > played.lines,
        "Buries an old hole deeper": played.buried > better.buried,
        "Leaves a deep, narrow gap": played.deepest_gap >= max(DEEP, better.deepest_gap + 1),
        "Builds too high": played.top >= better.top + 2,
        "Leaves the top uneven": played.roughness > better.roughness,
    }
    return next((reason for reason, is_true in reasons.items() if is_true), None)
