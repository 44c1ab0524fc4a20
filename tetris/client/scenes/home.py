"""The first screen."""

from functools import partial

from tetris.client.drawing.canvas import Canvas, paragraph_height
from tetris.client.drawing.dealer import Pose, draw_dealer, speech_bubble
from tetris.client.drawing.theme import SOFT, TEXT
from tetris.client.drawing.widgets import Hints, card, heading, key_list, mosaic
from tetris.client.scenes import launch
from tetris.client.scenes.journey import Journey
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.modes import Modes
from tetris.client.scenes.players import Players
from tetris.client.scenes.preparing import draw_progress
from tetris.client.scenes.progress import Progress
from tetris.client.scenes.saved import SavedGames
from tetris.client.scenes.settings import SettingsMenu
from tetris.modes.worlds import world_at
from tetris.sitting import words
from tetris.sitting.choice import Choice

_LOGO = (
    "ZZZ.LLL.OOO.SS..I.TTT",
    ".Z..L....O..S.S.I.T..",
    ".Z..LL...O..SS..I.TTT",
    ".Z..L....O..S.S.I...T",
    ".Z..LLL..O..S.S.I.TTT",
)


class Home(Menu):
    brightness = 0.7

    def items(self) -> list[Item]:
        app, profile = self.app, self.app.profile
        stage = f"Stages, {words.next_stage(profile.rating)}" if app.listed else ""
        play = partial(launch.start, app, Choice())
        items = [
            Item("Play", play, stage),
            Item("Journey", self.opener(Journey, play), world_at(profile.rating.level).name if app.listed else ""),
            Item("Modes", self.opener(Modes)),
            Item("Lesson", partial(launch.teach, app)),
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

    def update(self) -> None:
        if self.app.listed and self.app.needs_welcome:
            launch.greet(self.app)

    def command(self, command: str) -> None:
        """Going back once too often must not close the game."""
        super().command("last" if command == "back" else command)

    def hints(self) -> Hints:
        return super().hints()[:-1]

    def draw(self, canvas: Canvas) -> None:
        page, style = canvas.page, self.style
        left, right = page.panes(page.body._replace(y=page.title_y, height=page.body.bottom - page.title_y), 0.52)
        cell = min(21, left.width / len(_LOGO[0]), left.height / 34)
        canvas.text("A D A P T I V E", left.x, left.y, 1.2 * cell, SOFT, True)
        mosaic(canvas, _LOGO, left.x, left.y + 1.2 * cell, cell, style.skin)
        self.draw_list(canvas, left.cut_top(7.2 * cell)[1])
        greeting, keys = right.cut_top(min(0.4 * right.height, right.height - 310), 10)
        if style.character:
            bubble, face = greeting.cut_top(paragraph_height(words.GREETING, 16, right.width - 28) + 6, 12)
            speech_bubble(canvas, words.GREETING, bubble, 16)
            draw_dealer(canvas, face, Pose("kind", gaze=(-0.6, 0.4)), style)
        else:
            canvas.paragraph(words.TAGLINE, right.x, right.y + 30, right.width, 19, TEXT)
        card(canvas, keys)
        heading(canvas, "How to play", keys.x + 22, keys.y + 22)
        key_list(canvas, self.key_hints()[:9], keys.inset(22)._replace(y=keys.y + 38, height=keys.height - 50))
        self.draw_footer(canvas)
        if not self.app.ready:
            beside_hints = keys.cut_right(0.6 * keys.width)[0] if page.tall else keys
            draw_progress(canvas, self.app, beside_hints._replace(y=page.footer_y - 10))
