"""A report's figures and tables, each in a file of its own."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from analysis.report.markup import as_latex, as_markdown
from analysis.report.parts import FIGURE_FORMATS, MAKER, Chapter, Chart
from tetris.cli.tables import TextTable
from tetris.errors import one_of
from tetris.storage.folders import unwritable
from tetris.storage.outputs import FileKind, check_output, writing

TABLE_FORMATS = {"latex": (".tex", as_latex), "markdown": (".md", as_markdown)}
_LONGEST_NAME = 60

_PRINTED_FILE = FileKind(
    "a report's figure or table",
    (*(f".{name}" for name in FIGURE_FORMATS), *(suffix for suffix, _ in TABLE_FORMATS.values())),
    lambda path: MAKER.encode() in path.read_bytes(),
)


def write_for_print(chapters: Sequence[Chapter], formats: Sequence[str], folder: Path) -> list[Path]:
    """Nothing is written if any of the files would replace one that no report made."""
    wanted = {one_of("format", name, [*FIGURE_FORMATS, *TABLE_FORMATS]) for name in formats}
    files = {folder / name: content for name, content in _files(chapters, wanted)}
    try:
        if files:
            folder.mkdir(exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    for path in files:
        check_output(path, _PRINTED_FILE)
    for path, content in files.items():
        with writing(path, _PRINTED_FILE) as draft:
            draft.write_bytes(content)
    return list(files)


def _numbered(stem: str, suffix: str) -> Iterator[str]:
    return (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))


def _files(chapters: Sequence[Chapter], formats: set[str]) -> Iterator[tuple[str, bytes]]:
    taken: set[str] = set()

    def file_name(title: str, suffix: str) -> str:
        stem = "-".join(re.findall("[a-z0-9]+", title.lower()))[:_LONGEST_NAME] or "table"
        name = next(name for name in _numbered(stem, suffix) if name not in taken)
        taken.add(name)
        return name

    for part in (part for chapter in chapters for part in chapter.parts):
        for name in sorted(formats):
            if isinstance(part, Chart) and name in FIGURE_FORMATS:
                yield file_name(part.name, f".{name}"), part.drawn(name)
            elif isinstance(part, TextTable) and part.rows and name in TABLE_FORMATS:
                suffix, write = TABLE_FORMATS[name]
                yield file_name(part.title, suffix), write(part).encode(errors="replace")
