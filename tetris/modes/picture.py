"""A board as its records describe it. Replays and reports are drawn from this, with no dealer, bot or kernel."""

from tetris.engine.rules import Rules
from tetris.game.records import Dealt, Garbage, Held, Locked, Wiped
from tetris.modes.records import Adjusted, Record, Round

EMPTY, GARBAGE = ".", "#"


class Picture:
    def __init__(self, rules: Rules, board: int = 0) -> None:
        self.rules, self.board = rules, board
        self.adjustments: dict[str, float | str] = {}
        self._reset()

    def _reset(self) -> None:
        self.rows: list[str] = []  # From the floor to the top of the stack; a cell is a letter, EMPTY or GARBAGE.
        self.shown = ""  # The current piece, then the preview.
        self.held: str | None = None
        self.can_hold = self.rules.hold
        self.cleared_rows: list[int] = []  # By the last lock.
        self.last_deal: Dealt | None = None
        self.last_lock: Locked | None = None

    def apply(self, record: Record) -> None:
        if isinstance(record, Round):
            self._reset()
        elif getattr(record, "board", None) != self.board:
            return
        elif isinstance(record, Dealt):
            self.shown += record.piece
            self.last_deal = record
        elif isinstance(record, Held):
            self.shown, self.held, self.can_hold = (self.held or "") + self.shown[1:], self.shown[:1], False
        elif isinstance(record, Locked):
            self._lock(record)
        elif isinstance(record, Garbage):
            row = "".join(EMPTY if column == record.hole else GARBAGE for column in range(self.rules.width))
            self.rows[:0] = [row] * record.rows
        elif isinstance(record, Wiped):
            self.rows = []
        elif isinstance(record, Adjusted):
            self.adjustments |= record.values

    def _lock(self, locked: Locked) -> None:
        rows = self.rows
        for column, row in locked.cells:
            rows += [EMPTY * self.rules.width] * (row + 1 - len(rows))
            rows[row] = rows[row][:column] + locked.piece + rows[row][column + 1 :]
        self.cleared_rows = [number for number, row in enumerate(rows) if EMPTY not in row]
        self.rows = [row for row in rows if EMPTY in row]
        self.shown, self.can_hold, self.last_lock = self.shown[1:], self.rules.hold, locked
