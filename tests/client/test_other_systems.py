"""What Windows and macOS do differently, acted out against the real window."""

import ctypes
import runpy
import sys
from pathlib import Path
from threading import Event
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest
from pyglet.window import key

from tetris.client import mac
from tetris.client.buttons import key_button
from tetris.client.event_loop import run_events
from tetris.client.pads import Pads
from tetris.client.wheel import Wheel

APPLE = runpy.run_path(Path(pyglet.__file__).parent / "libs/darwin/quartzkey.py")


@pytest.fixture
def cocoa(monkeypatch):
    """Stands in for the parts of pyglet that load only on a Mac. Its key tables are the real ones."""
    cocoa = MagicMock(cfstring_to_string=str, view=SimpleNamespace(keymap=APPLE["keymap"]))
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", cocoa)
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_view", cocoa.view)
    monkeypatch.setattr(pyglet.app.platform_event_loop, "nsapp_start", cocoa.start_timer, raising=False)
    return cocoa


def test_a_macs_keys_ignore_shift_and_go_by_their_place_if_they_type_no_ascii(cocoa):
    def name(place, typed):
        event = SimpleNamespace(keyCode=lambda: APPLE.get(f"QZ_{place}", place))
        event.charactersByApplyingModifiers_ = {0: typed}.__getitem__
        return key_button(cocoa.view.getSymbol(event)).name

    mac.prepare(print)
    assert [name("PERIOD", "."), name("z", "y"), name("LEFT", "\uf702")] == ["period", "y", "left"]
    assert [name("SEMICOLON", "ö"), name("EQUALS", None), name(10, "§")] == ["semicolon", "equal", "code_10"]
    for place in [*"abcdefghijklmnopqrstuvwxyz0123456789", "COMMA", "PERIOD", "SLASH", "MINUS"]:
        assert name(place, "ж") == place.lower()


def test_on_a_mac_cmd_q_keeps_the_clock_and_the_timer_is_slow(cocoa, open_desk, monkeypatch):
    def press_cmd_q(interval):
        pyglet.app.platform_event_loop.nsapp_start(0)
        (quitting,) = cocoa.ObjCSubclass().method().call_args.args
        cocoa.get_selector.assert_called_once_with(quitting.__name__.replace("_", ":"))
        quitting(None, None)

    desk = open_desk()
    desk.start("sprint")
    desk.wait(12)
    with monkeypatch.context() as on_a_mac:
        on_a_mac.setattr(pyglet, "compat_platform", "darwin")
        on_a_mac.setattr(pyglet.app, "run", press_cmd_q)
        run_events(desk.app.quit)
    cocoa.start_timer.assert_called_once_with(mac.TIMER_SECONDS)
    desk = open_desk()
    desk.choose("Continue")
    assert desk.scene.sitting.session.time == 12_000


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_an_error_under_a_call_from_c_ends_the_loop_unless_it_is_a_drivers(desk):
    def from_c(function, after):
        pyglet.clock.schedule_once(lambda elapsed: ctypes.CFUNCTYPE(None)(function)(), after)

    from_c(lambda: {}["a gamepad"], 0)
    from_c(lambda: desk.app.attempt(lambda: 1 / 0), 0.01)
    pyglet.clock.schedule_once(give_up := lambda elapsed: pyglet.app.exit(), 30)
    with pytest.raises(ZeroDivisionError):
        run_events(desk.app.quit)
    pyglet.clock.unschedule(give_up)


def test_leaving_full_screen_on_retina_restores_the_size(desk, monkeypatch):
    window = desk.app.window
    with monkeypatch.context() as retina:
        retina.setattr(window, "get_size", lambda: (2 * window._width, 2 * window._height))
        desk.app.change({"look.full_screen": True})
    desk.app.change({"look.full_screen": False})
    assert window.get_size() == (640, 360)


@pytest.mark.parametrize(
    ("amounts", "seconds", "steps"),
    [
        ([1, 1, -1, 0], 0.01, "up up down"),  # A wheel.
        ([-0.125] * 20, 0.01, "down down down"),  # A trackpad.
        ([0.1, 0.1], 0.5, "up up"),  # A Mac's wheel, turned slowly.
    ],
)
def test_scrolling_goes_in_whole_steps(amounts, seconds, steps):
    wheel = Wheel()
    made = [wheel.step(amount, number * seconds) for number, amount in enumerate(amounts)]
    assert " ".join(filter(None, made)) == steps


def test_a_d_pad_that_goes_from_right_to_left_in_one_poll_ends_on_left(screen):
    from pyglet.input.base import Button, Controller

    arrows = {name: Button(name) for name in ("dpup", "dpdown", "dpleft", "dpright")}  # In XInput's order.
    pad = Controller(MagicMock(get_controls=list), {})
    pad.device.get_controls = arrows.values
    for name, arrow in arrows.items():
        pad._bind_button_control(None, arrow, name)
    events = []
    pads = Pads(lambda button, pressed, bounce: events.append((button.name, pressed)), print)
    pads.on_connect(pad)
    for held in ("dpright", "dpleft"):
        for name, arrow in arrows.items():
            arrow.value = name == held
    assert events == [("dpright", True), ("dpright", False), ("dpleft", True)]


@pytest.mark.parametrize("failing", ["", "get_controllers", "open"])
def test_a_gamepad_driver_that_fails_leaves_the_keyboard_working(open_desk, monkeypatch, failing):
    driver = MagicMock()
    driver.return_value, driver.get_controllers.return_value = driver, [driver]
    (fault := getattr(driver, failing) if failing else driver).side_effect = ValueError("NULL COM pointer access")
    monkeypatch.setattr("pyglet.input.ControllerManager", driver)
    desk = open_desk()
    desk.start()
    desk.app.on_key_press(key.SPACE, 0)
    assert fault.called and desk.live.game.pieces == 1


def test_sound_and_gamepads_do_not_wait_for_the_engine(open_desk, monkeypatch):
    compiled, driver = Event(), MagicMock()
    monkeypatch.setattr("tetris.game.warm_up.warm_up", lambda: compiled.wait(200))
    monkeypatch.setattr("pyglet.input.ControllerManager", driver)
    desk = open_desk(ready=False)
    desk.until(lambda: desk.app.speaker.players and driver.called)
    ready = desk.app.ready
    compiled.set()
    assert not ready
