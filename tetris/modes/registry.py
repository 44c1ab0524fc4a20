"""Opening the right kind of session for a setup."""

from collections.abc import Iterator, Sequence

from tetris.modes.race import Race
from tetris.modes.records import Record
from tetris.modes.session import Plugins, Session
from tetris.modes.setup import Setup
from tetris.modes.solo import Solo
from tetris.modes.versus import Versus

_MATCHES: dict[str, type[Session]] = {"race": Race, "versus": Versus}
_STRIDE = 10_000  # Milliseconds; it only sets how often records are handed over.


def open_session(setup: Setup, plugins: Plugins = Plugins(), past: Sequence[Record] = ()) -> Session:  # noqa: B008
    """A new session, or with `past` the one that a journal left off."""
    return _MATCHES.get(setup.mode, Solo)(setup, plugins, past)


def play_out(session: Session) -> Iterator[Record]:
    """Let the bots play to the end, as fast as they can."""
    yield from session.take_records()
    while not session.end:
        if session.setup.timed:
            yield from session.update(session.time + _STRIDE)
        else:
            yield from session.play(session.pilots[0].bot.choose(session.boards[0].game.view))
