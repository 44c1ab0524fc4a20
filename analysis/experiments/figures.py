"""Writing an experiment's figure."""

from pathlib import Path

from matplotlib.figure import Figure

from tetris.errors import FileError, OptionError
from tetris.storage.files import replacing


def check_figure(path: Path) -> None:
    """Fail before minutes of work, not after."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise OptionError(f"cannot draw to {path}: give it a name that ends in .png or .svg")
    if not path.parent.is_dir():
        raise FileError(f"cannot write {path}: make the folder {path.parent} first")


def save_figure(figure: Figure, path: Path) -> None:
    with replacing(path) as draft:
        figure.savefig(draft, dpi=110)
