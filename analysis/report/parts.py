"""What a report is made of. Everything is plain text until the template escapes it."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tetris.cli.tables import TextTable

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#666666")
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = COLOURS
PAGE_INCHES = 9.6

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "report",
    "text.parse_math": False,  # A name may hold a dollar sign.
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.prop_cycle": mpl.cycler(linestyle=["-", "--", ":"]) * mpl.cycler(color=COLOURS),  # type: ignore[attr-defined]
    "grid.color": "#ececec",
    "legend.frameon": False,
}


class Chart(NamedTuple):
    caption: str
    source: str  # A data address, so that the page needs no other file.


class Facts(NamedTuple):
    facts: dict[str, str]


class Paragraph(NamedTuple):
    text: str
    is_command: bool = False


class Heading(NamedTuple):
    text: str


class FinalBoard(NamedTuple):
    """A board as it ended, beside the pieces that it was dealt."""

    rows: list[str]  # From the top.
    overflow: int  # How many of them lie above the well.
    dealt: str
    dealt_caption: str
    counts: dict[str, str]


Part = Chart | Facts | Paragraph | Heading | FinalBoard | TextTable


@dataclass
class Chapter:
    title: str
    parts: list[Part] = field(default_factory=list)

    @contextmanager
    def chart(self, caption: str, inches_high: float) -> Iterator[Figure]:
        """A figure to draw on, which then joins the chapter."""
        with mpl.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
            warnings.filterwarnings("ignore", "Glyph")  # The browser draws the text, with fonts of its own.
            figure, drawing = Figure((PAGE_INCHES, inches_high), layout="constrained"), io.BytesIO()
            yield figure
            figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
        self.parts.append(Chart(caption, f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"))


def label(name: str, longest: int = 28) -> str:
    """A name fit for a chart: short, and without the control characters that SVG forbids."""
    name = "".join(mark if mark.isprintable() else "\N{REPLACEMENT CHARACTER}" for mark in name)
    return name if len(name) <= longest else "…" + name[1 - longest :]


def panels(figure: Figure, count: int, across: int, **shared: bool) -> list[Axes]:
    across = min(count, across)
    grid = list(figure.subplots(-(-count // across), across, squeeze=False, **shared).flat)  # type: ignore[call-overload]
    for spare in grid[count:]:
        spare.remove()
    return grid[:count]


def legend_below(figure: Figure, handles: Sequence[mpl.artist.Artist], names: Sequence[str]) -> None:
    figure.legend(handles, list(map(label, names)), loc="outside lower center", ncols=min(len(names), 6))


def clock(milliseconds: float) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
