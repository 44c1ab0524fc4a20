"""Measures the real window: `python -m tetris.client.timing` prints one JSON object. It needs the `dev` extra."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import count, cycle, pairwise
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, cast

import click

from tetris.client.main import open_app
from tetris.client.sound import RATE
from tetris.errors import TetrisError
from tetris.sitting.choice import Choice, MatchChoice
from tetris.storage.listing import journal_paths
from tetris.storage.scripts import load_script

if TYPE_CHECKING:
    from tetris.client.app import App
    from tetris.client.scenes.play import Playing

SIZE = 1280, 720
FRAME = 1 / 60
PACE = 2.6  # Pieces a second: that of the best people, so that deals fall in as many frames as they ever do.
PROBES = 20
CLOCKS = {"wall": time.perf_counter, "cpu": time.thread_time}
CROWD = 5000  # Journals.


def time_start(saves: Path, cache: Path | None) -> dict[str, float]:
    """In a process of its own, so that Python's start and every import count."""
    environment = os.environ | ({"TETRIS_CACHE": str(cache)} if cache else {})
    command, started = [sys.executable, "-m", __spec__.name, "--only-start", str(saves)], time.time()
    frames = json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    return {
        "first_frame_s": round(frames[0] - started, 2),
        "ready_s": round(frames[-1] - started, 2),
        "longest_gap_between_frames_s": round(max(after - before for before, after in pairwise(frames)), 3),
    }


def time_crowded_start(saves: Path, crowded: Path) -> list[dict[str, float]]:
    """Twice: the first start has to index the journals, and the second finds them indexed."""
    crowded.mkdir()
    for number, journal in zip(range(CROWD), cycle(journal_paths(saves))):
        shutil.copy(journal, crowded / f"{number}-{journal.name}")
    return [time_start(crowded, None) for _ in range(2)]


def _start_and_leave(saves: Path) -> None:
    """The first frame is the menu, which says that it is preparing."""
    import_module("tetris.cli.main")
    import_module("tetris.cli.play")
    app, frames = open_app(saves, SIZE), []
    app.push(import_module("tetris.client.scenes.home").Home(app))
    frame = app.frame

    def noted() -> None:
        frame()
        frames.append(time.time())
        if app.ready:
            app.quit()

    app.frame = noted  # type: ignore[method-assign]
    app.run()
    click.echo(json.dumps(frames))


