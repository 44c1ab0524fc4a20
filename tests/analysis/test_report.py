import base64
import random
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex

from analysis.export.frames import game_totals
from analysis.export.rows import SavedBoard
from analysis.report.benchmark import benchmark_chapter, survival_curve
from analysis.report.for_print import write_for_print
from analysis.report.markup import as_latex, as_markdown
from analysis.report.parts import Chapter
from analysis.report.patterns import Habits
from analysis.report.player import Career, player_chapter
from tests.analysis.support import save, solo
from tetris.cli.tables import TableCell, TextTable
from tetris.errors import FileError
from tetris.game.records import Garbage, Locked
from tetris.modes.matches import bot_seat, versus_setup
from tetris.modes.setup import Seat, mode_rules, new_setup
from tetris.storage.journal import read_summary
from tetris.storage.recorder import Recorder

NAME = '<script>alert("$x^$")</script>\x07'
BENCH = ("bench", "--jobs", 1, "--dealer", "bag", "--dealer", "nes", "--bot", "beginner", "--bot", "master")


class Page(HTMLParser):
    """What a reader would see. Reading it also checks that it needs nothing from outside."""

    def __init__(self, path="report.html"):
        super().__init__()
        self.words, self.charts, self.cells = [], [], 0
        self.feed(Path(path).read_text("utf-8"))
        self.text = " ".join(self.words)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        assert tag not in ("script", "link", "iframe")
        assert attributes.get("href", "#").startswith("#")
        self.cells += tag == "rect" and attributes["class"] != "back"
        if tag == "img":
            drawing = base64.b64decode(attributes["src"].removeprefix("data:image/svg+xml;base64,"), validate=True)
            self.charts.append(" ".join(ElementTree.fromstring(drawing).itertext()))

    def handle_data(self, data):
        self.words += data.split()


def test_a_game_shows_its_course_its_pieces_and_its_board(cli, saves):
    result = save(saves, "one", solo(NAME, "greedy", pieces=50))[1].results[0]
    cli("report", "last")
    page = Page()
    assert f"{NAME} pieces 50 lines {result.lines}" in page.text
    assert page.cells == 4 * 50 - 12 * result.lines
    assert all(title in page.charts[0] for title in ("Fitness", "target", "Pressure"))
    assert len(page.text.split("The pieces dealt ")[1].split(" dealt,")[0].split()) == 52 + 2


def test_a_match_shows_every_board(cli, saves):
    seats = [Seat(NAME[:20], True, bot_seat("novice").spec), bot_seat("expert")]
    save(saves, "match", versus_setup(seats, "physics", 2, seed=1, rules=mode_rules("versus", height=8)))
    cli("report")
    page = Page()
    assert NAME[:20] in page.charts[0]
    assert [("new round" in chart) for chart in page.charts] == [False, True, True]
    assert "won yes rounds won 2 " in page.text


def test_a_player_shows_progress_despite_a_damaged_game_and_an_empty_one(cli, saves):
    for seed in range(3):
        save(saves, f"game{seed}", solo("Ann", seed=seed, timed=True))
    save(saves, "other", solo("Bob"))
    Recorder.create(saves, new_setup("stages", (Seat("ann", True),)), "just begun").close()
    (saves / "broken.jsonl").write_text("nonsense\n")
    assert "broken.jsonl, line 1" in cli("report", "--player", "ANN").err
    page = Page()
    assert "Ann games 4 pieces 90" in page.text
    assert "Pieces a second" in page.charts[0]
    assert "than luck would explain" in page.text
    assert "Bob" not in page.text


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.parquet"])
def test_a_benchmark_shows_the_figures_that_bench_printed(cli, name):
    printed = cli(*BENCH, "--games", 10, "--max-pieces", 300, "-o", name).out
    cli("report", name)
    page = Page()
    for start in ("bag     beginner", "nes     beginner"):
        assert " ".join(next(line for line in printed.splitlines() if line.startswith(start)).split()) in page.text
    assert "games alive" in page.charts[0]
    assert "Skill gap" in page.charts[1]
    assert "Time on target" in page.charts[1]


def test_figures_and_tables_are_written_for_print_and_replace_nothing_else(cli):
    cli(*BENCH, "--games", 3, "--max-pieces", 30, "-o", "rows.csv")
    options = "--figures", "pdf", "--figures", "svg", "--tables", "latex", "--tables", "markdown"
    assert "files in paper" in cli("report", "rows.csv", "-o", "paper.html", *options).err
    assert Path("paper/survival.pdf").read_bytes().startswith(b"%PDF")
    assert "Skill gap" in "".join(ElementTree.parse("paper/comparison.svg").getroot().itertext())
    assert len(list(Path("paper").glob("*.tex"))) == len(list(Path("paper").glob("*.md"))) > 1

    chapter = Chapter("Two alike", [TextTable("Games", [{"n": 1}]), TextTable("Games", [{"n": 2}])])
    with chapter.chart("", 0.5) as figure:
        figure.set_figwidth(0.5)
    for _ in range(2):
        files = write_for_print([chapter], ["png", "markdown"], Path("paper"))
    assert [file.name for file in files] == ["games.md", "games-2.md", "figure.png"]
    files[1].write_text("My own notes")
    with pytest.raises(FileError, match="would be lost"):
        write_for_print([chapter], ["markdown"], Path("paper"))
    assert files[1].read_text() == "My own notes"


