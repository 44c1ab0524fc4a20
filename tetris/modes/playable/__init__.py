"""One file for each mode, which takes the file's name. These load at every start, so none may import the engine."""

from importlib import import_module
from pkgutil import iter_modules

from tetris.modes.mode import Mode


def find_modes() -> dict[str, Mode]:
    """By name, in the order of the menu."""
    modes = []
    for file in iter_modules(__path__):
        module = import_module(f"{__name__}.{file.name}")
        own = (found for found in vars(module).values() if getattr(found, "__module__", "") == module.__name__)
        modes += [found(file.name) for found in own if isinstance(found, type) and issubclass(found, Mode)]
    return {mode.name: mode for mode in sorted(modes, key=lambda mode: mode.menu_place)}