class TimedWindow:
    """Drives a window by its own key events, and keeps the time spent in the game apart from that in the flip.

    Work is kept twice: by the wall clock, and as the processor's time, which other programs do not disturb.
    """

    def __init__(self, app: "App") -> None:
        self.app, self.work = app, dict.fromkeys(CLOCKS, 0.0)
        self.music_bytes = 0
        self.before_flip: Callable[[], object] = lambda: None
        self._flip, app.window.flip = app.window.flip, self._untimed_flip
        app.insight = True
        app.push(import_module("tetris.client.scenes.home").Home(app))
        while not (app.ready and app.speaker.effects):
            self.frame()
            time.sleep(FRAME)
        music = app.speaker.players["music"].source
        music.read = partial(self._mix, music.read)

    def tap(self, action: str) -> None:
        symbol = import_module("tetris.client.buttons").key_symbol(getattr(self.app.settings.keys, action)[0])
        for event in ("on_key_press", "on_key_release"):
            self.app.window.dispatch_event(event, symbol, 0)
        self._timed(self.app.window.dispatch_events)

    def frame(self) -> None:
        self._timed(self.app.window.dispatch_events)
        self._timed(self.app.frame)

    def start(self, mode: str, bot: str = "expert") -> "Playing":
        """A race is the usual one: a person and five scripted rivals."""
        from tetris.client.scenes import launch
        from tetris.sitting.tapping_bot import TappingBot

        app, match = self.app, MatchChoice(rivals=load_script() if mode == "race" else (bot,))
        app.pop(len(app.scenes) - 1)
        launch.start(app, Choice(mode, match=match), at_once=True)
        app.pop(len(app.scenes) - 2)  # Any arrival in a new world.
        play = cast("Playing", app.scene)
        self.bot = TappingBot(play.sitting, bot, PACE, self.tap)
        self.frame()
        return play

    def latency(self) -> dict[str, float]:
        """Frames from a key press until the pixels show the piece in its new place. 1 is the very next frame."""
        from pyglet import gl

        counts, pixel = [], (gl.GLubyte * 4)()
        for probe in range(PROBES):
            play = self.start("flow")
            live, canvas = play.sitting.session.boards[0], self.app.canvas
            before = set(live.falling.cells if live.falling else ())
            self.tap("left" if probe % 2 else "right")
            cell = play.wells[0].at(*min(set(live.falling.cells if live.falling else ()) - before))
            x, y = round(cell.middle * canvas.scale), canvas.size[1] - round((cell.y + cell.height / 2) * canvas.scale)
            self.before_flip = partial(gl.glReadPixels, x, y, 1, 1, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixel)
            pixel[:], frames = [0] * 4, 0
            while max(pixel[:3]) < 128 and frames < 60:
                self.frame()
                frames += 1
            counts.append(frames)
            self.before_flip = lambda: None
        return {"presses": len(counts), "median": median(counts), "worst": max(counts)}

    def frame_work(self, seconds: float, mode: str) -> dict[str, Any]:
        """In real time, with every effect on. A frame's work is its key events, the game, its deals, the journal,
        the draw calls, the sounds, and all the music that the sound thread has mixed since the frame before.
        """
        works, pieces, lines, deadline = [], 0, 0, time.perf_counter() + seconds
        self.music_bytes = 0
        while time.perf_counter() < deadline:
            play = self.start(mode)
            self.work = dict.fromkeys(CLOCKS, 0.0)
            while self.app.scene is play and (began := time.perf_counter()) < deadline:
                self.bot.act()
                self.frame()
                work, self.work = self.work, dict.fromkeys(CLOCKS, 0.0)
                works.append(work)
                time.sleep(max(0, began + FRAME - time.perf_counter()))
            pieces += sum(board.pieces for board in play.sitting.display.boards)
            lines += sum(board.lines for board in play.sitting.display.boards)
        music = round(self.music_bytes / 4 / RATE, 1)  # Two channels of two bytes.
        played = {"frames": len(works), "pieces": pieces, "lines": lines, "music_s": music}
        return played | {clock: _spread([1000 * work[clock] for work in works]) for clock in CLOCKS}

    def memory(self, games: int) -> dict[str, float]:
        """Whole stages, on a clock that runs as fast as the machine can."""
        import psutil
        import pyglet

        app, sizes, now = self.app, [], time.perf_counter()
        app.clock = lambda: now
        for _ in range(games):
            play = self.start("stages", "intermediate")
            for step in count():
                now += 2 * FRAME
                self.bot.act()
                play.update()
                if step % 30 == 0 or app.scene is not play:
                    self.frame()
                    pyglet.app.platform_event_loop.dispatch_posted_events()
                if app.scene is not play:
                    break
            sizes.append(round(psutil.Process().memory_info().rss / 1e6, 1))
        return {
            "games": games,
            "first_mb": sizes[0],
            "halfway_mb": sizes[games // 2],
            "last_mb": sizes[-1],
            "most_mb": max(sizes),
        }

    def _timed(self, action: Callable[[], object], sign: int = 1) -> None:
        started = {name: clock() for name, clock in CLOCKS.items()}
        action()
        for name, clock in CLOCKS.items():
            self.work[name] += sign * (clock() - started[name])

    def _untimed_flip(self) -> None:
        self._timed(lambda: (self.before_flip(), self._flip()), sign=-1)

    def _mix(self, read: Callable[[int], bytes], size: int) -> bytes:
        """On the sound thread, whose processor time counts towards both kinds of work."""
        started, music = time.thread_time(), read(size)
        for name in CLOCKS:
            self.work[name] += time.thread_time() - started
        self.music_bytes += len(music)
        return music


def _spread(times: list[float]) -> dict[str, float]:
    figures = {"median_ms": median(times), "p99_ms": quantiles(times, n=100)[98], "worst_ms": max(times)}
    return {name: round(value, 2) for name, value in figures.items()}


def kernels_loaded() -> int:
    """Every compiled version of every kernel, whether it was compiled just now or read from the cache."""
    modules = [module for name, module in sys.modules.items() if name.startswith("tetris.")]
    kernels = {id(value): value for module in modules for value in vars(module).values() if hasattr(value, "py_func")}
    return sum(len(kernel.signatures) for kernel in kernels.values())


@click.command()
@click.option("--seconds", type=click.FloatRange(1, 3600), default=60, help="Of play in real time. Default: 60.")
@click.option("--games", type=click.IntRange(1, 10_000), default=50, help="For the memory figures. Default: 50.")
@click.option("--cold/--no-cold", default=True, help="Also time a very first start, and one with many journals.")
@click.option("--only-start", type=click.Path(path_type=Path), hidden=True)
def timing(seconds: float, games: int, cold: bool, only_start: Path | None) -> None:
    """Time the window's start, its frames and its input, and watch its memory."""
    if only_start:
        _start_and_leave(only_start)
        return
    with TemporaryDirectory() as scratch:
        saves = Path(scratch, "saves")
        try:
            window = TimedWindow(open_app(saves, SIZE))
        except TetrisError as error:
            raise click.ClickException(str(error)) from None
        kernels = kernels_loaded()
        steps: dict[str, Callable[[], Any]] = {
            "frames_from_key_to_screen": window.latency,
            "work_a_frame": partial(window.frame_work, seconds, "survival"),
            "work_a_frame_with_six_boards": partial(window.frame_work, seconds, "race"),
            "work_a_frame_in_versus": partial(window.frame_work, seconds, "versus"),
            "memory": partial(window.memory, games),
            "kernels_compiled_in_play": lambda: kernels_loaded() - kernels,
            # These open windows of their own, which would take the focus and pause a game.
            "start": partial(time_start, saves, None),
        }
        if cold:
            steps["starts_with_5000_journals"] = partial(time_crowded_start, saves, Path(scratch, "crowded"))
            steps["very_first_start"] = partial(time_start, saves, Path(scratch, "cache"))
        results = {}
        for name, step in steps.items():
            click.echo(name.replace("_", " ") + "…", err=True)
            results[name] = step()
        window.app.close()
    click.echo(json.dumps(results, indent=2))


if __name__ == "__main__":
    timing()
