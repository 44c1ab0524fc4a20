"""The map of the levels, and the arrival in a new world."""

from collections.abc import Callable
from functools import partial

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, LEFT, RIGHT, Area, Canvas, Zone
from tetris.client.drawing.dealer import Pose, draw_dealer, speech_bubble
from tetris.client.drawing.effects import draw_confetti
from tetris.client.drawing.journey import draw_trail, draw_world
from tetris.client.drawing.scenery import SCENERIES, Scenery
from tetris.client.drawing.theme import GOLD, SOFT, TEXT, WELL, faded
from tetris.client.drawing.widgets import fitting
from tetris.client.scenes.scene import Scene
from tetris.modes.levels import TOP_LEVEL
from tetris.modes.worlds import WORLDS, World, world_at


class InWorld(Scene):
    """It has that world's backdrop and music."""

    world: World

    @property
    def scenery(self) -> Scenery:
        return SCENERIES[self.world.key]


class Journey(InWorld):
    title = "Journey"
    brightness = 0.3

    def __init__(self, app: App, play: Callable[[], object]) -> None:
        super().__init__(app)
        self._play, self._across = play, 1
        self.world = world_at(app.profile.rating.level)

    def command(self, command: str) -> None:
        steps = {"left": -1, "right": 1, "up": -self._across, "down": self._across}
        if command in steps:
            self._visit(WORLDS[(WORLDS.index(self.world) + steps[command]) % len(WORLDS)])
        elif command == "confirm":
            self.app.pop()
            self._play()
        else:
            super().command(command)

    def draw(self, canvas: Canvas) -> None:
        page, profile = canvas.page, self.app.profile
        level, self._across = profile.rating.level, 2 if page.tall else 3
        won = frozenset(
            game.setup.rating.level for game in profile.stages if game.end and game.end.reason == "finished"
        )
        self.draw_title(canvas)
        note = f"Level {level} of {TOP_LEVEL}. A star marks each level that you have won."
        canvas.text(note, page.body.right, page.title_y + 6, 15, SOFT, False, RIGHT)
        areas = [
            area for row in page.body.rows(len(WORLDS) // self._across, 18) for area in row.columns(self._across, 18)
        ]
        for world, area in zip(WORLDS, areas, strict=True):
            draw_world(canvas, world, area, level, won, self.style, world == self.world)
            canvas.zones.append(Zone(area, partial(self._visit, world)))
        controls = {
            ("left", "right"): (self.caps("left", "right"), "Look and listen"),
            ("confirm",): (self.caps("confirm"), f"Play level {level}"),
            ("back",): (self.caps("back"), "Back"),
        }
        self.draw_controls(canvas, controls, page.body.x, page.footer_y, LEFT)

    def _visit(self, world: World, across: float = 0) -> None:
        self.world = world
        self.app.sound("menu")


class Arrival(InWorld):
    """It lies on the first game in a world, which counts in when it is uncovered."""

    brightness = 1

    def __init__(self, app: App, level: int) -> None:
        super().__init__(app)
        self._level, self.world, self._opened = level, world_at(level), app.clock()
        self.title = self.world.name
        app.sound("win")

    def command(self, command: str) -> None:
        super().command("back" if command == "confirm" else command)

    def draw(self, canvas: Canvas) -> None:
        page, style, world = canvas.page, self.style, self.world
        area = page.column(620, 500)
        draw_confetti(canvas, page.whole, style, style.now - self._opened)
        canvas.glow(Area(area.x - 140, area.y - 110, area.width + 280, 350), faded(WELL, 0.6))
        number = f"A NEW WORLD · {WORLDS.index(world) + 1} OF {len(WORLDS)}"
        canvas.text(number, area.middle, area.y, 17, GOLD, True, CENTRE)
        canvas.text(world.name, area.middle, area.y + 56, fitting(world.name, 72, area.width), TEXT, True, CENTRE)
        canvas.text(world.mood, area.middle, area.y + 114, 21, TEXT, False, CENTRE)
        trail, middle = area.cut_top(150)[1].cut_bottom(76, 10)
        if style.character:
            bubble, face = middle.centred(300, 250).cut_top(50, 14)
            speech_bubble(canvas, world.greeting, bubble, 17)
            draw_dealer(canvas, face, Pose("delighted", since=self._opened), style)
        draw_trail(canvas, world, trail, self._level)
        begin = self.caps("confirm"), f"Begin level {self._level}"
        self.draw_controls(canvas, {("confirm",): begin}, page.middle, page.footer_y, CENTRE)
