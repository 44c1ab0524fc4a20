"""The seven pieces and their SRS turns, all derived from the spawn states."""

from functools import cache
from typing import Annotated

LETTERS = "IOTSZJL"
KIND = {letter: kind for kind, letter in enumerate(LETTERS)}
NO_PIECE = -1

Kind = Annotated[int, range(len(LETTERS))]
KindOrNone = Annotated[int, range(NO_PIECE, len(LETTERS))]
Rotation = Annotated[int, range(4)]

Cell = tuple[int, int]  # (column, row), with row 0 the floor.
Cells = tuple[Cell, ...]

_SPAWN_STATES = {
    "I": "..../####/..../....",
    "O": "##/##",
    "T": ".#./###/...",
    "S": ".##/##./...",
    "Z": "##./.##/...",
    "J": "#../###/...",
    "L": "..#/###/...",
}

# Offsets to try, after (0, 0), for a clockwise turn out of each rotation.
_KICKS = (
    ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((1, 0), (1, -1), (0, 2), (1, 2)),
    ((1, 0), (1, 1), (0, -2), (1, -2)),
    ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_I_KICKS = (
    ((-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((1, 0), (-2, 0), (1, -2), (-2, 1)),
)
_HALF_TURN_KICKS = ((0, 1), (1, 0), (-1, 0))  # SRS has no half turn.


def _rotations_in_box(picture: str) -> list[Cells]:
    rows = picture.split("/")[::-1]
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    rotations = []
    for _ in range(4):
        rotations.append(tuple(sorted(cells)))
        cells = [(y, len(rows) - 1 - x) for x, y in cells]
    return rotations


_IN_BOX = [_rotations_in_box(_SPAWN_STATES[letter]) for letter in LETTERS]

# Everywhere else a piece's position is the lower left corner of its cells, not of its turning box.
CORNER_IN_BOX = [[(min(x for x, _ in c), min(y for _, y in c)) for c in turns] for turns in _IN_BOX]
SHAPES = [
    [tuple((x - left, y - low) for x, y in cells) for cells, (left, low) in zip(turns, corners, strict=True)]
    for turns, corners in zip(_IN_BOX, CORNER_IN_BOX, strict=True)
]


def cells_at(kind: int, rotation: int, column: int, row: int) -> Cells:
    return tuple([(column + x, row + y) for x, y in SHAPES[kind][rotation]])


def position_of(kind: int, cells: Cells) -> tuple[int, int, int] | None:
    """The (rotation, column, row) at which a piece covers `cells`, if there is one."""
    column, row = min(x for x, _ in cells), min(y for _, y in cells)
    shape = tuple(sorted((x - column, y - row) for x, y in cells))
    return (SHAPES[kind].index(shape), column, row) if shape in SHAPES[kind] else None


def spawn_column(kind: int, width: int) -> int:
    return (width - 1 - max(x for x, _ in SHAPES[kind][0])) // 2


@cache
def turn_offsets(kind: int, rotation: int, quarter_turns: int) -> Cells:
    """How far a piece's position moves in a clockwise turn, for each kick in the order to try."""
    turned = (rotation + quarter_turns) % 4
    table = _I_KICKS if kind == KIND["I"] else _KICKS
    kicks: Cells
    if kind == KIND["O"]:
        kicks = ()
    elif quarter_turns == 1:
        kicks = table[rotation]
    elif quarter_turns == 3:
        kicks = tuple((-x, -y) for x, y in table[turned])
    else:
        kicks = _HALF_TURN_KICKS
    (left, low), (new_left, new_low) = CORNER_IN_BOX[kind][rotation], CORNER_IN_BOX[kind][turned]
    return tuple((new_left - left + x, new_low - low + y) for x, y in ((0, 0), *kicks))
