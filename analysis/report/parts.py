"""What a report is made of. Everything is plain text until the template escapes it."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tetris.cli.tables import TextTable

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#666666")
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = COLOURS
PAGE_INCHES = 9.6
_LETTERS_ACROSS = 130
_STRIPE = 3  # In line widths.
MAKER = "Made by Adaptive Tetris"

# Without dates, the same data gives the same bytes.
FIGURE_FORMATS: dict[str, dict[str, Any]] = {
    "pdf": {"metadata": {"Creator": MAKER, "CreationDate": None}},
    "svg": {"metadata": {"Creator": MAKER, "Date": None}},
    "png": {"metadata": {"Software": MAKER}, "dpi": 300},
}

_STYLE = {
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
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


@contextmanager
def _styled() -> Iterator[None]:
    with mpl.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # A browser draws the text with fonts of its own.
        yield


class Chart(NamedTuple):
    name: str  # Of its file, for print.
    caption: str
    figure: Figure

    def drawn(self, file_format: str) -> bytes:
        with _styled():
            self.figure.savefig(drawing := io.BytesIO(), format=file_format, **FIGURE_FORMATS[file_format])
        return drawing.getvalue()

    @property
    def source(self) -> str:
        """A data address, so that the page needs no other file."""
        return f"data:image/svg+xml;base64,{base64.b64encode(self.drawn('svg')).decode()}"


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
    def chart(self, caption: str, inches_high: float, name: str = "figure") -> Iterator[Figure]:
        """A figure to draw on, which then joins the chapter."""
        with _styled():
            yield (figure := Figure((PAGE_INCHES, inches_high), layout="constrained"))
        self.parts.append(Chart(name, caption, figure))


def series_colours(count: int) -> list[str]:
    """One for each of the things that a chapter compares. More than the palette holds run from dark to light."""
    if count <= len(COLOURS):
        return list(COLOURS[:count])
    return [to_hex(mpl.colormaps["viridis"](0.92 * number / (count - 1))) for number in range(count)]


def stripe_ties(axes: Axes, lines: Sequence[Line2D]) -> None:
    """Where these lines coincide, show them as stripes of their colours, so that the last does not hide the rest."""
    for number, line in enumerate(lines):
        style = {"color": line.get_color(), "drawstyle": line.get_drawstyle(), "linewidth": line.get_linewidth()}
        dashes = (_STRIPE * (len(lines) - number), (_STRIPE, _STRIPE * (len(lines) - 1)))
        axes.add_line(Line2D(*line.get_data(), linestyle=dashes, dash_capstyle="butt", **style))  # type: ignore[arg-type]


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


def legend_below(figure: Figure, handles: Sequence[mpl.artist.Artist], names: Sequence[str], longest: int = 28) -> None:
    texts = [label(name, longest) for name in names]
    across = min(len(names), 6, _LETTERS_ACROSS // (8 + max(map(len, texts))))
    figure.legend(handles, texts, loc="outside lower center", ncols=across)


def clock(milliseconds: float) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
