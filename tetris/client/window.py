"""The operating system's window, with pyglet's rough edges smoothed."""

from typing import Any

import pyglet
from pyglet import gl
from pyglet.window import key

from tetris.client.drawing.page import USUAL_SIZE
from tetris.client.drawing.theme import SKINS
from tetris.client.layout import US_SYMBOLS, Layout
from tetris.engine.pieces import KIND, SHAPES
from tetris.errors import TetrisError

TITLE = "Adaptive Tetris"
SMALLEST = 640, 360
_SHARE_OF_SCREEN = 0.85


class GameWindow(pyglet.window.Window):  # type: ignore[misc]
    key_time = 0.0  # When the last key event happened, in seconds on X11's own clock.

    def layout(self) -> Layout:
        """Only X11 tells where a key is."""
        return Layout({code: self._typed_by(code) for code in US_SYMBOLS if hasattr(self, "_x_display")})

    def set_fullscreen(self, fullscreen: bool = True) -> None:
        """On a Retina screen, pyglet would note the window's size in pixels and restore it in points."""
        if not self.fullscreen:
            self._size_in_points = {"width": self._width, "height": self._height}
        super().set_fullscreen(fullscreen, **({} if fullscreen else self._size_in_points))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Escape would close the window."""

    def on_deactivate(self) -> None:
        # X11 sends no release to an unfocused window, and pyglet would take the key's next press for a repeat.
        getattr(self, "pressed_keys", set()).clear()

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """Only X11 calls this. A key is named by its place, which neither the layout nor Shift changes."""
        text, symbol = super()._event_text_symbol(event)
        code, self.key_time = event.xkey.keycode, event.xkey.time / 1000
        if symbol:
            symbol = US_SYMBOLS.get(code) or self._typed_by(code)
            symbol = symbol if symbol in key._key_names else key.user_key(code)
        return text, symbol

    def _typed_by(self, code: int) -> int:
        from pyglet.libs.x11 import xlib

        window: Any = self
        return int(xlib.XKeycodeToKeysym(window._x_display, code, 0))


def open_window(size: tuple[int, int] | None) -> GameWindow:
    """Without a size, it takes most of the screen, however that is scaled."""
    try:
        screen: Any = pyglet.display.get_display().get_default_screen()
    except Exception:  # Each platform has a class of its own for this.
        raise TetrisError("there is no display to open a window on: use a desktop, or try `tetris bench`") from None
    try:
        screen.get_dpi()
    except ValueError:  # pyglet cannot read a fractional Xft.dpi. Sizes here follow the screen's pixels anyway.
        screen.get_dpi = lambda: 96
    width, height = USUAL_SIZE
    scale = _SHARE_OF_SCREEN * min(screen.width / width, screen.height / height)
    width, height = size or (round(scale * width), round(scale * height))
    config = gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
    window = GameWindow(width, height, TITLE, resizable=True, screen=screen, config=config)
    window.set_minimum_size(*SMALLEST)
    window.set_icon(_icon())
    return window


def _icon() -> pyglet.image.ImageData:
    """A T piece, in blocks of 10 pixels on a square of 32."""
    colour = bytes(round(255 * share) for share in SKINS["standard"].colour("T"))
    filled = {
        (1 + 10 * column + x, 6 + 10 * row + y)
        for column, row in SHAPES[KIND["T"]][0]
        for x in range(9)
        for y in range(9)
    }
    return pyglet.image.ImageData(
        32, 32, "RGBA", b"".join(colour if (x, y) in filled else bytes(4) for y in range(32) for x in range(32))
    )
