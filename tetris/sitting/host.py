"""What a front end gives its sittings."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from tetris.storage.catalogue import Catalogue
from tetris.storage.profile import Profile
from tetris.storage.settings import Settings


class Host:
    """The saves folder, the settings and a clock in seconds. It knows no saved game until `catalogue.scan()`."""

    def __init__(self, saves: Path, settings: Settings, clock: Callable[[], float] = perf_counter) -> None:
        self.saves, self.settings, self.clock = saves, settings, clock
        self.catalogue, self.profile = Catalogue(saves), Profile(settings.player)

    def refresh(self, journal: Path | None = None) -> None:
        """Work out the player's profile afresh, after a change to this journal or to the settings."""
        if journal:
            self.catalogue.refresh(journal)
        self.profile = Profile(self.settings.player, self.catalogue.entries.values(), self.settings.play)

    def sound(self, name: str) -> None:
        """A front end with sound plays it."""
