"""What a front end gives its sittings."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from tetris.modes.placement import Experience, starting_rating
from tetris.storage.catalogue import Catalogue
from tetris.storage.names import name_key
from tetris.storage.profile import Profile
from tetris.storage.settings import Settings
from tetris.storage.welcomes import read_welcomes, save_welcomes


class Host:
    """The saves folder, the settings and a clock in seconds. It knows no saved game until `catalogue.scan()`."""

    def __init__(self, saves: Path, settings: Settings, clock: Callable[[], float] = perf_counter) -> None:
        self.saves, self.settings, self.clock = saves, settings, clock
        self.catalogue, self.profile = Catalogue(saves), Profile(settings.player)
        self._welcomes = read_welcomes(saves)

    def refresh(self, journal: Path | None = None) -> None:
        """Work out the player's profile afresh, after a change to this journal or to the settings."""
        if journal:
            self.catalogue.refresh(journal)
        start = starting_rating(self._welcomes.get(name_key(self.settings.player)))
        self.profile = Profile(self.settings.player, self.catalogue.entries.values(), self.settings.play, start)

    @property
    def needs_welcome(self) -> bool:
        """Whether the player has neither played nor said how much they have played before."""
        return not self.profile.games and name_key(self.settings.player) not in self._welcomes

    def welcome(self, experience: Experience) -> None:
        """The answer takes effect even if it cannot be saved."""
        self._welcomes[name_key(self.settings.player)] = experience
        self.refresh()
        save_welcomes(self.saves, self._welcomes)

    def sound(self, name: str) -> None:
        """A front end with sound plays it."""