def test_text_stays_text_in_latex_and_markdown():
    table = TextTable("50 % & more", [{"said": "[a] \\input{x} $1 | <b>\n*hi* --", "n": TableCell("−1", "≥2")}])
    latex = r"{[}a{]} \textbackslash{}input\{x\} \$1 \textbar{} \textless{}b\textgreater{} {*}hi{*} -{}-"
    assert latex + r" & $-$1 ($\geq$2) \\" in as_latex(table)
    assert r"\caption{50 \% \& more}" in as_latex(table)
    assert r"| \[a\] \\input{x} \$1 \| \<b\> \*hi\* -- | −1 (≥2) |" in as_markdown(table)


def test_a_colour_is_one_bot_throughout_and_tied_curves_all_show(cli):
    cli(*BENCH, "--games", 2, "--max-pieces", 5, "-o", "rows.csv")
    survival, comparison = (part.figure for part in benchmark_chapter(Path("rows.csv")).parts[1:3])
    keys = [
        {text.get_text(): line.get_color() for text, line in zip(key.texts, key.legend_handles, strict=True)}
        for key in (survival.legends[0], comparison.legends[0])
    ]
    assert keys[0] == keys[1]
    assert list(keys[0]) == ["beginner", "master"]
    canvas, axes = FigureCanvasAgg(survival), survival.axes[0]
    canvas.draw()
    (left, height), (right, _) = axes.transData.transform([(3.6, 1), (4.6, 1)])
    along = np.asarray(canvas.buffer_rgba())[::-1][int(height), int(left) : int(right), :3]
    assert set(keys[0].values()) <= {to_hex(pixel / 255) for pixel in along}


def test_a_trend_never_runs_through_different_dealers(saves):
    career = Career("Ann", False)
    for number, dealer in enumerate(["bag", "bag", "nes", "bag", "nes"]):
        journal = read_summary(save(saves, f"game{number}", solo("Ann", dealer, seed=number))[0])
        career.add(journal, game_totals([SavedBoard("", journal, 0)])[0])
    trends = [line for line in player_chapter(career).parts[1].figure.axes[0].lines if line.get_linestyle() == "-"]
    assert [list(line.get_xdata()) for line in trends] == [[1, 2, 4], [3, 5]]


def test_what_cannot_be_reported_gets_one_line(cli, saves):
    assert "no games" in cli("report", status=1).err
    cli(*BENCH, "--games", 2, "--max-pieces", 20, "-o", "rows.csv")
    rows = pl.read_csv("rows.csv")
    save(saves, "one", solo())
    for suffix in ("csv", "jsonl", "parquet"):
        cli("export", "-o", f"export.{suffix}")
    pl.concat([rows, rows.with_columns(width=pl.lit(8, pl.Int64))]).write_csv("mixed.csv")
    rows[1:].write_csv("partial.csv")
    Path("empty.csv").touch()
    Path("notes.txt").touch()
    for name, advice in {
        "export.csv": "not a table of results",
        "export.parquet": "not a table of results",
        "export.jsonl": "not a table of results",
        "empty.csv": "not a table of results",
        "mixed.csv": "different options",
        "partial.csv": "same seeds",
        "missing.csv": "cannot read",
        "notes.txt": "give a saved game",
    }.items():
        error = cli("report", name, status=1).err
        assert advice in error
        assert name in error
    assert ".html" in cli("report", "one", "-o", "rows.csv", status=1).err
    assert not Path("report.html").exists()


def test_a_survival_curve_does_not_fall_for_a_stopped_game():
    lengths, alive = survival_curve(np.array([5, 7, 9, 20, 20]), np.array([True, False, True, False, False]))
    assert (lengths.tolist(), alive.tolist()) == ([5, 7, 9, 20], pytest.approx([0.8, 0.8, 0.8 * 2 / 3, 0.8 * 2 / 3]))


def lock(n, piece, holes):
    return Locked(0, 0, n, piece, (), 0, 0, 0, 0, holes, 0.0, 0.0, 0.0, 0)


def costly_patterns(seed, pieces, chance_of_a_hole):
    stream, played, holes, locks = random.Random(seed), "", 0, []
    for n in range(1, pieces + 1):
        played = played[-2:] + stream.choice("IOTSZJL")
        holes += stream.random() < chance_of_a_hole(played)
        locks.append(lock(n, played[-1], holes))
    habits = Habits()
    habits.add_game(locks, 0)
    return [pattern.pieces for pattern in habits.costly()]


def test_patterns_are_named_only_on_evidence():
    assert "OZ" in costly_patterns(0, 4000, lambda played: 0.6 if played.endswith("OZ") else 0.1)
    assert costly_patterns(0, 4000, lambda played: 0.3 if played.endswith("S") else 0.1) == ["S"]
    assert sum(bool(costly_patterns(seed, 1500, lambda played: 0.15)) for seed in range(40)) <= 3


def test_holes_from_garbage_are_not_the_players():
    assert Habits().add_game([lock(1, "I", 0), Garbage(0, 0, 2, 3), lock(2, "O", 2), lock(3, "S", 3)], 0) == 1 / 2
