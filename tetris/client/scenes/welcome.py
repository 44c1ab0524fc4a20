"""A new player's one question, and the screen that follows their lesson."""

from collections.abc import Callable
from functools import partial

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, Area, Canvas, paragraph_height
from tetris.client.drawing.dealer import Pose, draw_dealer
from tetris.client.drawing.page import Page
from tetris.client.drawing.scenery import SCENERIES, Scenery
from tetris.client.drawing.theme import SOFT, TEXT
from tetris.client.drawing.widgets import mosaic
from tetris.client.scenes.menu import Item, Menu
from tetris.modes.levels import PLACEMENT_GAMES
from tetris.modes.placement import Experience
from tetris.modes.worlds import WORLDS
from tetris.sitting.persona import Feeling

_EMBLEM = ("....T.......", "OO.TTT..SS.L", "OOIIII.SSLLL")
_PLACING = f"Your first {PLACEMENT_GAMES} stages find the level that suits you."
_ANSWERS: dict[Experience, tuple[str, str]] = {
    "new": ("I'm new to this", "A one-minute lesson, and then a gentle first stage."),
    "played": ("I have played before", f"You know how to move, turn and clear rows. {_PLACING}"),
    "strong": (
        "I'm a strong player",
        f"You use hold, seldom leave a hole, and place about a piece a second. {_PLACING}",
    ),
}


class Greeting(Menu):
    """A short list in the middle of the page, under a headline and a few words."""

    row_height = 52
    lead = ""
    feeling: Feeling = "kind"

    def list_area(self, page: Page) -> Area:
        column = page.column(460, 470)
        return Area(column.x, column.y + 220, column.width, 3 * self.row_height + 1)

    def draw(self, canvas: Canvas) -> None:
        page, rows = canvas.page, self.list_area(canvas.page)
        words = page.column(560)
        if (style := self.style).character:
            draw_dealer(canvas, Area(page.middle - 65, rows.y - 282, 130, 130), Pose(self.feeling, -0.6), style)
        else:
            mosaic(canvas, _EMBLEM, page.middle - 11 * len(_EMBLEM[0]), rows.y - 236, 22, style.skin)
        canvas.text(self.title, page.middle, rows.y - 122, 42, TEXT, True, CENTRE)
        top = rows.y - 40 - paragraph_height(self.lead, 19, words.width) / 2
        canvas.paragraph(self.lead, words.x, top, words.width, 19, TEXT, CENTRE)
        self.draw_list(canvas)
        canvas.paragraph((self.current or Item("")).help, rows.x, rows.bottom + 26, rows.width, 16, SOFT, CENTRE)
        self.draw_footer(canvas)


class Welcome(Greeting):
    title, lead, back_hint = "Welcome", "How much Tetris have you played?", "Skip"

    def __init__(self, app: App, teach: Callable[[], object]) -> None:
        super().__init__(app)
        self._teach = teach

    @property
    def scenery(self) -> Scenery:
        return SCENERIES[WORLDS[0].key]

    def items(self) -> list[Item]:
        return [Item(label, partial(self._answer, key), help=about) for key, (label, about) in _ANSWERS.items()]

    def command(self, command: str) -> None:
        if command == "back":
            self._answer("played")
        else:
            super().command(command)

    def _answer(self, experience: Experience) -> None:
        self.app.pop()
        self.app.attempt(partial(self.app.welcome, experience))
        if experience == "new":
            self._teach()


class AfterLesson(Greeting):
    title, back_hint = "You're ready", "Menu"
    feeling = "delighted"
    lead = "The dealer picks your pieces, and helps when you need it. Keep the stack below the top until the finish."

    def __init__(self, app: App, play: Callable[[], object], teach: Callable[[], object]) -> None:
        super().__init__(app)
        self._play, self._teach = play, teach

    def items(self) -> list[Item]:
        first = not self.app.profile.games
        return [
            Item(
                "Play your first stage" if first else "Play a stage",
                partial(self._go, self._play),
                help=_PLACING * first,
            ),
            Item("Take the lesson again", partial(self._go, self._teach)),
            Item("Go to the menu", self.app.pop, help="The lesson is always there."),
        ]

    def _go(self, onwards: Callable[[], object]) -> None:
        self.app.pop()
        onwards()
