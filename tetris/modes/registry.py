"""Opening the right kind of session for a setup."""

from collections.abc import Callable, Iterator, Sequence

from tetris.modes.levels import Rating
from tetris.modes.records import Record
from tetris.modes.session import Plugins, Session
from tetris.modes.setup import MODES, Setup

_STRIDE = 10_000  # Milliseconds; it only sets how often records are handed over.


def open_session(
    setup: Setup,
    plugins: Plugins = Plugins(),  # noqa: B008
    past: Sequence[Record] = (),
    rating_now: Callable[[], Rating] | None = None,
) -> Session:
    """A new session, or with `past` the one that a journal left off.

    `rating_now` gives the rating that a result is to move, if that may no longer be the setup's.
    """
    return MODES[setup.mode].session()(setup, plugins, past, rating_now or (lambda: setup.rating))


def play_out(session: Session) -> Iterator[Record]:
    """Let the bots play to the end, as fast as they can."""
    yield from session.take_records()
    while not session.end:
        if session.setup.timed:
            yield from session.update(session.time + _STRIDE)
        else:
            yield from session.play(session.pilots[0].bot.choose(session.boards[0].game.view))
