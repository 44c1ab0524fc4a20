"""How much harder a piece is likely to make the board, in this player's hands."""

from tetris.engine.board import DISTINCT_ROTATIONS, DROP_NUMBERS, Board, well_width
from tetris.engine.compiled import fast_kernel
from tetris.engine.features import weight_vector
from tetris.engine.machine import scratch_floats, unsigned
from tetris.engine.pieces import Kind
from tetris.engine.search import DropScores
from tetris.engine.survey import POINT, RISE, Survey, place_of, weigh_drops
from tetris.engine.weights import only
from tetris.players.chances import DropSums, Habits, drops_of, landing_chances

# A drop's difficulty, searched for so that help keeps a weak player alive longest. A row with a hole in it cannot
# clear, so it matters far more than a second hole in the same row.
DIFFICULTY = only(
    new_hole=4,
    row_transitions=2.2,
    holes=3.2,
    wells=0.35,
    covering_cells=0.3,
    cliffs=0.85,
    rows_with_holes=7,
    stack_height=3.3,
)
TOP_OUT = 40.0
_WEIGHTS = weight_vector(DIFFICULTY)

Foresight = tuple[float, float, float, float, float]


@fast_kernel
def foresee(
    board: Board, kind: Kind, habits: Habits, survey: Survey, chances: DropScores, difficulties: DropSums
) -> Foresight:
    """Write each drop's chance and difficulty.

    Returns the piece's appeal, the chance of its likeliest aim, its expected difficulty, and the mean and the variance
    of the change in blanks.
    """
    appeal, sureness = landing_chances(board, kind, habits, survey, scratch_floats(DROP_NUMBERS), chances)
    weigh_drops(board, kind, survey, _WEIGHTS, TOP_OUT, difficulties)
    difficulty = rise = squared = 0.0
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for drop in drops_of(board, kind, rotation):
            difficulty += chances[unsigned(drop)] * difficulties[unsigned(drop)]
            rows = survey[place_of(RISE, drop)]
            rise += chances[unsigned(drop)] * rows
            squared += chances[unsigned(drop)] * rows * rows
    width = well_width(board)
    return appeal, sureness, difficulty / POINT, rise * width - 4, (squared - rise * rise) * width * width
