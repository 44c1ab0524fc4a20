"""Opening the game, and saying in one line why it cannot open."""

from pathlib import Path
from typing import TYPE_CHECKING

from tetris.errors import FileError, OptionError, TetrisError
from tetris.storage.folders import check_writable
from tetris.storage.settings import SETTINGS_FILE, read_settings

if TYPE_CHECKING:
    from tetris.client.app import App


def open_app(saves: Path, size: tuple[int, int] | None = None, playing: bool = True) -> "App":
    """Without `playing`, nothing needs to be written, and the engine is not loaded."""
    settings = read_settings(saves)
    if playing:
        check_writable(saves)
    try:
        from pyglet.gl import ContextException, GLException
        from pyglet.gl.lib import MissingFunctionException
        from pyglet.graphics.shader import ShaderException
        from pyglet.window import NoSuchConfigException

        from tetris.client.buttons import check_bindings
        from tetris.client.window import open_window
    except ImportError as error:
        raise _no_graphics(error) from None
    from tetris.client.app import App

    try:
        check_bindings(settings)
    except OptionError as error:
        raise FileError(f"{saves / SETTINGS_FILE}: {error}") from None
    try:
        return App(open_window(size), saves, settings, playing)
    except (ContextException, GLException, MissingFunctionException, NoSuchConfigException, ShaderException) as error:
        raise _no_graphics(error) from None


def _no_graphics(error: BaseException) -> TetrisError:
    reason = str(error).partition("\n")[0].rstrip(". ") or type(error).__name__
    return TetrisError(
        f"the window needs OpenGL 3.3 ({reason}): "
        "install or update the graphics driver (on Debian: libgl1 and libgl1-mesa-dri), or try `tetris bench`"
    )
