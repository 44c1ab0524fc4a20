"""What a player's earlier games give a new one to measure itself by."""

from collections import deque
from contextlib import suppress

from tetris.errors import FileError
from tetris.game.counts import Counts
from tetris.modes.setup import MODES, Setup
from tetris.sitting.host import Host
from tetris.storage.profile import Category
from tetris.storage.recount import recounting


def best_splits(host: Host, setup: Setup) -> list[int]:
    """Those of the player's record under the same rules, in a mode that shows them."""
    counts = Counts(setup.rules.width)
    if MODES[setup.mode].shows_splits and not setup.trial and (best := host.profile.records.get(Category.of(setup))):
        with suppress(FileError):  # A damaged record must not keep anyone from playing.
            deque(recounting(host.catalogue.path(best), counts), maxlen=0)
    return counts.splits
