"""Errors that a user can mend. Each message is one line: the cause, then the way out."""

from collections.abc import Iterable


class TetrisError(Exception):
    """The command line prints these without a traceback."""


class OptionError(TetrisError, ValueError):
    """An unknown name, or a value out of range."""


class IllegalMoveError(TetrisError, ValueError):
    """A move that the rules do not allow now."""


class FileError(TetrisError):
    """A file that cannot be read or written."""


class BlindError(TetrisError):
    """Showing this could tell a study's next participant about its conditions."""

    def __init__(self, hidden: str) -> None:
        super().__init__(f"{hidden} of a study, whose dealers stay hidden: add --unblind if no participant can see")


class PluginError(TetrisError):
    """A user's dealer or bot could not be loaded, or misbehaved."""


def one_of(what: str, name: object, known: Iterable[str]) -> str:
    """The known name that `name` spells in any letter case."""
    names = list(known)
    if isinstance(name, str) and name.lower() in names:
        return name.lower()
    raise OptionError(f"unknown {what} {name!r}: choose from {', '.join(names)}")
