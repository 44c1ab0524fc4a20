"""Blank density, and the target that it should follow."""

from tetris.engine.board import Board, stack_height, well_width
from tetris.engine.compiled import kernel
from tetris.engine.machine import popcount


@kernel
def count_blanks(board: Board) -> int:
    """The empty cells in the rows that the stack reaches."""
    filled = 0
    for x in range(1, len(board) - 1):
        filled += popcount(board[x])
    return stack_height(board) * well_width(board) - filled


def blank_density(blanks: int, lines: int, height: int, width: int) -> float:
    """The fitness, in percent: blanks over all the cells of the stack and of the lines cleared."""
    return 100 * blanks / ((lines + height) * width) if lines + height else 0.0


@kernel
def target_blanks(pieces: int, width: int, blanks_a_piece: float) -> float:
    # No stack stays under two rows' worth of blanks, so the target starts there.
    return max(2.0 * width, blanks_a_piece * pieces)


@kernel
def is_on_target(blanks: int, pieces: int, width: int, blanks_a_piece: float) -> bool:
    return abs(blanks - target_blanks(pieces, width, blanks_a_piece)) <= width
