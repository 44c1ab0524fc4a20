"""The running game: a stack of scenes, the frame loop, and the way from the window's events to the top scene."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pyglet

from tetris.client.buttons import BOUNCE, KEY_SECTIONS, Button, key_button
from tetris.client.drawing.canvas import Canvas, Zone
from tetris.client.drawing.painter import Painter
from tetris.client.drawing.widgets import notice
from tetris.client.event_loop import run_events
from tetris.client.loader import Loader
from tetris.client.pads import Pads
from tetris.client.scene_events import SceneEvents
from tetris.client.sound.cues import Cue, next_cue
from tetris.client.sound.speaker import Speaker
from tetris.client.wheel import Wheel
from tetris.client.window import TITLE, GameWindow
from tetris.errors import TetrisError
from tetris.sitting.host import Host
from tetris.storage.settings import Settings, changed, save_changes

NOTICE_SECONDS = 5
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.06
_REPEATING = ("up", "down", "left", "right", "page_up", "page_down", "erase")


class Release(NamedTuple):
    held_since: float
    bounces_until: tuple[float, float]  # On our clock, and on the window's, which a stall cannot fool.


class App(Host):
    def __init__(self, window: GameWindow, saves: Path, settings: Settings, kernels: bool = True) -> None:
        self.window, self.layout = window, window.layout()
        self._unsaved_keys = self.layout.changes_to_places(settings)
        super().__init__(saves, changed(settings, self._unsaved_keys))
        self.canvas, self._painter, self.speaker = Canvas(), Painter(), Speaker()
        self.cue = Cue()
        self.pads, self._wheel = Pads(self.on_button, self._interrupt), Wheel()
        self.loader = Loader(self.catalogue, kernels)
        self.scenes: list[SceneEvents] = []
        self.held: dict[Button, float] = {}  # Since when, in the order of pressing.
        self.releases: dict[Button, Release] = {}
        self.on_pad = False  # Whether a pad was used last, so that hints name its buttons.
        self.insight = False  # Whether the panel is open.
        self.opened, self.closing = self.clock(), False
        self.ready = self.listed = False  # Whether the engine is loaded, and the saved games are known.
        self._devices_open = False
        self._repeat: tuple[float, Button, SceneEvents] | None = None
        self._notice, self._notice_until = "", 0.0
        self._painted = b""
        self._moving: object = None
        window.push_handlers(self)
        self._apply_look()

    @property
    def scene(self) -> SceneEvents:
        return self.scenes[-1]

    def push(self, scene: SceneEvents) -> None:
        self.scenes.append(scene)

    def pop(self, count: int = 1) -> None:
        for _ in range(count):
            self.scenes.pop().leave()

    def pop_to(self, scene: SceneEvents) -> None:
        """Remove a scene, and all above it."""
        self.pop(len(self.scenes) - self.scenes.index(scene))

    def quit(self) -> None:
        self.closing = True
        self.pop(len(self.scenes))

    def tell(self, message: str, seconds: float = NOTICE_SECONDS) -> None:
        self._notice, self._notice_until = message, self.clock() + seconds

    def attempt(self, action: Callable[[], object]) -> None:
        """What goes wrong in a menu is said in the window, which stays open."""
        try:
            action()
        except TetrisError as error:
            self.tell(str(error))

    def sound(self, name: str) -> None:
        self.speaker.play(name, self.settings.look)

    def change(self, changes: dict[str, Any], player: str | None = None) -> None:
        """Settings take effect even if they cannot be saved. `player` is who makes them, if not the present one."""
        of_keys = any(name.partition(".")[0] in KEY_SECTIONS for name in changes)
        changes = self.changes_for(player or self.settings.player, changes)
        if of_keys:
            changes = self._unsaved_keys | changes
            self._unsaved_keys = {name: value for name, value in changes.items() if name != "players"}
        before, self.settings = self.settings, changed(self.stored_settings, changes)
        self.attempt(lambda: save_changes(self.saves, changes))
        if (self.settings.player, self.settings.play) != (before.player, before.play):
            self.refresh()
        if self.settings.look != before.look:
            self._apply_look()

    def stop_repeating(self) -> None:
        self._repeat = None

    def run(self) -> None:
        try:
            self.frame()
            run_events(self.quit)
        finally:
            self.close()
        if self.loader.is_alive():
            os._exit(0)  # The compiler cannot be stopped, and would crash in a Python shutting down around it.

    def close(self) -> None:
        self.closing = True
        pyglet.clock.unschedule(self._tick)
        with contextlib.ExitStack() as stack:  # One scene's failure must not keep another's journal open.
            stack.callback(self.window.close)
            stack.callback(self.speaker.close)
            for scene in self.scenes:
                stack.callback(scene.leave)
            self.scenes = []

    def frame(self) -> None:
        self._follow_loader()
        self._repeat_held()
        if self.scenes:
            self.scene.update()
        if not self.scenes:
            pyglet.app.exit()
            return
        self._follow_music()
        self.canvas.begin(*self.window.get_framebuffer_size())
        self.scene.draw_backdrop(self.canvas)
        self.scene.draw(self.canvas)
        if self.clock() < self._notice_until:
            notice(self.canvas, self._notice)
        if self.window.caption != (caption := f"{self.scene.title} - {TITLE}".removeprefix(" - ")):
            self.window.set_caption(caption)
        if self.loader.compiling and not self.ready:
            self.canvas.time = 0  # A moving backdrop would take the processor from the compiler.
        quads = b"".join(self.canvas.quads)
        moving = self.canvas.time, self.canvas.skies, self.canvas.shifts
        if (quads, moving) != (self._painted, self._moving):  # A still picture costs no drawing.
            self._painted, self._moving = quads, moving
            self.on_draw()
            self.window.flip()

    def _tick(self, elapsed: float) -> None:
        self.frame()

    def _apply_look(self) -> None:
        look = self.settings.look
        pyglet.clock.unschedule(self._tick)
        pyglet.clock.schedule_interval(self._tick, 1 / look.frame_rate)
        if self.window.fullscreen != look.full_screen:
            self._let_go()
            self.window.set_fullscreen(look.full_screen)
            self.on_expose()

    def _follow_loader(self) -> None:
        if self.ready or not self._painted:
            return
        if self.loader.ident is None:
            self.loader.start()  # After the first frame, which it would otherwise delay.
        finished = not self.loader.is_alive()
        if self.loader.error:
            raise self.loader.error
        if self.loader.scanned and not self.listed:
            self.listed = True
            self.refresh()
        if self.loader.has_sound and not self._devices_open:  # The welcome and the lesson do not wait for the engine.
            self._devices_open = True
            self.speaker.open()
            self.pads.watch()
        self.ready = finished

    def _follow_music(self) -> None:
        game = next((scene for scene in reversed(self.scenes) if scene.heard), self.scene)
        self.cue = next_cue(self.cue, game.heard, covered=game is not self.scene)
        if world := self.scene.world:
            self.cue = Cue(world.key, frozenset({"tune", "beat"}))
        self.speaker.follow(self.cue, self.settings.look, self.clock())

    def _repeat_held(self) -> None:
        if self._repeat and self.clock() >= self._repeat[0]:
            _, button, scene = self._repeat
            self._repeat = None
            if button in self.held and self.scenes[-1:] == [scene] and button.command:
                self._repeat = self.clock() + _REPEAT_EVERY, button, scene
                scene.command(button.command)

    def _let_go(self) -> None:
        for button in self.held.copy():
            self.on_button(button, False)

    def _interrupt(self) -> None:
        if self.scenes:
            self.scene.interrupt()

    def _zone_at(self, x: float, y: float) -> tuple[Zone | None, float]:
        ratio = self.canvas.size[0] / self.window.width
        x, y = self.canvas.page_point(x * ratio, (self.window.height - y) * ratio)
        zone = next((zone for zone in reversed(self.canvas.zones) if zone.area.contains(x, y)), None)
        return zone, (x - zone.area.x) / zone.area.width if zone else 0

    # Events.

    def on_button(self, button: Button, pressed: bool, bounce: float = BOUNCE) -> None:
        """A press within `bounce` seconds of a release is no new press: the button is still held."""
        if pressed == (button in self.held) or not self.scenes:
            return
        now, stamp, last = self.clock(), self.window.key_time, self.releases.get(button)
        if pressed and last and now < last.bounces_until[0] and stamp < last.bounces_until[1]:
            self.held[button] = last.held_since
            self.scene.held_again(button)
            return
        if pressed:
            self.held[button] = now
            self.on_pad = button.on_pad
            self._repeat = (now + _REPEAT_AFTER, button, self.scene) if button.command in _REPEATING else None
        else:
            self.releases[button] = Release(self.held.pop(button), (now + bounce, stamp + bounce))
        if button.name != "f11":
            self.scene.button(button, pressed)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.on_button(key_button(symbol), True)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.on_button(button := key_button(symbol), False)
        if button.name == "f11":  # On its press, the key would repeat into the new window and switch back.
            self.change({"look.full_screen": not self.settings.look.full_screen})

    def on_text(self, text: str) -> None:
        if self.scenes:
            self.scene.typed(text)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        zone, _ = self._zone_at(x, y)
        if zone and zone.hover:
            zone.hover()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        zone, across = self._zone_at(x, y)
        self.canvas.zones = []  # They belong to a picture that this click may put out of date.
        if self.scenes and button == pyglet.window.mouse.RIGHT:
            self.scene.command("back")
        elif self.scenes and zone:
            zone.click(across)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        zone, across = self._zone_at(x, y)
        if zone and zone.drags:
            zone.click(across)

    def on_mouse_scroll(self, x: float, y: float, across: float, upwards: float) -> None:
        if self.scenes and (command := self._wheel.step(upwards, self.clock())):
            self.scene.command(command)

    def on_activate(self) -> None:
        self.layout = self.window.layout()

    def on_deactivate(self) -> None:
        self._let_go()
        self._interrupt()

    def on_expose(self, *size: int) -> None:
        self._painted = b""

    on_resize = on_expose

    def on_draw(self) -> None:
        self._painter.paint(self.canvas, self._painted)

    def on_close(self) -> bool:
        pyglet.app.exit()
        return True
