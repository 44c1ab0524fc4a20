"""Running pyglet's event loop, so that it ends in the same way on every system."""

import sys
import traceback
from collections.abc import Callable

import pyglet

from tetris.client import mac


def run_events(on_quit: Callable[[], None]) -> None:
    """Until `pyglet.app.exit`. If the system ends the process instead, `on_quit` is called first.

    Windows and macOS call the game from C, where Python can only print an error and go on. Here it is raised.
    """
    errors: list[BaseException] = []
    usual_hook = sys.unraisablehook

    def stop_on_error(ignored: "sys.UnraisableHookArgs") -> None:
        modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(ignored.exc_traceback)]
        # A failure in pyglet alone, such as a gamepad's, is no reason to end a game.
        if ignored.exc_value and "ctypes callback" in str(ignored.err_msg) and "tetris.client.app" in modules:
            errors.append(ignored.exc_value)
            pyglet.app.exit()
        else:
            usual_hook(ignored)

    if pyglet.compat_platform == "darwin":
        mac.prepare(on_quit)
    sys.unraisablehook = stop_on_error
    try:
        pyglet.app.run(None)
    finally:
        sys.unraisablehook = usual_hook
    if errors:
        raise errors[0]
