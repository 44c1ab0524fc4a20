"""The files that a study's dealers are made from, so that a change to one can be noticed."""

import ast
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

from tetris.storage.plugins import SEQUENCE, PluginClass, read_sequence


def dealer_content(dealer: str, make: object) -> str:
    """A sequence's letters, or a plug-in's code with that of the neighbours it imports. Line ends do not count."""
    if dealer.lower().startswith(SEQUENCE):
        return read_sequence(Path(dealer[len(SEQUENCE) :]).expanduser())
    if not isinstance(make, PluginClass):
        return ""
    files = [Path(make.module().__file__ or "")]
    for file in files:
        files += sorted(set(_neighbours(file)).difference(files))
    return repr([file.read_bytes().strip().removeprefix(BOM_UTF8).splitlines() for file in files])


def _neighbours(file: Path) -> Iterator[Path]:
    """The source files beside `file`, or in the current folder, that it imports. The game's own are left out."""
    for node in ast.walk(ast.parse(file.read_bytes() if file.suffix == ".py" else "")):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or ""
            for name in (module, *(f"{module}.{alias.name}".lstrip(".") for alias in node.names)):
                if name and name.partition(".")[0] not in ("tetris", "ga", "analysis"):
                    stems = (folder / name.replace(".", "/") for folder in (file.parent, Path.cwd()))
                    paths = (path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py"))
                    yield from filter(Path.is_file, paths)
