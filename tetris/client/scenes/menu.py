"""A list to choose from with the keyboard, the mouse or a pad, and the page that most such lists stand on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, RIGHT, Area, Canvas, Zone, measure, paragraph_height
from tetris.client.drawing.page import Page
from tetris.client.drawing.theme import ACCENT, DIM, RAISED, SOFT, TEXT, faded
from tetris.client.drawing.widgets import Hints, caps_width, card, fitting, hint_areas, hint_row, keycaps
from tetris.client.scenes.scene import Scene

_LOWEST_ROW = 36  # Rows shrink to this before a list scrolls.
_SMALLEST_LABEL = 13
_ARROW = 30  # The width of the button on either side of a value.


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None  # Gets -1 or +1.
    help: str = ""
    caps: tuple[str, ...] = ()  # Keys to show in place of a value.


def cycled(options: Sequence[object], current: object, step: int) -> int:
    """The index of a neighbouring option."""
    return ((options.index(current) if current in options else 0) + step) % len(options)


class Menu(Scene):
    """A subclass gives `items`. One with a long list gives `count` and `item`, and only the rows in view are built."""

    row_height = 46
    change_hint, choose_hint, back_hint = "Change", "Choose", "Back"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selected = self._first = 0
        self._rows_in_view = 1

    def items(self) -> list[Item]:
        raise NotImplementedError

    def count(self) -> int:
        return len(self.items())

    def rows(self, start: int, stop: int) -> list[Item]:
        return self.items()[start:stop]

    @property
    def current(self) -> Item | None:
        return next(iter(self.rows(self.selected, self.selected + 1)), None)

    def command(self, command: str) -> None:
        count, item = self.count(), self.current
        page = self._rows_in_view
        jumps = {"page_up": -page, "page_down": page, "first": -count, "last": count}
        if not item or command == "back":
            super().command(command)
        elif command in ("up", "down"):
            self._select((self.selected + (1 if command == "down" else -1)) % count)
        elif command in jumps:
            self._select(min(max(self.selected + jumps[command], 0), count - 1))
        elif command == "confirm" and item.choose:
            self.app.sound("confirm")
            self.app.attempt(item.choose)
        elif command in ("left", "right", "confirm") and item.adjust:
            item.adjust(-1 if command == "left" else 1)
            self.app.sound("menu")

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        self.draw_list(canvas)
        card(canvas, canvas.page.detail)
        self.draw_detail(canvas)
        self.draw_footer(canvas)

    def draw_detail(self, canvas: Canvas) -> None:
        self.draw_help(canvas)

    def draw_help(self, canvas: Canvas) -> Area:
        """For the selected item. Returns the room under it."""
        area, item = canvas.page.text, self.current or Item("")
        size = 17 if area.width > 420 else 15
        canvas.text(item.label, area.x, area.y + 14, 24, TEXT, True, width=area.width)
        canvas.paragraph(item.help, area.x, area.y + 54, area.width, size, SOFT)
        return area.cut_top(50 + paragraph_height(item.help, size, area.width))[1]

    def list_area(self, page: Page) -> Area:
        return page.list

    def hints(self) -> Hints:
        item = self.current or Item("")
        return (
            (self.caps("up", "down") if item.label else (), "Move"),
            (self.caps("left", "right") if item.adjust else (), self.change_hint),
            (self.caps("confirm") if item.choose else (), self.choose_hint),
            (self.caps("back"), self.back_hint),
        )

    def draw_footer(self, canvas: Canvas, x: float | None = None, y: float | None = None) -> None:
        hints, x, y = self.hints(), x or canvas.page.body.x, y or canvas.page.footer_y
        hint_row(canvas, hints, x, y)
        for (caps, _), area in zip(hints, hint_areas(canvas, hints, x, y), strict=True):
            for command in ("confirm", "back", "erase"):
                if caps == self.caps(command):
                    canvas.zones.append(Zone(area, partial(self._click_hint, command)))

    def draw_list(self, canvas: Canvas, area: Area | None = None) -> None:
        area, count = area or self.list_area(canvas.page), self.count()
        step = min(self.row_height, max(_LOWEST_ROW, area.height // max(count, 1)))
        in_view = self._rows_in_view = max(1, int(area.height // step))
        self.selected = max(0, min(self.selected, count - 1))
        self._first = max(0, min(max(self._first, self.selected - in_view + 1), self.selected, count - in_view))
        for place, item in enumerate(self.rows(self._first, self._first + in_view)):
            row = Area(area.x, area.y + place * step, area.width, step - 4)
            self._draw_row(canvas, item, self._first + place, row)
        if count > in_view:
            track = Area(area.right + 12, area.y, 4, in_view * step - 4)
            length = max(24, track.height * in_view / count)
            canvas.box(track, RAISED, 2)
            y = track.y + (track.height - length) * self._first / (count - in_view)
            canvas.box(track._replace(y=y, height=length), DIM, 2)

    def _draw_row(self, canvas: Canvas, item: Item, index: int, row: Area) -> None:
        selected, y, right = index == self.selected, row.y + row.height / 2, row.right - 18
        colour, select = TEXT if selected else SOFT, partial(self._select, index)
        canvas.zones.append(Zone(row, partial(self._click, index, "confirm"), select))
        if selected:
            canvas.box(row, RAISED, 10)
            canvas.box(row, faded(ACCENT, 0.9), 10, 1.5)
        size: float = 19 if row.width > 440 else 16
        taken = min(measure(item.value, size - 3), row.width * 0.55)
        if item.adjust:
            span = max(taken, row.width * 0.21) + 12
            arrows = {"left": right + 8 - 2 * _ARROW - span, "right": right + 8 - _ARROW}
            for (command, x), mark in zip(arrows.items(), "‹›", strict=True):
                canvas.text(mark, x + _ARROW / 2, y - 1, 24, ACCENT if selected else faded(DIM, 0.6), True, CENTRE)
                canvas.zones.append(Zone(row._replace(x=x, width=_ARROW), partial(self._click, index, command), select))
            canvas.text(item.value, arrows["right"] - span / 2, y, size - 3, colour, False, CENTRE, span)
            taken = span + 2 * _ARROW
        elif item.caps:
            keycaps(canvas, item.caps, right, y, RIGHT)
            taken = caps_width(item.caps)
        else:
            canvas.text(item.value, right, y, size - 3, SOFT if selected else DIM, False, RIGHT, taken + 1)
        room = row.width - 36 - taken
        size = max(_SMALLEST_LABEL, fitting(item.label, size, room, selected))
        canvas.text(item.label, row.x + 18, y, size, colour, selected, width=room)

    def _select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self.app.sound("menu")

    def _click(self, index: int, command: str, across: float) -> None:
        self.selected = index
        self.command(command)

    def _click_hint(self, command: str, across: float) -> None:
        self.command(command)
