"""The end of a game: why it ended, what it changed, and how it went."""

from collections.abc import Callable
from functools import partial

from tetris.client.app import App
from tetris.client.buttons import Button, Controls
from tetris.client.drawing.canvas import RIGHT, Area, Canvas, paragraph_height
from tetris.client.drawing.dealer import Pose, draw_dealer
from tetris.client.drawing.effects import draw_confetti
from tetris.client.drawing.results import draw_last_board, draw_last_boards, draw_ranking, draw_solo_result
from tetris.client.drawing.scenery import Scenery, scenery_for
from tetris.client.drawing.theme import GOLD, SOFT, TEXT
from tetris.client.drawing.widgets import card, fitting, heading, warning
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.question import Question
from tetris.sitting.sitting import Sitting
from tetris.sitting.story import tell_story

GUARD_SECONDS = 0.7
MATCH_GUARD_SECONDS = 1.5  # Another's last move can end a match, so it comes as more of a surprise.
_QUESTION_HEIGHT = 60


class KeyGuard:
    """Keeps presses that were meant for a game from the screen that follows it."""

    def __init__(self, app: App, seconds: float, plays: Callable[[Button], object]) -> None:
        """`plays` says whether a button is one of the game's. Those are ignored until all of them have rested."""
        self._app, self._seconds, self._plays = app, seconds, plays
        self._first_until = self._until = app.clock() + seconds

    @property
    def up(self) -> bool:
        return self._app.clock() < self._until

    def stops(self, button: Button, pressed: bool) -> bool:
        now = self._app.clock()
        if stopped := self.up and bool(self._plays(button)):
            self._until = now + self._seconds if pressed else self._until
        if stopped := stopped or now < self._first_until or button.name == "space":
            self._app.stop_repeating()
        return stopped


class Ending(Menu):
    """A verdict, the result, each person's question, and the ways on."""

    row_height, brightness = 36, 0.8

    def __init__(self, app: App, sitting: Sitting, again: Callable[[], object], ways_on: list[Item]) -> None:
        """It lies on the game's scene. `ways_on` are offered between playing again and leaving."""
        super().__init__(app)
        self._sitting, self._display, self._outcome = sitting, sitting.display, sitting.conclude()
        self._again, self._ways_on, self.title = again, ways_on, self._outcome.headline
        self._opened, seconds = app.clock(), MATCH_GUARD_SECONDS if sitting.setup.match else GUARD_SECONDS
        self._guard = KeyGuard(app, seconds, Controls(app.settings, sitting.people, sitting.pads).action)
        sides = zip(sitting.people, (0, 1) if len(sitting.people) > 1 else (None,), strict=False)
        self.questions = [Question(app, partial(sitting.answer, board), side) for board, side in sides]
        topped_out, glad = self._outcome.end.reason == "topped_out", self._outcome.won or self._outcome.new_record
        self._story = "" if sitting.setup.match else " ".join(tell_story(self._display.boards[0], topped_out))
        self._pose = Pose("delighted", since=self._opened) if glad else Pose("sorry" if topped_out else "calm")

    @property
    def scenery(self) -> Scenery:
        return scenery_for(self._display)

    def items(self) -> list[Item]:
        rating = self._sitting.next_rating
        again = Item(f"Play level {rating.level}" if rating else "Play again", self._again)
        return [*[again] * bool(self._sitting.next_choice), *self._ways_on, Item("Leave", partial(self.app.pop, 2))]

    def button(self, button: Button, pressed: bool) -> None:
        if pressed and self.action_of(button) == "restart" and not button.command and len(self.questions) < 2:
            self._again()
        elif not self._guard.stops(button, pressed) and pressed and not any(q.take(button) for q in self.questions):
            super().button(button, pressed)

    def command(self, command: str) -> None:
        if command == "back":
            self.app.pop(2)
        else:
            super().command(command)

    def draw(self, canvas: Canvas) -> None:
        style, outcome, display, page = self.style, self._outcome, self._display, canvas.page
        room, panel = page.beside_panel(page.play_area)
        if outcome.won or outcome.new_record:
            draw_confetti(canvas, room, style, style.now - self._opened)
        card(canvas, panel)
        ways_on, area = self._draw_verdict(canvas, panel.inset(20)).cut_bottom(self.row_height * self.count(), 8)
        questions, area = area.cut_bottom(_QUESTION_HEIGHT * len(self.questions), 10)
        if display.setup.match:
            draw_last_boards(canvas, display, style, room)
            if (spare := draw_ranking(canvas, display, outcome, area)).height >= 90 and style.character:
                draw_dealer(canvas, spare.centred(170, 170), self._pose, style)
        else:
            draw_last_board(canvas, display, style, room, self._story * style.character, self._pose)
            draw_solo_result(canvas, self._sitting, outcome, area)
        self._draw_questions(canvas, questions)
        self.draw_list(canvas, ways_on._replace(y=ways_on.y + 6, height=ways_on.height + 1))
        if not self._guard.up:
            self.draw_footer(canvas, panel.x + 20, page.play_footer_y)
        warning(canvas, self._sitting.warning)

    def _draw_verdict(self, canvas: Canvas, area: Area) -> Area:
        """Returns the room that is left."""
        layouts = (gap.join((self._outcome.why, self._display.remark)) for gap in ("\n", " "))
        why = min(layouts, key=lambda text: paragraph_height(text, 14, area.width))  # A line each, if no taller.
        size = max(20, fitting(self.title, 34, area.width))
        canvas.text(self.title, area.x, area.y + 14, size, GOLD if self._outcome.won else TEXT, True, width=area.width)
        canvas.paragraph(why, area.x, area.y + 48, area.width, 14, SOFT)
        return area.cut_top(44 + paragraph_height(why, 14, area.width))[1]

    def _draw_questions(self, canvas: Canvas, area: Area) -> None:
        for number, (question, board) in enumerate(zip(self.questions, self._sitting.people, strict=False)):
            y = area.y + 8 + _QUESTION_HEIGHT * number
            heading(canvas, self._sitting.thanks if question.answer else "How was it? (optional)", area.x, y)
            if len(self.questions) > 1:
                canvas.text(self._display.boards[board].name, area.right, y, 14, SOFT, True, RIGHT, area.width - 180)
            question.draw(canvas, Area(area.x, y + 13, area.width, 35), 15 if area.width > 400 else 13)
