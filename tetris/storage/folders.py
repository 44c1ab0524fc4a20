"""Where saves live."""

import os
from pathlib import Path

import platformdirs

from tetris.errors import FileError

_CHECKOUT = Path(__file__).resolve().parents[2]


def saves_folder(given: Path | None = None) -> Path:
    if chosen := given or os.environ.get("TETRIS_SAVES"):
        return Path(chosen).expanduser()
    if (_CHECKOUT / "pyproject.toml").is_file() and (_CHECKOUT / "saves").is_dir():
        return _CHECKOUT / "saves"
    return platformdirs.user_data_path("adaptive-tetris", appauthor=False)


def check_writable(folder: Path) -> None:
    """Make the folder, and try it. On Windows, `tempfile` would answer a refusal by trying two billion more names."""
    trial = folder / f".{os.urandom(8).hex()}.partial"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        raise unwritable(folder, error) from None


def unwritable(folder: Path, error: OSError) -> FileError:
    return FileError(f"cannot write to {folder} ({error.strerror}): choose another folder with --saves")
