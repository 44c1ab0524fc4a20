"""The first screen."""

from functools import partial

from tetris.client.drawing.canvas import Area, Canvas
from tetris.client.drawing.theme import SOFT, TEXT
from tetris.client.drawing.widgets import Hints, card, heading, key_list, mosaic
from tetris.client.scenes import launch
from tetris.client.scenes.menu import LIST, Item, Menu
from tetris.client.scenes.modes import Modes
from tetris.client.scenes.players import Players
from tetris.client.scenes.preparing import draw_progress
from tetris.client.scenes.progress import Progress
from tetris.client.scenes.saved import SavedGames
from tetris.client.scenes.settings import SettingsMenu
from tetris.sitting import words
from tetris.sitting.choice import Choice

_LOGO = (
    "ZZZ.LLL.OOO.SS..I.TTT",
    ".Z..L....O..S.S.I.T..",
    ".Z..LL...O..SS..I.TTT",
    ".Z..L....O..S.S.I...T",
    ".Z..LLL..O..S.S.I.TTT",
)
_KEYS = Area(780, 196, 420, 442)


class Home(Menu):
    area, row_height = Area(LIST.x, 286, LIST.width, 356), 44

    def items(self) -> list[Item]:
        app, profile = self.app, self.app.profile
        stage = f"Stages, level {profile.rating.level}" if app.listed else ""
        items = [
            Item("Play", partial(launch.start, app, Choice()), stage),
            Item("Modes", self.opener(Modes)),
            Item("Saved games", self.opener(SavedGames)),
            Item("Progress", self.opener(Progress)),
            Item("Switch player", self.opener(Players), app.settings.player),
            Item("Settings", self.opener(SettingsMenu)),
            Item("Quit", app.quit),
        ]
        if game := profile.unfinished:
            where = f"{words.game_title(game.setup)}, {words.counted(game.pieces, 'piece')} in"
            items.insert(0, Item("Continue", partial(launch.carry_on, app, app.catalogue.path(game)), where))
        return items

    def command(self, command: str) -> None:
        """Going back once too often must not close the game."""
        super().command("last" if command == "back" else command)

    def hints(self) -> Hints:
        return super().hints()[:-1]

    def draw(self, canvas: Canvas) -> None:
        canvas.text("A D A P T I V E", LIST.x, 90, 30, SOFT, True)
        mosaic(canvas, _LOGO, LIST.x, 122, 25, self.style.skin)
        self.draw_list(canvas)
        canvas.paragraph(words.TAGLINE, _KEYS.x, 130, _KEYS.width, 21, TEXT)
        card(canvas, _KEYS)
        heading(canvas, "How to play", _KEYS.x + 28, _KEYS.y + 30)
        key_list(canvas, self.key_hints(), Area(_KEYS.x + 28, _KEYS.y + 50, _KEYS.width - 56, _KEYS.height - 70))
        self.draw_footer(canvas)
        if not self.app.ready:
            draw_progress(canvas, self.app, _KEYS._replace(y=668))
