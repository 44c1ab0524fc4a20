"""The falling piece: where it may move and turn."""

from typing import NamedTuple, Self

from tetris.engine.board import Board, fits
from tetris.engine.pieces import CORNER_IN_BOX, KIND, LETTERS, Cells, cells_at, spawn_column, turn_offsets
from tetris.engine.rules import Rules
from tetris.game.records import Spin

LAST_KICK = 4
_T_CORNERS = ((0, 2), (2, 2), (2, 0), (0, 0))  # Clockwise; the stem in rotation r lies between r and r + 1.


class Falling(NamedTuple):
    kind: int
    rotation: int
    column: int
    row: int

    @classmethod
    def spawn(cls, piece: str, rules: Rules) -> Self:
        return cls(KIND[piece], 0, spawn_column(KIND[piece], rules.width), rules.height)

    @property
    def piece(self) -> str:
        return LETTERS[self.kind]

    @property
    def cells(self) -> Cells:
        return cells_at(*self)

    @property
    def box_row(self) -> int:
        """The row of the turning box, which a turn without a kick leaves alone."""
        return self.row - CORNER_IN_BOX[self.kind][self.rotation][1]

    def moved(self, board: Board, columns: int, rows: int, quarter_turns: int = 0) -> "Falling | None":
        target = Falling(self.kind, (self.rotation + quarter_turns) % 4, self.column + columns, self.row + rows)
        return target if fits(board, *target) else None

    def dropped(self, board: Board) -> "Falling":
        row = self.row
        while fits(board, self.kind, self.rotation, self.column, row - 1):
            row -= 1
        return self._replace(row=row)

    def turned(self, board: Board, quarter_turns: int) -> "tuple[Falling, int] | None":
        """The piece after a clockwise turn, and which kick let it in."""
        for kick, (columns, rows) in enumerate(turn_offsets(self.kind, self.rotation, quarter_turns)):
            if target := self.moved(board, columns, rows, quarter_turns):
                return target, kick
        return None

    def spin(self, board: Board, kick: int) -> Spin:
        """What it counts as, if its last action was a turn with this kick."""
        if self.piece != "T":
            return ""
        left = self.column - CORNER_IN_BOX[self.kind][self.rotation][0]
        filled = [_is_filled(board, left + x, self.box_row + y) for x, y in _T_CORNERS]
        if sum(filled) < 3:
            return ""
        beside_stem = filled[self.rotation] and filled[(self.rotation + 1) % 4]
        return "full" if beside_stem or kick == LAST_KICK else "mini"


def _is_filled(board: Board, column: int, row: int) -> bool:
    return row < 0 or not 0 <= column < len(board) - 2 or bool(board[column + 1] >> row & 1)
