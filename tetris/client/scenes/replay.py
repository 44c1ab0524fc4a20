"""Watching a saved game, with pause, speed and seeking."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tetris.client import words
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import RIGHT, Area, Canvas, Zone
from tetris.client.drawing.hud import draw_game
from tetris.client.drawing.insight import draw_insight
from tetris.client.drawing.match import draw_match
from tetris.client.drawing.theme import ACCENT, SOFT, TEXT
from tetris.client.drawing.widgets import bar, hint_areas, hint_row
from tetris.client.reel import Reel
from tetris.client.scenes.scene import Scene
from tetris.storage.journal import Journal, read_journal

if TYPE_CHECKING:
    from tetris.client.app import App

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SEEK = 5000  # Milliseconds.
_TIMELINE = Area(212, 696, 330, 6)


def watch(app: "App", journal: Path) -> None:
    app.push(Replay(app, read_journal(journal)))


class Replay(Scene):
    title = "Replay"

    def __init__(self, app: "App", journal: Journal) -> None:
        super().__init__(app)
        self.reel = Reel(journal.header.setup, journal.records)
        self.playing, self.speed = True, 1.0
        self._insight = self._solo = not journal.header.setup.match
        self._time, self._last_reading = 0.0, app.clock()

    def update(self) -> None:
        now = self.app.clock()
        elapsed, self._last_reading = min(now - self._last_reading, 0.25), now
        if self.playing:
            self._time += 1000 * elapsed * self.speed
            for sound in self.reel.seek(self._time, now):
                if self.speed <= 2:
                    self.app.sound(sound)
            self.playing = self._time < self.reel.length

    def button(self, button: Button, pressed: bool) -> None:
        action = self.action_of(button) if pressed and not button.command else None
        if action in ("insight", "pause"):
            self.command("confirm" if action == "pause" else action)
        else:
            super().button(button, pressed)

    def command(self, command: str) -> None:
        reel = self.reel
        jumps = {"first": -reel.length, "last": reel.length, "page_up": -6 * SEEK, "page_down": 6 * SEEK}
        if command == "confirm":
            if self._time >= reel.length:
                self._seek(0)
            self.playing = not self.playing
        elif command in ("up", "down"):
            place = SPEEDS.index(self.speed) + (1 if command == "up" else -1)
            self.speed = SPEEDS[min(max(place, 0), len(SPEEDS) - 1)]
        elif command in ("left", "right"):
            forwards = command == "right"
            self._seek(self._time + (SEEK if forwards else -SEEK) if self.playing else reel.step(forwards))
        elif command in jumps:
            self._seek(self._time + jumps[command])
        elif command == "insight":
            self._insight = self._solo and not self._insight
        else:
            super().command(command)

    def draw(self, canvas: Canvas) -> None:
        show, style, y = self.reel.show, self.style, 699
        if self._solo:
            draw_game(canvas, show, style, self._insight)
        else:
            draw_match(canvas, show, style)
        if self._insight:
            draw_insight(canvas, show.boards[0], style, None)
        state = f"Replay ×{self.speed:g}" if self.playing else "The end" if show.time == self.reel.length else "Paused"
        canvas.text(state, 52, y, 14, TEXT, True)
        canvas.text(words.duration(show.time), _TIMELINE.x - 10, y, 13, SOFT, False, RIGHT)
        bar(canvas, _TIMELINE, show.time / max(self.reel.length, 1), ACCENT)
        canvas.text(words.duration(self.reel.length), _TIMELINE.right + 10, y, 13, SOFT)
        canvas.zones.append(Zone(_TIMELINE._replace(y=y - 16, height=36), self._scrub, drags=True))
        controls = {
            ("confirm",): (self.caps("confirm"), "Pause" if self.playing else "Play"),
            ("left", "right"): (self.caps("left", "right"), "Seek" if self.playing else "Step"),
            ("up", "down"): (self.caps("up", "down"), "Speed"),
            ("insight",): (self.action_caps("insight")[: self._solo], "Insight"),
            ("back",): (self.caps("back"), "Back"),
        }
        hints = tuple(controls.values())
        hint_row(canvas, hints, 1240, y, RIGHT)
        for commands, area in zip(controls, hint_areas(hints, 1240, y, RIGHT), strict=True):
            canvas.zones.append(Zone(area, partial(self._click, commands)))

    def _click(self, commands: tuple[str, ...], across: float) -> None:
        """Of a pair of keys, the first takes up about the first quarter of its hint."""
        self.command(commands[0 if across < 0.27 else -1])

    def _scrub(self, across: float) -> None:
        self._seek(across * self.reel.length)

    def _seek(self, time: float) -> None:
        self.reel.seek(time)
        self._time = self.reel.show.time
