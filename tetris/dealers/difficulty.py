"""How hard a board is to play on."""

from tetris.engine.board import Board, well_height
from tetris.engine.compiled import inline
from tetris.engine.features import FEATURE_COUNT, ROW_TRANSITIONS, STACK_HEIGHT, measure_board, weigh, weight_vector
from tetris.engine.machine import bit_length, scratch_floats
from tetris.engine.weights import Weights

# Rounded from a regression of a beginner's later stack height on these features. A row with a hole in it cannot
# clear, so it matters far more than a second hole in the same row.
_COSTS = weight_vector(
    Weights(
        row_transitions=0.8,
        column_transitions=0.5,
        holes=1.5,
        wells=0.1,
        covering_cells=0.3,
        rows_with_holes=7,
        stack_height=1,
    )
)
CLIFF = 0.7  # For each row by which neighbouring columns differ, after the first.
TOP_OUT = 15


@inline
def difficulty(board: Board) -> float:
    """Unlike the blank count, which jumps by a row whenever the stack's top moves, this changes in small steps."""
    features = scratch_floats(FEATURE_COUNT)
    measure_board(board, False, features)
    cliffs = 0
    for x in range(2, len(board) - 1):
        cliffs += max(abs(bit_length(board[x]) - bit_length(board[x - 1])) - 1, 0)
    over = features[STACK_HEIGHT] > well_height(board)
    return weigh(features, _COSTS, ROW_TRANSITIONS, FEATURE_COUNT) + CLIFF * cliffs + (TOP_OUT if over else 0)
