"""Gamepads. Sticks, hats and triggers all become buttons."""

from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.math import Vec2

from tetris.client.buttons import BOUNCE, PAD_LABELS, Button

_PRESS_AT, _RELEASE_AT = 0.6, 0.4  # Apart, so that a stick resting near the line does not chatter.
_ARROWS = ("dpleft", "dpright", "dpdown", "dpup")
_ROLL = 0.08  # Seconds in which a thumb that rolls off a direction, and back, has not pressed it again.


class Pads:
    def __init__(self, on_button: Callable[[Button, bool, float], None], on_lost: Callable[[], None]) -> None:
        self._on_button, self._on_lost = on_button, on_lost
        self._numbers: dict[Any, int] = {}
        self._arrows: dict[Any, list[Any]] = {}  # The four buttons of each D-pad that reports them apart.
        self._down: set[Button] = set()

    def watch(self) -> None:
        """Open the pads that are plugged in, now or later."""
        try:
            self._manager = pyglet.input.ControllerManager()
            controllers = self._manager.get_controllers()
        except Exception:  # Each system's driver fails in its own way, and the keyboard still works.
            return
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for controller in controllers:
            self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        if controller in self._numbers:
            return
        try:
            controller.open()
            controls = {control.name: control for control in controller.device.get_controls()}
        except Exception:  # Perhaps another program has it, or we may not read it.
            return
        self._numbers[controller] = min(set(range(len(self._numbers) + 1)) - set(self._numbers.values()))
        self._arrows[controller] = [controls[name] for name in _ARROWS if name in controls]
        controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._numbers:
            for name in PAD_LABELS:
                self._set(controller, name, 0)
            controller.remove_handlers(self)
            del self._numbers[controller], self._arrows[controller]
            self._on_lost()

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, button, 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, button, 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._set(controller, trigger, value)

    def on_dpad_motion(self, controller: Any, vector: Vec2) -> None:
        if arrows := self._arrows.get(controller):  # pyglet takes the release of one side for that of both.
            left, right, down, up = (bool(arrow.value) for arrow in arrows)
            vector = Vec2(right - left, up - down)
        self._point(controller, "dp", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            self._point(controller, "stick_", vector)

    def _point(self, controller: Any, prefix: str, vector: Vec2) -> None:
        ways = {"left": -vector.x, "right": vector.x, "up": vector.y, "down": -vector.y}
        bounce = _ROLL if max(ways.values()) > _RELEASE_AT else BOUNCE
        for way in sorted(ways, key=ways.__getitem__):  # Releases come before presses.
            self._set(controller, prefix + way, ways[way], bounce)

    def _set(self, controller: Any, name: str, amount: float, bounce: float = BOUNCE) -> None:
        button = Button(self._numbers[controller], name)
        was_down = button in self._down
        if name in PAD_LABELS and was_down != (amount > (_RELEASE_AT if was_down else _PRESS_AT)):
            self._down ^= {button}
            self._on_button(button, not was_down, bounce)
