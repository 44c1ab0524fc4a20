"""What each new player said of their experience. Once they have played a stage, its journal has their level."""

from pathlib import Path

import msgspec

from tetris.errors import FileError
from tetris.modes.placement import Experience
from tetris.storage.files import read_text, replacing

FILE_NAME = ".welcomes"


def read_welcomes(saves: Path) -> dict[str, Experience]:
    """By `name_key`. Without a readable file, the worst is that someone is asked again."""
    try:
        return msgspec.json.decode(read_text(saves / FILE_NAME), type=dict[str, Experience])
    except (FileError, msgspec.DecodeError):
        return {}


def save_welcomes(saves: Path, answers: dict[str, Experience]) -> None:
    """Those that another window has saved meanwhile stay."""
    with replacing(saves / FILE_NAME) as draft:
        draft.write_bytes(msgspec.json.encode(read_welcomes(saves) | answers))
