"""Where a well and its cells lie on the page."""

from typing import NamedTuple, Self

from tetris.client.drawing.canvas import Area, Canvas
from tetris.engine.rules import Rules

SPAWN_ROWS = 2  # Room above the well, where pieces appear.


class Well(NamedTuple):
    x: float
    floor: float
    cell: float
    columns: int
    rows: int

    @classmethod
    def fitted(cls, canvas: Canvas, rules: Rules, room: Area, largest_cell: float = 60) -> Self:
        """As large as fits, with the spawn rows, centred in `room`."""
        return cls.at_scale(canvas.scale, rules, room, largest_cell)

    @classmethod
    def at_scale(cls, scale: float, rules: Rules, room: Area, largest_cell: float = 60) -> Self:
        """Its cells are whole pixels, of which a unit has `scale`."""
        rows = rules.height + SPAWN_ROWS
        cell = max(1, int(scale * min(room.width / rules.width, room.height / rows, largest_cell) + 1e-6)) / scale
        x, floor = room.middle - cell * rules.width / 2, room.bottom - (room.height - cell * rows) / 2
        return cls(round(x * scale) / scale, round(floor * scale) / scale, cell, rules.width, rules.height)

    @property
    def area(self) -> Area:
        return Area(self.x, self.floor - self.rows * self.cell, self.columns * self.cell, self.rows * self.cell)

    def at(self, column: float, row: float) -> Area:
        return Area(self.x + column * self.cell, self.floor - (row + 1) * self.cell, self.cell, self.cell)
