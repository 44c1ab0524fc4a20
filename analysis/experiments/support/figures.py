"""Writing an experiment's figure."""

from pathlib import Path

from matplotlib.figure import Figure

from tetris.storage.files import first_bytes
from tetris.storage.outputs import FileKind, writing

FIGURE_FILE = FileKind("a figure", (".png", ".svg"), lambda path: b"matplotlib.org" in first_bytes(path))


def save_figure(figure: Figure, path: Path) -> None:
    with writing(path, FIGURE_FILE) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=110)
