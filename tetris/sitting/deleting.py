"""Deleting a saved game, which only moves its journal to a folder of its own, and bringing it back."""

from pathlib import Path

from tetris.errors import FileError
from tetris.modes.setup import MODES
from tetris.sitting import words
from tetris.sitting.daily import streak
from tetris.sitting.host import Host
from tetris.storage.catalogue import Catalogue, SavedGame
from tetris.storage.journal import SUFFIX
from tetris.storage.profile import Category, Profile, people

DELETED_FOLDER = "deleted"  # In the saves folder.


def deleted_games(host: Host) -> Catalogue:
    catalogue = Catalogue(host.saves / DELETED_FOLDER)
    catalogue.scan()
    return catalogue


def delete(host: Host, game: SavedGame) -> None:
    _move(journal := host.catalogue.path(game), host.saves / DELETED_FOLDER)
    host.refresh(journal)


def restore(host: Host, game: SavedGame) -> None:
    _move(host.saves / DELETED_FOLDER / (game.game + SUFFIX), host.saves)
    host.refresh(host.catalogue.path(game))


def consequences(host: Host, game: SavedGame) -> list[str]:
    """What it would change for its players, to delete this game or, if it is deleted, to restore it."""
    now = list(host.catalogue.entries.values())
    then = [other for other in now if other != game] if game in now else sorted([*now, game], key=SavedGame.order)
    told = []
    for name in people([game]):
        before, after = (_standing(host.profile_of(name, games), game) for games in (now, then))
        told += [
            f"{name}'s {what} goes from {was} to {after[what]}." for what, was in before.items() if was != after[what]
        ]
    return told


def _standing(profile: Profile, game: SavedGame) -> dict[str, str]:
    category = Category.of(game.setup)
    best = profile.records.get(category)
    return {
        "level": str(profile.rating_in(category).level) if MODES[category.mode].rated else "",
        "record": words.achievement(best) if best else "none",
        "streak": words.counted(streak(profile), "day"),
    }


def _move(journal: Path, folder: Path) -> None:
    from tetris.storage.locks import JournalLock  # Its library is slow to import, and the menu should not wait.

    lock = JournalLock(journal)
    try:
        folder.mkdir(exist_ok=True)
        if (target := folder / journal.name).exists():
            raise FileError(f"{target} is there already: rename it, and try again")
        journal.rename(target)
    except OSError as error:
        raise FileError(f"cannot move {journal} to {folder} ({error.strerror}): check that both are there") from None
    finally:
        lock.release()
