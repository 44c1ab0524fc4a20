"""The lesson and the practice game: a well, with a card of advice beside it."""

from collections.abc import Callable
from functools import partial
from typing import cast, get_args

from tetris.client.app import App
from tetris.client.buttons import Button, Controls
from tetris.client.drawing.canvas import CENTRE, Area, Canvas, Zone, paragraph_height
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, RAISED, SOFT, TEXT
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.widgets import (
    Hints,
    bar,
    card,
    figures,
    heading,
    hint_areas,
    hint_row,
    key_list,
    keycaps,
    piece_icon,
)
from tetris.client.scenes.scene import Scene
from tetris.game.records import Action
from tetris.sitting.display import GameDisplay
from tetris.sitting.lesson import EXERCISES, Lesson
from tetris.sitting.practice import Practice
from tetris.sitting.rehearsal import Rehearsal

_TRAY = 92


class Rehearsing(Scene):
    def __init__(self, app: App, rehearsal: Rehearsal) -> None:
        super().__init__(app)
        self.rehearsal, self._controls = rehearsal, Controls(app.settings, [0])

    def draw_card(self, canvas: Canvas, area: Area) -> None:
        raise NotImplementedError

    def footer(self) -> dict[str, tuple[tuple[str, ...], str]]:
        """Each command, with its keys and its name."""
        raise NotImplementedError

    @property
    def heard(self) -> GameDisplay:
        return self.rehearsal.display

    @property
    def leaving_caps(self) -> tuple[str, ...]:
        return self.action_caps("pause")[:1] if self.app.on_pad else self.caps("back")

    def update(self) -> None:
        self.rehearsal.update()

    def button(self, button: Button, pressed: bool) -> None:
        """A button that plays does nothing else. On a pad, B turns the piece, so the pause button leaves."""
        _, action = self._controls.action(button) or (0, "")
        if action in get_args(Action):
            self.rehearsal.press(cast(Action, action), pressed)
        elif pressed and (button.name == "escape" or (action == "pause" and button.on_pad)):
            self.command("back")
        elif pressed and (action or button.command == "erase"):
            self.command(action or "erase")

    def command(self, command: str) -> None:
        if command == "pause":
            self.rehearsal.pause()
        else:
            super().command(command)

    def interrupt(self) -> None:
        self.rehearsal.pause()

    def draw(self, canvas: Canvas) -> None:
        page, style = canvas.page, self.style
        self.rehearsal.pose()
        board, rules = self.rehearsal.display.boards[0], self.rehearsal.setup.rules
        self.draw_title(canvas)
        panel, room = page.panes(page.body, 0.34 if page.tall else 0.42)
        well = Well.fitted(canvas, rules, room.cut_right(_TRAY, 16)[1], 46)
        draw_well(canvas, well, board, style)
        trays = {"Next": board.picture.shown[1:2]} if rules.preview else {}
        trays |= {"Hold": board.picture.held or ""} if rules.hold else {}
        for number, (name, piece) in enumerate(trays.items()):
            card(canvas, tray := Area(well.area.right + 16, well.area.y + number * (_TRAY + 12), _TRAY, _TRAY))
            heading(canvas, name, tray.middle, tray.y + 18, CENTRE)
            if piece:
                piece_icon(canvas, piece, tray.middle, tray.y + 58, 18, style.skin)
        card(canvas, panel)
        self.draw_card(canvas, panel.inset(26))
        footer = self.footer()
        hints: Hints = tuple(footer.values())
        hint_row(canvas, hints, page.body.x, page.footer_y)
        for command, area in zip(footer, hint_areas(canvas, hints, page.body.x, page.footer_y), strict=True):
            canvas.zones.append(Zone(area, partial(self._click, command)))

    def _click(self, command: str, across: float) -> None:
        self.command(command)


class Teaching(Rehearsing):
    title = "Lesson"

    def __init__(self, app: App, then: Callable[[], object]) -> None:
        """`then` follows, whether the lesson is finished or skipped."""
        self.lesson, self._then = Lesson(app), then
        super().__init__(app, self.lesson)

    def update(self) -> None:
        super().update()
        if self.lesson.over:
            self.command("back")

    def command(self, command: str) -> None:
        super().command(command)
        if command == "back":
            self._then()

    def footer(self) -> dict[str, tuple[tuple[str, ...], str]]:
        return {"back": (self.leaving_caps, "Skip the lesson")}

    def draw_card(self, canvas: Canvas, area: Area) -> None:
        lesson, exercise = self.lesson, self.lesson.exercise
        for number, step in enumerate(area._replace(height=6).columns(len(EXERCISES), 8)):
            bar(canvas, step, number < lesson.passed, GOLD)
        heading(canvas, f"Step {EXERCISES.index(exercise) + 1} of {len(EXERCISES)}", area.x, area.y + 32)
        canvas.text(exercise.name, area.x, area.y + 64, 30, TEXT, True)
        canvas.paragraph(exercise.idea, area.x, area.y + 106, area.width, 18, SOFT)
        below = area.cut_top(110 + paragraph_height(exercise.idea, 18, area.width))[1]
        box, (text, actions) = below.centred(below.width, 132), lesson.cue
        canvas.box(box, RAISED, 12)
        canvas.box(box, GOLD if lesson.resting else ACCENT, 12, 1.5)
        caps = tuple(cap for action in actions for cap in self.action_caps(action)[:2])
        inner, size = box.inset(14), 22 if box.width > 380 else 18
        y = box.centre[1] - 20 * bool(actions) - paragraph_height(text, size, inner.width) / 2 + 0.7 * size
        canvas.paragraph(text, inner.x, y, inner.width, size, GOLD if lesson.resting else TEXT, CENTRE)
        if actions:
            keycaps(canvas, caps or ("No key is set for this",), box.middle, box.centre[1] + 28, CENTRE)


class Practising(Rehearsing):
    title = "Practice"

    def __init__(self, app: App, practice: Practice) -> None:
        super().__init__(app, practice)
        self.practice = practice

    def command(self, command: str) -> None:
        if command == "erase":
            self.practice.undo()
        elif command == "restart":
            self.practice.start_over()
        elif command == "insight":
            self.practice.hints = not self.practice.hints
        else:
            super().command(command)

    def footer(self) -> dict[str, tuple[tuple[str, ...], str]]:
        return {
            "erase": (self.caps("erase"), "Undo"),
            "insight": (self.action_caps("insight")[:1], "Hide hints" if self.practice.hints else "Show hints"),
            "restart": (self.action_caps("restart")[:1], "Start over"),
            "back": (self.leaving_caps, "Back"),
        }

    def draw_card(self, canvas: Canvas, area: Area) -> None:
        practice = self.practice
        canvas.text(f"From piece {practice.from_piece:,}", area.x, area.y + 12, 24, TEXT, True)
        note = "The same pieces come again. Nothing here counts towards your level or records."
        canvas.paragraph(note, area.x, area.y + 48, area.width, 15, DIM)
        rest = area.cut_top(60 + paragraph_height(note, 15, area.width))[1]
        figures(canvas, {"Pieces": str(practice.moves), "Lines": str(practice.lines)}, rest.x, rest.y, 200)
        advice = "The gold dots mark a good place." if practice.hints else "Hints are hidden."
        advice = "Over the top. Undo, and try another way." if practice.over else advice
        canvas.paragraph(advice, rest.x, rest.y + 68, rest.width, 17, GOLD)
        if (keys := rest.cut_top(104)[1]).height > 200:
            key_list(canvas, self.key_hints()[:8], keys)
