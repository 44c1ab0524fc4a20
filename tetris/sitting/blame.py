"""Saying which of a user's plug-ins failed, and where."""

import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import shorten
from traceback import walk_tb

from tetris.dealers.registry import PLUGIN, entry_of
from tetris.errors import FileError, OptionError, PluginError
from tetris.modes.setup import Setup
from tetris.storage.plugins import SEQUENCE

STAYS_SAVED = (
    "The game is saved. To continue it, mend the plug-in and run\n"
    "tetris play --resume\nwith the same --dealer, --bot or --rival."
)
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_LONGEST_CAUSE = 400  # Characters.


@contextmanager
def blaming_plugins(setup: Setup, advice: str = STAYS_SAVED) -> Iterator[None]:
    """Whatever goes wrong in a game with plug-ins becomes a PluginError, whose message ends with `advice`."""
    try:
        yield
    except (Exception, SystemExit) as error:  # The user's code may raise anything.
        names = [seat.player for seat in setup.seats if seat.bot and not seat.spec]
        names += [setup.dealer] * (entry_of(setup.dealer) is PLUGIN and not setup.dealer.lower().startswith(SEQUENCE))
        cause = error.__cause__ if isinstance(error, PluginError) and error.__cause__ else error
        place = _place(cause)
        if not names or (isinstance(error, FileError | OptionError) and not place):
            raise
        what = shorten(f"{type(cause).__name__}: {cause}", _LONGEST_CAUSE, placeholder="…").rstrip(":.")
        where = place or f"It came from {' or '.join(dict.fromkeys(Path(name).name for name in names))}."
        if setup.trial:  # A participant must not learn what their condition is.
            print(f"tetris: {what}. {where}", file=sys.stderr)
            raise PluginError("Your place is kept. Please fetch whoever runs the study.") from error
        raise PluginError(f"{what}.\n{where}\n\n{advice}") from error


def _place(error: BaseException) -> str | None:
    """The last line of the user's own code that ran. If all of it is installed, the line that the game called."""
    frames = [
        (frame.f_code, line)
        for frame, line in walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in ("tetris", "ga", "contextlib")
    ]
    own = [(code, line) for code, line in frames if not code.co_filename.startswith((*_LIBRARIES, "<"))]
    for code, line in own[-1:] or frames[:1]:
        return f"In {code.co_qualname}, at line {line} of {Path(code.co_filename).name}."
    return None
