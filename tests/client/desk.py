"""The real window on a virtual screen, worked by xdotool, under a clock that the test moves."""

import os
import shutil
import subprocess
import sys
import time
from functools import cache

import pyglet
import pytest

from tetris.client.drawing import glyphs
from tetris.client.main import open_app
from tetris.client.sound import speaker

PATIENCE = 200  # Seconds. A first start compiles the engine, perhaps on a busy machine.
# These are pure, and would take half of the time that each test's window needs to open.
speaker.prepare, glyphs._rasterise = cache(speaker.prepare), cache(glyphs._rasterise)


@cache
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-terminate"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    name = ":" + server.stdout.readline().strip()
    return name, server, pyglet.display.Display(name)  # The server ends when this connection does.


@pytest.fixture
def screen(monkeypatch):
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"window tests need {' and '.join(missing)}")
    pyglet.options.audio = ("silent",)
    monkeypatch.setenv("PYGLET_AUDIO", "silent")
    monkeypatch.setenv("DISPLAY", _virtual_screen()[0])


@pytest.fixture
def open_desk(screen, saves):
    desks = []

    def open_(size=(640, 360), ready=True, welcome=False):
        desks.append(Desk(saves, size, ready, welcome))
        return desks[-1]

    yield open_
    for desk in desks:
        desk.close()


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture
def launched(screen):
    """Starts the real command, and returns its process and its window."""
    processes = []

    def launch(*arguments):
        command = [sys.executable, "-m", "tetris", *map(str, arguments), "--window", "640x360"]
        processes.append(process := subprocess.Popen(command, stderr=subprocess.PIPE, text=True))

        def window():
            assert process.poll() is None, process.stderr.read()
            return xdotool("search", "--onlyvisible", "--name", "Adaptive Tetris", check=False)

        xdotool("windowfocus", found := until(window))
        return process, found

    yield launch
    for process in processes:
        process.kill()
        process.communicate()


def xdotool(*arguments, check=True):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True, check=check, timeout=60)
    return done.stdout.strip()


def until(condition, pause=0.05):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return found


class Desk:
    def __init__(self, saves, size, ready, welcome=False):
        self.now, self._events, self._open = 0.0, 0, True
        self._down = set()
        self.app = open_app(saves, size)
        self._shading = False  # Until a test looks, frames make every GL call, but no pixel is worked out.
        pyglet.gl.glEnable(pyglet.gl.GL_RASTERIZER_DISCARD)
        self.app.clock, self.app.opened = lambda: self.now, 0
        from tetris.client.scenes.home import Home

        self.app.push(home := Home(self.app))
        if not welcome:
            home.update = lambda: None
        counted = ("on_key_press", "on_key_release", "on_mouse_release", "on_mouse_scroll")
        self.app.window.push_handlers(**dict.fromkeys(counted, self._count))
        self.frame()
        self.focus()
        if ready:
            self.until(lambda: self.app.ready)

    def close(self):
        if self._open:
            self._open = False
            if self.app.loader.ident:
                self.app.loader.join()
            self.app.close()
            for name in self._down:  # The next test shares the screen.
                xdotool("keyup", name)

    @property
    def scene(self):
        return self.app.scene

    @property
    def live(self):
        return next(scene for scene in self.app.scenes if hasattr(scene, "sitting")).sitting.session.boards[0]

    @property
    def text(self):
        """Every line of text on the screen."""
        return " | ".join(label.text for label in self.app.canvas.labels)

    def frame(self):
        self.app.window.dispatch_events()
        self.app.frame()

    def until(self, condition):
        until(lambda: self.frame() or condition(), 0.003)

    def wait(self, seconds):
        for _ in range(steps := max(1, round(seconds / 0.1))):
            self.now += seconds / steps
            self.scene.update()
        self.frame()

    def focus(self):
        xdotool("windowfocus", "--sync", self.app.window._window)
        self.frame()

    def send(self, events, *arguments):
        """Run xdotool, and wait until that many events have come from it."""
        expected = self._events + events
        xdotool(*arguments)
        self.until(lambda: self._events >= expected)

    def keys(self, *names):
        for name in names:
            self.send(2, "key", "--delay", 0, name)

    def down(self, name):
        self._down.add(name)
        self.send(1, "keydown", name)

    def up(self, name):
        self._down.discard(name)
        self.send(1, "keyup", name)

    def tap(self, name):
        """A press without xdotool, for the thousands that whole games take."""
        from tetris.client.buttons import key_symbol

        self.app.releases.clear()
        self.app.on_key_press(key_symbol(name), 0)
        self.app.on_key_release(key_symbol(name), 0)

    def choose(self, *labels):
        """Walk down a menu to each item, and press Enter."""
        for label in labels:
            self.select(label)
            self.keys("Return")

    def select(self, label):
        rows = [item.label for item in self.scene.rows(0, self.scene.count())]
        for _ in range((rows.index(label) - self.scene.selected) % len(rows)):
            self.tap("down")
        self.frame()

    def click(self, text, button=1):
        area, scale = next(label.area for label in self.app.canvas.labels if label.text == text), self.app.canvas.scale
        self.click_at(area.middle * scale, (area.y + area.height / 2) * scale, button)

    def click_at(self, x, y, button=1):
        self.send(1, "mousemove", "--window", self.app.window._window, round(x), round(y), "click", button)

    def start(self, mode="flow", **choice):
        """A game, past its count."""
        from tetris.client.scenes import launch
        from tetris.sitting.choice import Choice

        launch.start(self.app, Choice(mode, **{"seed": 1, "tempo": False} | choice))
        self.count_in()
        return self.scene

    def count_in(self):
        self.now = self.scene.sitting.clock.starts_at
        self.frame()

    def play(self, bot, pieces=None):
        """Let a bot work the keys, for some pieces or to the end."""
        from tetris.sitting.tapping_bot import TappingBot

        play = self.scene
        player = TappingBot(play.sitting, bot, 5, lambda action: self.tap(getattr(self.app.settings.keys, action)[0]))
        while self.scene is play and (pieces is None or play.sitting.display.boards[0].pieces < pieces):
            player.act()
            self.now += 0.025
            play.update()
        self.frame()

    def top_out(self):
        play = self.scene
        while self.scene is play:
            self.tap("space")
            self.now += 0.05
            play.update()
        self.wait(1)

    def pixels(self):
        from PIL import Image

        if not self._shading:
            self._shading, self.app._painter._skies._kept = True, None  # The backdrop that it has kept is blank.
            self.app.window.switch_to()
            pyglet.gl.glDisable(pyglet.gl.GL_RASTERIZER_DISCARD)
        self.app.on_draw()
        data = pyglet.image.ColorBufferImage(0, 0, *self.app.canvas.size).get_image_data()
        image = Image.frombytes("RGBA", self.app.canvas.size, data.get_bytes("RGBA", 4 * data.width))
        return image.transpose(Image.FLIP_TOP_BOTTOM).convert("RGB")

    def _count(self, *arguments):
        self._events += 1
        self.app.releases.clear()  # The clock stands still, so a second press would pass for a bounce.
