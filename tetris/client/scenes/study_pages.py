"""A study's pages to read and questions to answer. No answer is ever chosen beforehand."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from tetris.client.app import App
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import (
    CENTRE,
    LEFT,
    LINE_SPACING,
    RIGHT,
    Area,
    Canvas,
    Zone,
    measure,
    paragraph_height,
    wrapped,
)
from tetris.client.drawing.theme import ACCENT, DIM, RAISED, SOFT, TEXT, WELL, faded
from tetris.client.drawing.widgets import Hint, caps_width, card, keycaps
from tetris.client.scenes.scene import Scene
from tetris.modes.protocol import MAX_TYPED, StudyQuestion

_COLUMN, _PROSE_SIZE, _QUESTION_SIZE = 860, 17, 24
_BUTTON, _GAP, _PADDING = 48, 14, 22
_DOUBLE_PRESS = 0.25  # Seconds in which a new page ignores Enter, which was meant for the last.
_SKIP = "Prefer not to say"

Value = int | str | None


def _lines(text: str, size: float, width: float) -> Iterator[str]:
    """A word that is wider than the page, such as an address, is broken and not cut short."""
    for line in wrapped(text, size, width):
        while measure(line, size) > width:
            fits = next(end for end in range(len(line)) if measure(line[: end + 1], size) > width)
            yield line[:fits]
            line = line[fits:]
        yield line


def _pages(text: str, width: float, most_lines: int) -> list[list[str]]:
    """A paragraph is split only if it is longer than a page."""
    pages: list[list[str]] = []
    for paragraph in text.split("\n\n"):
        lines = list(_lines(paragraph, _PROSE_SIZE, width))
        if pages and len(pages[-1]) + 1 + len(lines) <= most_lines:
            pages[-1] += ["", *lines]
        else:
            pages += [lines[first : first + most_lines] for first in range(0, len(lines), most_lines)]
    return pages


class _Page(Scene):
    """Choosing one of `options` and confirming it are two steps. Escape does nothing, so no page can be passed by."""

    def __init__(self, app: App, options: list[str]) -> None:
        super().__init__(app)
        self.options, self._opened = options, app.clock()
        self.chosen: int | None = None

    def confirm(self) -> None:
        raise NotImplementedError

    def button(self, button: Button, pressed: bool) -> None:
        digit = button.name.removeprefix("num_")
        if pressed and digit in self.keys():
            self.choose(self.keys().index(digit))
        elif button.name != "space":
            super().button(button, pressed)

    def keys(self) -> list[str]:
        return [str(number + 1) for number in range(len(self.options))]

    def choose(self, index: int, across: float = 0) -> None:
        if index != self.chosen:
            self.chosen = index
            self.app.sound("menu")

    def command(self, command: str) -> None:
        if command == "confirm" and self.app.clock() >= self._opened + _DOUBLE_PRESS:
            self.app.attempt(self.confirm)
        elif self.options and (step := {"left": -1, "up": -1, "right": 1, "down": 1}.get(command)):
            last = len(self.options) - 1
            self.choose(last * (step < 0) if self.chosen is None else min(max(self.chosen + step, 0), last))

    def draw_option(self, canvas: Canvas, index: int, area: Area, numbered: bool = False) -> None:
        """A `numbered` one is its own key."""
        chosen, y = index == self.chosen, area.centre[1]
        canvas.box(area, ACCENT if chosen else faded(RAISED, 0.8), 10)
        canvas.zones.append(Zone(area, partial(self.choose, index)))
        text, colour = self.options[index], WELL if chosen else TEXT
        if numbered:
            canvas.text(text, area.middle, y, 24, colour, True, CENTRE)
            return
        caps = () if self.app.on_pad else (self.keys()[index],)
        keycaps(canvas, caps, area.x + 12, y)
        left = area.x + 24 + max(caps_width(caps), 0)
        size = max(min(18, int((area.right - left - 12) / measure(text, 1))), 12)
        canvas.text(text, left, y, size, colour, width=area.right - left - 8)

    def draw_footer(self, canvas: Canvas, area: Area, hints: Mapping[str, str], note: str) -> None:
        """It goes under `area`. `hints` are by command."""
        y = min(canvas.page.footer_y, area.bottom + 40)
        prompt = "Choose one to go on." if self.options and self.chosen is None else ""
        canvas.text(prompt, area.x, y, 15, SOFT)
        controls: dict[tuple[str, ...], Hint] = {(name,): (self.caps(name), text) for name, text in hints.items()}
        self.draw_controls(canvas, controls, area.x + measure(prompt, 15) + 24 * bool(prompt), y, LEFT)
        canvas.text(note, area.right, y, 14, DIM, False, RIGHT)


class Reading(_Page):
    """Text over as many pages as it needs. Its choices appear only on the last."""

    def __init__(self, app: App, title: str, text: str, choices: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(app, [])
        self.title, self._text, self._choices = title, text, choices
        self._page, self._at_end = 0, False

    def command(self, command: str) -> None:
        if command in ("back", "page_up"):
            self._page = max(self._page - 1, 0)
        elif command == "page_down" and not self._at_end:
            self.confirm()
        else:
            super().command(command)

    def confirm(self) -> None:
        if not self._at_end:
            self._page += 1
            self._opened = self.app.clock()
        elif self.chosen is not None:
            self._choices[self.options[self.chosen]]()

    def draw(self, canvas: Canvas) -> None:
        area, step = canvas.page.column(_COLUMN), _PROSE_SIZE * LINE_SPACING
        inside = area.cut_bottom(_BUTTON, _GAP)[1].inset(_PADDING)
        pages = _pages(self._text, inside.width, int(inside.height // step))
        self._page = min(self._page, len(pages) - 1)  # A larger window has fewer.
        self._at_end = self._page == len(pages) - 1
        self.options = list(self._choices) * self._at_end
        self.chosen = 0 if len(self.options) == 1 else self.chosen if self._at_end else None
        canvas.text(self.title, area.x, canvas.page.title_y, 38, TEXT, True)
        card(canvas, sheet := area._replace(height=max(map(len, pages)) * step + 2 * _PADDING))
        for number, line in enumerate(pages[self._page]):
            canvas.text(line, inside.x, inside.y + (number + 0.5) * step, _PROSE_SIZE)
        buttons = area._replace(y=sheet.bottom + _GAP, height=_BUTTON)
        for index, place in enumerate(buttons.columns(2, _GAP)[: len(self.options)]):
            self.draw_option(canvas, index, place)
        hints = {"confirm": "Read on"} if not self._at_end else {} if self.chosen is None else {"confirm": "Confirm"}
        hints |= {"back": "Page before"} if self._page else {}
        self.draw_footer(canvas, buttons, hints, f"Page {self._page + 1} of {len(pages)}" * (len(pages) > 1))


class Asking(_Page):
    """One question of a study's questionnaire."""

    title = "Question"

    def __init__(self, app: App, question: StudyQuestion, place: str, on_reply: Callable[[Value], object]) -> None:
        """`place` says where in the study this is."""
        self._values: list[Value] = [*question.options, *[None] * (question.optional and question.kind != "text")]
        super().__init__(app, [_SKIP if value is None else str(value) for value in self._values])
        self._question, self._place, self._on_reply, self._typed = question, place, on_reply, ""

    def keys(self) -> list[str]:
        return ["0" if value is None else str(number) for number, value in enumerate(self._values, 1)]

    def typed(self, text: str) -> None:
        if self._question.kind == "text" and text.isprintable():
            self._typed = (self._typed + text).lstrip()[:MAX_TYPED]

    def command(self, command: str) -> None:
        if command == "erase":
            self._typed = self._typed[:-1]
        super().command(command)

    @property
    def _ready(self) -> bool:
        question = self._question
        return bool(self._typed or question.optional) if question.kind == "text" else self.chosen is not None

    def confirm(self) -> None:
        if self._ready:
            self._on_reply(self._typed.strip() or None if self.chosen is None else self._values[self.chosen])

    def draw(self, canvas: Canvas) -> None:
        question, area = self._question, canvas.page.column(_COLUMN, 520)
        canvas.text(self._place, area.x, area.y - 36, 17, SOFT)
        text = "\n".join(_lines(question.text, _QUESTION_SIZE, area.width))
        canvas.paragraph(text, area.x, area.y + 10, area.width, _QUESTION_SIZE, TEXT)
        room = area.cut_top(paragraph_height(text, _QUESTION_SIZE, area.width), 18)[1]
        {"rating": self._draw_scale, "choice": self._draw_choices, "text": self._draw_field}[question.kind](
            canvas, room
        )
        skips = question.kind == "text" and not self._typed
        hints = {"confirm": "Skip this question" if skips else "Continue"} if self._ready else {}
        self.draw_footer(canvas, area, hints, "To stop for now, close the window.")

    def _draw_scale(self, canvas: Canvas, room: Area) -> None:
        row = room._replace(y=room.y + 16, height=72)
        for index, place in enumerate(row.columns(len(self._question.options), 8)):
            self.draw_option(canvas, index, place, numbered=True)
        canvas.text(self._question.low or "", row.x + 4, row.bottom + 24, 17, SOFT, width=row.width / 2 - 8)
        canvas.text(
            self._question.high or "", row.right - 4, row.bottom + 24, 17, SOFT, False, RIGHT, row.width / 2 - 8
        )
        if self._question.optional:
            self.draw_option(canvas, len(self.options) - 1, Area(row.x, row.bottom + 70, 240, 44))

    def _draw_choices(self, canvas: Canvas, room: Area) -> None:
        rows = room._replace(height=min(room.height, 54 * len(self.options))).rows(len(self.options), 6)
        for index, place in enumerate(rows):
            self.draw_option(canvas, index, place)

    def _draw_field(self, canvas: Canvas, room: Area) -> None:
        field, step = room._replace(height=min(room.height - 26, 230)), _PROSE_SIZE * LINE_SPACING
        inside = field.inset(16)
        canvas.box(field, WELL, 12)
        canvas.box(field, ACCENT, 12, 1.5)
        lines = list(_lines(self._typed, _PROSE_SIZE, inside.width - 8))[-int(inside.height // step) :]
        for number, line in enumerate(lines if self._typed else ["Type your answer."]):
            canvas.text(line, inside.x, inside.y + (number + 0.5) * step, _PROSE_SIZE, TEXT if self._typed else DIM)
        end = measure(lines[-1] + " " * self._typed.endswith(" "), _PROSE_SIZE) + 1 if self._typed else -4
        canvas.box(Area(inside.x + end, inside.y + (len(lines) - 1) * step + 2, 2, step - 4), ACCENT)
        canvas.text(
            f"{len(self._typed)} of {MAX_TYPED} characters", field.right, field.bottom + 16, 13, DIM, False, RIGHT
        )
