"""The lesson and the practice game: a well, with a card of advice beside it."""

from collections.abc import Callable
from typing import cast, get_args

from tetris.client.app import App
from tetris.client.buttons import Button, Controls
from tetris.client.drawing.canvas import CENTRE, LEFT, Area, Canvas, paragraph_height
from tetris.client.drawing.dealer import Pose, draw_dealer
from tetris.client.drawing.hud import draw_hold, draw_queue
from tetris.client.drawing.theme import ACCENT, GOLD, RAISED, SOFT, TEXT
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.widgets import Hint, bar, card, figures, heading, keycaps
from tetris.client.scenes.scene import Scene
from tetris.game.records import Action
from tetris.sitting.display import GameDisplay
from tetris.sitting.lesson import EXERCISES, Cue, Lesson
from tetris.sitting.practice import Practice
from tetris.sitting.rehearsal import Rehearsal

_TRAY = 96


class Rehearsing(Scene):
    card_height: float  # On a tall page.

    def __init__(self, app: App, rehearsal: Rehearsal) -> None:
        super().__init__(app)
        self.rehearsal, self._controls = rehearsal, Controls(app.settings, [0])

    def draw_card(self, canvas: Canvas, area: Area) -> None:
        raise NotImplementedError

    def footer(self) -> dict[tuple[str, ...], Hint]:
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
        panel, room = page.body.cut_top(self.card_height, 20) if page.tall else page.panes(page.body, 0.42)
        well = Well.fitted(canvas, rules, room.cut_right(_TRAY, 16)[1], 46)
        draw_well(canvas, well, board, style)
        trays = Area(well.area.right + 16, well.area.y, _TRAY, well.area.height)
        draw_hold(canvas, board, style.skin, draw_queue(canvas, board, style.skin, trays, 0.6 * trays.height))
        card(canvas, panel)
        self.draw_card(canvas, panel.inset(24))
        self.draw_controls(canvas, self.footer(), page.body.x, page.footer_y, LEFT)

    def draw_advice(self, canvas: Canvas, area: Area, cue: Cue) -> None:
        """The dealer says it, unless the character is switched off."""
        if (style := self.style).character:
            if area.height > 0.55 * area.width:
                area, figure = area.cut_top(min(0.56 * area.height, 130), 10)
            else:
                figure, area = area.cut_left(min(area.height, area.width / 3), 10)
            draw_dealer(canvas, figure.centred(170, 170), Pose(cue.feeling, -0.6, (0.7, 0.2)), style)
        colour = TEXT if cue.actions else GOLD
        canvas.box(area, RAISED, 12)
        canvas.box(area, ACCENT if cue.actions else GOLD, 12, 1.5)
        inner, size = area.inset(12), 21 if area.width > 340 else 17
        height = paragraph_height(cue.text, size, inner.width)
        y = area.centre[1] - 18 * bool(cue.actions) - height / 2
        canvas.paragraph(cue.text, inner.x, y + 0.7 * size, inner.width, size, colour, CENTRE)
        if cue.actions:
            caps = tuple(cap for action in cue.actions for cap in self.action_caps(action)[:2])
            keycaps(canvas, caps or ("No key is set for this",), area.middle, y + height + 22, CENTRE)


class Teaching(Rehearsing):
    title, card_height = "Lesson", 350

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

    def footer(self) -> dict[tuple[str, ...], Hint]:
        return {("back",): (self.leaving_caps, "Skip the lesson")}

    def draw_card(self, canvas: Canvas, area: Area) -> None:
        lesson, exercise = self.lesson, self.lesson.exercise
        for number, step in enumerate(area._replace(height=6).columns(len(EXERCISES), 8)):
            bar(canvas, step, number < lesson.passed, GOLD)
        heading(canvas, f"Step {EXERCISES.index(exercise) + 1} of {len(EXERCISES)}", area.x, area.y + 32)
        canvas.text(exercise.name, area.x, area.y + 64, 30, TEXT, True)
        canvas.paragraph(exercise.idea, area.x, area.y + 106, area.width, 18, SOFT)
        self.draw_advice(canvas, area.cut_top(176 if canvas.page.tall else 214)[1], lesson.cue)


class Practising(Rehearsing):
    title, card_height = "Practice", 270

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

    def footer(self) -> dict[tuple[str, ...], Hint]:
        return {
            ("erase",): (self.caps("erase"), "Undo"),
            ("insight",): (self.action_caps("insight")[:1], "Hide hints" if self.practice.hints else "Show hints"),
            ("restart",): (self.action_caps("restart")[:1], "Start over"),
            ("back",): (self.leaving_caps, "Back"),
        }

    def draw_card(self, canvas: Canvas, area: Area) -> None:
        practice = self.practice
        canvas.text(f"From piece {practice.from_piece:,}", area.x, area.y + 12, 24, TEXT, True)
        note = "The same pieces come again. Nothing here counts towards your level or records."
        canvas.paragraph(note, area.x, area.y + 48, area.width, 15, SOFT)
        rest = area.cut_top(60 + paragraph_height(note, 15, area.width))[1]
        figures(canvas, {"Pieces": str(practice.moves), "Lines": str(practice.lines)}, rest.x, rest.y, 200)
        self.draw_advice(canvas, rest.cut_top(56)[1], self._cue())

    def _cue(self) -> Cue:
        if self.practice.over:
            return Cue("Over the top. Undo, and try another way.", (), "sorry")
        hints = "The gold dots mark a good place." if self.practice.hints else "No hints: it's all yours."
        return Cue(hints + " The piece waits for your first key." * self.practice.waiting)
