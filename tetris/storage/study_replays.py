"""Whether a study's plug-in still deals as it did for earlier participants."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tetris.errors import FileError, IllegalMoveError, PluginError, TetrisError
from tetris.game.records import Dealt
from tetris.modes.matches import bot_seat
from tetris.modes.records import Said
from tetris.modes.registry import open_session, play_out
from tetris.modes.session import Plugins
from tetris.modes.setup import Setup
from tetris.storage.journal import JournalSummary, read_journal

_PROBE_GAMES, _PROBE_PIECES = 3, 100


def dealt_differently(
    games: Sequence[JournalSummary], plugins: Plugins, on_damage: Callable[[FileError], object]
) -> JournalSummary | None:
    """It tries the first game, the latest, and the longest, which has seen the most."""
    if not (begun := [game for game in games if game.tally.pieces]):
        return None
    longest = max(begun, key=lambda game: game.tally.pieces)
    for game in {game.path: game for game in (begun[0], begun[-1], longest)}.values():
        try:
            if not _deals_again(game, plugins):
                return game
        except FileError as error:
            on_damage(error)
    return None


def _deals_again(game: JournalSummary, plugins: Plugins) -> bool:
    records = read_journal(game.path).records
    moves = [record for record in records if not isinstance(record, Dealt | Said)]  # Recorded deals would stand.
    try:
        dealt = open_session(game.header.setup, plugins, moves).boards[0].game.dealt
    except IllegalMoveError:
        return False
    except TetrisError:
        raise
    except Exception as error:  # The user's code may raise anything, as it does when its data is gone.
        raise PluginError(
            f"a plug-in failed on game {game.game} ({type(error).__name__}: {error}): put back what it reads"
        ) from error
    return dealt.startswith("".join(record.piece for record in records if isinstance(record, Dealt)))


def is_repeatable(setup: Setup, plugins: Plugins) -> bool:
    """Whether one seed and one bot always get the same pieces."""
    probe = replace(setup, seats=(bot_seat("novice"),), timed=False, time_limit=None, piece_limit=_PROBE_PIECES)
    games = {
        "".join(record.piece for record in play_out(open_session(probe, plugins)) if isinstance(record, Dealt))
        for _ in range(_PROBE_GAMES)
    }
    return len(games) == 1
