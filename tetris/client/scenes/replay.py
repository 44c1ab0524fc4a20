"""Watching a saved game, with pause, speed and seeking."""

from collections.abc import Callable

from tetris.client.app import App
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import CENTRE, RIGHT, Area, Canvas, Zone
from tetris.client.drawing.hud import draw_game
from tetris.client.drawing.insight import draw_insight
from tetris.client.drawing.match import draw_match
from tetris.client.drawing.scenery import draw_game_scenery
from tetris.client.drawing.theme import ACCENT, SOFT, TEXT
from tetris.client.drawing.widgets import bar
from tetris.client.scenes.scene import Scene
from tetris.sitting import words
from tetris.sitting.display import GameDisplay
from tetris.sitting.playback import Playback
from tetris.storage.journal import Journal

SEEK = 5000  # Milliseconds.


class Replay(Scene):
    title = "Replay"

    def __init__(self, app: App, journal: Journal, practise: Callable[[int], object] | None = None) -> None:
        """`practise` gets the number of pieces placed so far."""
        super().__init__(app)
        self._practise = practise
        self.playback = Playback(journal.header.setup, journal.records)
        self._insight = self._solo = not journal.header.setup.match
        self._last_reading = app.clock()

    @property
    def heard(self) -> GameDisplay:
        return self.playback.display

    def update(self) -> None:
        before, self._last_reading = self._last_reading, self.app.clock()
        for sound in self.playback.run(self._last_reading - before, self._last_reading):
            self.app.sound(sound)

    def button(self, button: Button, pressed: bool) -> None:
        action = self.action_of(button) if pressed and not button.command else None
        if action in ("insight", "pause", "restart"):
            self.command("confirm" if action == "pause" else action)
        else:
            super().button(button, pressed)

    def command(self, command: str) -> None:
        playback, time = self.playback, self.playback.display.time
        jumps = {"first": -playback.length, "last": playback.length, "page_up": -6 * SEEK, "page_down": 6 * SEEK}
        if command == "confirm":
            playback.play_or_pause()
        elif command in ("up", "down"):
            playback.change_speed(1 if command == "up" else -1)
        elif command in ("left", "right"):
            forwards = command == "right"
            playback.seek(time + (SEEK if forwards else -SEEK) if playback.playing else playback.step(forwards))
        elif command in jumps:
            playback.seek(time + jumps[command])
        elif command in ("restart", "erase") and self._practise:  # A pad has no button for restarting.
            playback.playing = False
            self._practise(playback.display.boards[0].pieces)
        elif command == "insight":
            self._insight = self._solo and not self._insight
        else:
            super().command(command)

    def draw_backdrop(self, canvas: Canvas) -> None:
        draw_game_scenery(canvas, self.playback.display, self.style)

    def draw(self, canvas: Canvas) -> None:
        style, page, display, playing = self.style, canvas.page, self.playback.display, self.playback.playing
        timeline, room = page.play_area.cut_bottom(14, 12)
        if self._insight:
            room, panel = page.beside_panel(room)
            draw_insight(canvas, display.boards[0], style, panel)
        (draw_game if self._solo else draw_match)(canvas, display, style, room)
        self._draw_timeline(canvas, timeline)
        retry = self.action_caps("restart")[:1] or self.caps("erase")
        controls = {
            ("confirm",): (self.caps("confirm"), "Pause" if playing else "Play"),
            ("left", "right"): (self.caps("left", "right"), "Seek" if playing else "Step"),
            ("up", "down"): (self.caps("up", "down"), "Speed"),
            ("insight",): (self.action_caps("insight")[: self._solo], "Insight"),
            ("restart",): (retry if self._practise else (), "Try again from here"),
            ("back",): (self.caps("back"), "Back"),
        }
        self.draw_controls(canvas, controls, page.middle, page.play_footer_y, CENTRE)

    def _draw_timeline(self, canvas: Canvas, area: Area) -> None:
        playback, time, y = self.playback, self.playback.display.time, area.centre[1]
        state = (
            f"Replay ×{playback.speed:g}" if playback.playing else "The end" if time == playback.length else "Paused"
        )
        line = Area(area.x + 166, y - 3, area.width - 222, 6)
        canvas.text(state, area.x, y, 14, TEXT, True)
        canvas.text(words.duration(time), line.x - 10, y, 13, SOFT, False, RIGHT)
        bar(canvas, line, time / max(playback.length, 1), ACCENT)
        canvas.text(words.duration(playback.length), line.right + 10, y, 13, SOFT)
        canvas.zones.append(Zone(line._replace(y=y - 14, height=28), self._scrub, drags=True))

    def _scrub(self, across: float) -> None:
        self.playback.seek(across * self.playback.length)
