"""Finding a study's journals by their headers alone, and removing some for good."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from tetris.errors import FileError
from tetris.modes.setup import Setup
from tetris.storage.catalogue import INDEX_FILE
from tetris.storage.folders import unwritable
from tetris.storage.journal import read_header
from tetris.storage.listing import journal_paths
from tetris.storage.names import name_key
from tetris.storage.recorder import Recorder


def study_journals(saves: Path, study: str, on_damage: Callable[[FileError], object]) -> dict[Path, Setup]:
    """Those that are damaged further in are found too."""
    found = {}
    for path in journal_paths(saves):
        try:
            setup = read_header(path).setup
        except FileError as error:
            on_damage(error)
            continue
        if setup.trial and name_key(setup.trial.study) == name_key(study):
            found[path] = setup
    return found


def remove_journals(saves: Path, paths: Sequence[Path]) -> None:
    """None goes if any is open in a window. The folder's index names their players, so it goes too, and is rebuilt."""
    with ExitStack() as held:
        for path in paths:
            held.enter_context(Recorder(path))
    try:
        for path in (saves / INDEX_FILE, *paths):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(saves, error) from None
