"""A participant's way through a study. Nothing here may tell one condition from another."""

from collections.abc import Callable
from functools import partial

from tetris.client.app import App
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import CENTRE, Area, Canvas, Zone
from tetris.client.drawing.page import Page
from tetris.client.drawing.theme import SOFT, TEXT
from tetris.client.drawing.widgets import Hints, card, heading, hint_row, key_list
from tetris.client.scenes import launch
from tetris.client.scenes.end import GUARD_SECONDS, KeyGuard
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.play import Playing
from tetris.client.scenes.preparing import draw_progress
from tetris.client.scenes.question import OPINIONS, Question
from tetris.client.scenes.scene import Scene
from tetris.client.scenes.study_pages import Asking, Reading
from tetris.modes.records import Opinion
from tetris.modes.setup import MODES
from tetris.sitting import words
from tetris.sitting.study import open_step, question_place, save_answer, save_consent, save_reply, step_title
from tetris.storage.journal import read_summary
from tetris.storage.study import Study, StudyStep

_ENDINGS = {"topped_out": "The stack went over the top.", "time_limit": "Time is up.", "finished": "You finished."}


class StudyMenu(Menu):
    """The welcome, the screen between games, and the thanks."""

    def list_area(self, page: Page) -> Area:
        return page.list.cut_bottom(92)[0]

    def __init__(self, app: App, study: Study, player: str) -> None:
        super().__init__(app)
        self._study, self._player = study, player
        self._step: StudyStep | None = None
        self._stale = self._first_visit = True
        self._starting = False
        self.title = "Welcome"

    def update(self) -> None:
        if self._stale:
            self._find_step()
        elif self._starting and self.app.ready:
            self._starting = False
            launch.attempt(self.app, self._play)

    def _find_step(self) -> None:
        self._step = step = self._study.next_step(self._player, self.app.saves, lambda damage: None)
        self.selected = 0
        if page := step and self._page_for(step):
            self.app.push(page)
        else:
            self.title = "Thank you" if not step else "Welcome" if self._first_visit else "Take a break"
            self._stale = self._first_visit = False
            if not step and (debrief := self._study.protocol.debrief):
                self.app.push(Reading(self.app, "Thank you", debrief, {"Close": self.app.quit}))

    def _page_for(self, step: StudyStep) -> Scene | None:
        app, protocol = self.app, self._study.protocol
        if step.need == "consent":
            agree = partial(self._keep, save_consent, step)
            return Reading(
                app,
                "Taking part",
                protocol.consent or "",
                {"I agree to take part": agree, "I do not agree": self._decline},
            )
        if step.question:
            place = question_place(step, protocol)
            return Asking(app, step.question, place, partial(self._keep, save_reply, step))
        if step.need == "answer":
            self._first_visit = False
            return FeltQuestion(app, step, partial(self._keep, save_answer, step))
        return None

    def _keep(self, save: Callable[..., None], step: StudyStep, *said: object) -> None:
        """Save what the page on top was told, and go on."""
        save(self.app.saves, step, *said)
        self.app.pop()
        self.update()

    def _decline(self) -> None:
        text = "You have chosen not to take part. Nothing about you has been stored."
        self.app.push(Reading(self.app, "Thank you", text, {"Close": self.app.quit}))

    def items(self) -> list[Item]:
        if not (step := self._step):
            return [Item("Close", self.app.quit)]
        go = Item("Continue" if step.begun else "Start", self._ask_to_play)
        return [go._replace(value=step_title(step)), Item("Stop for now", self.app.quit, "Your place is kept")]

    def command(self, command: str) -> None:
        if not self._stale and command != "back":
            super().command(command)

    def hints(self) -> Hints:
        return super().hints()[:-1]

    def draw(self, canvas: Canvas) -> None:
        page = canvas.page
        self.draw_title(canvas)
        size = 19 if page.list.width > 480 else 16
        canvas.paragraph(self._words(), page.list.x, page.list.y + 20, page.list.width, size, SOFT)
        self.draw_list(canvas)
        self.draw_footer(canvas)
        if not self.app.ready:
            draw_progress(canvas, self.app, page.detail._replace(y=page.footer_y - 10))
        if self._step:
            card(canvas, page.detail)
            heading(canvas, "How to play", page.text.x, page.text.y + 4)
            hints = tuple(hint for hint in self.key_hints()[:9] if hint[1] != "Hold" or self._step.setup.rules.hold)
            key_list(canvas, hints, page.text._replace(y=page.text.y + 26, height=page.text.height - 20))

    def _words(self) -> str:
        if not (step := self._step):
            return "You have played every game, and your answers are saved."
        design, mode = self._study.design, MODES[step.setup.mode]
        goal = f" Try to reach {words.counted(mode.goal(step.setup), mode.unit)}." * bool(mode.unit)
        plan = f"You play {'a practice game, then ' * bool(design.practice)}{words.counted(step.games, 'game')}. "
        more = ", and answer a few questions" * bool(self._study.protocol.asked("after"))
        return (
            f"You are playing as {self._player}.\n\n"
            f"{plan}After each one, you say whether it was too easy, just right or too hard{more}.\n\n"
            f"Fill rows to clear them, and keep the stack below the top.{goal} "
            f"The next game lasts at most {words.duration(step.setup.time_limit or 0)}.\n\nStart when you are ready."
        )

    def _ask_to_play(self) -> None:
        """The usual waiting screen would say that the game adapts, so any wait is spent here."""
        self._starting = True

    def _play(self) -> None:
        if step := self._step:
            self.app.push(Playing(self.app, open_step(self.app, self._study, step), self._after_game))
            self._stale = True

    def _after_game(self) -> None:
        self.app.pop()
        self.update()


class FeltQuestion(Scene):
    """It cannot be skipped, and no answer is chosen beforehand."""

    title = "How was that game?"

    def __init__(self, app: App, step: StudyStep, on_answer: Callable[[Opinion], object]) -> None:
        super().__init__(app)
        assert step.journal
        self._on_answer, self._question = on_answer, Question(app)
        self._guard = KeyGuard(app, GUARD_SECONDS, self.action_of)
        end = read_summary(step.journal).end
        self._news = f"{step_title(step)} is over. {_ENDINGS.get(end.reason, '') if end else ''}".strip()

    def button(self, button: Button, pressed: bool) -> None:
        if not self._guard.stops(button, pressed) and pressed and not self._question.take(button):
            super().button(button, pressed)

    def command(self, command: str) -> None:
        answer = self._question.answer
        if command in ("left", "right"):
            place = (OPINIONS.index(answer) if answer else 1) + (1 if command == "right" else -1)
            self._question.say(OPINIONS[min(max(place, 0), len(OPINIONS) - 1)])
        elif command == "confirm" and answer:
            self.app.attempt(partial(self._on_answer, answer))

    def draw(self, canvas: Canvas) -> None:
        area = canvas.page.column(660, 270)
        canvas.text(self._news, area.middle, area.y, 19, SOFT, False, CENTRE)
        canvas.text(self.title, area.middle, area.y + 56, 38, TEXT, True, CENTRE)
        self._question.draw(canvas, area._replace(y=area.y + 114, height=72), 20)
        if self._question.answer:
            hint_row(canvas, ((self.caps("confirm"), "Continue"),), area.middle, area.y + 236, CENTRE)
            button = Area(area.middle - 80, area.y + 216, 160, 40)
            canvas.zones.append(Zone(button, lambda across: self.command("confirm")))
        else:
            canvas.text("Choose one to go on.", area.middle, area.y + 235, 15, SOFT, False, CENTRE)
