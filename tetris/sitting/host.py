"""What a front end gives its sittings."""

from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from typing import Any

from tetris.modes.placement import Experience, starting_rating
from tetris.storage.catalogue import Catalogue, SavedGame
from tetris.storage.names import name_key
from tetris.storage.profile import Profile, people
from tetris.storage.settings import Settings, made_personal
from tetris.storage.welcomes import read_welcomes, save_welcomes


class Host:
    """The saves folder, the settings and a clock in seconds. It knows no saved game until `catalogue.scan()`."""

    def __init__(self, saves: Path, settings: Settings, clock: Callable[[], float] = perf_counter) -> None:
        self.saves, self.settings, self.clock = saves, settings, clock
        self.catalogue, self.profile = Catalogue(saves), Profile(settings.player)
        self._welcomes, self._first_player = read_welcomes(saves), settings.player

    @property
    def settings(self) -> Settings:
        """As they apply to the present player. `stored_settings` are as the file has them."""
        return self._settings

    @settings.setter
    def settings(self, stored: Settings) -> None:
        self.stored_settings, self._settings = stored, stored.of(stored.player)

    def settings_of(self, player: str) -> Settings:
        return self.stored_settings.of(player)

    def changes_for(self, player: str, changes: dict[str, Any]) -> dict[str, Any]:
        """Once several people play, a change of handling or keys is kept for the one who made it."""
        stored = self.stored_settings
        if (personal := made_personal(stored, changes, player)) == changes:
            return changes
        names = (player, self._first_player, *people(self.catalogue.entries.values()))
        return personal if stored.players or len(set(map(name_key, names))) > 1 else changes

    def refresh(self, journal: Path | None = None) -> None:
        """Work out the player's profile afresh, after a change to this journal or to the settings."""
        if journal:
            self.catalogue.refresh(journal)
        self.profile = self.profile_of(self.settings.player, self.catalogue.entries.values())

    def profile_of(self, player: str, games: Iterable[SavedGame]) -> Profile:
        return Profile(player, games, self.settings.play, starting_rating(self._welcomes.get(name_key(player))))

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
