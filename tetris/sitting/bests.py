"""What a player's earlier games give a new one to measure itself by."""

from collections import deque
from contextlib import suppress

from tetris.errors import FileError
from tetris.game.counts import Counts
from tetris.modes.setup import MODES, Setup
from tetris.sitting.daily import counts_for_streak, streak
from tetris.sitting.host import Host
from tetris.sitting.rivalries import rivalries
from tetris.storage.catalogue import SavedGame
from tetris.storage.profile import Category, Profile, own_board
from tetris.storage.recount import recounting
from tetris.wording import counted


def best_splits(host: Host, setup: Setup) -> list[int]:
    """Those of the player's record under the same rules, in a mode that shows them."""
    counts = Counts(setup.rules.width)
    if MODES[setup.mode].shows_splits and not setup.trial and (best := host.profile.records.get(Category.of(setup))):
        with suppress(FileError):  # A damaged record must not keep anyone from playing.
            deque(recounting(host.catalogue.path(best), counts), maxlen=0)
    return counts.splits


def remark(profile: Profile, game: SavedGame | None) -> str:
    """What a game that has just ended adds to the player's streak, or to their tally against one opponent."""
    if not game or own_board(profile.name, game.setup) is None:
        return ""
    if counts_for_streak(game):
        return f"Streak: {counted(streak(profile), 'day')}"
    met = [rivalry for rivalry in rivalries(profile.name, profile.games) if rivalry.games[-1] is game]
    if not met or (met[0].bot and len(met) > 1):
        return ""
    return f"Head to head: {profile.name} {met[0].score} {met[0].opponent}"
