"""Results that went through a spreadsheet, or were joined, give the report that they should."""

import re
from pathlib import Path

import polars as pl
import pytest

from analysis.bench import bench
from analysis.report import benchmark


@pytest.fixture(scope="module")
def run():
    return lambda **options: bench(["bag"], ["beginner", "0.4"], **{"games": 6, "height": 8} | options).write_csv()


@pytest.fixture
def report(cli, monkeypatch):
    """The text of the report on some results. Charts are slow, and follow from the same rows."""
    for drawing in ("_draw_cells", "_draw_comparison", "draw_sweep"):
        monkeypatch.setattr(benchmark, drawing, lambda *_: None)

    def text_of(results, status=0):
        Path("rows.csv").write_bytes(results.encode())
        error = cli("report", "rows.csv", status=status).err
        return error if status else " ".join(re.sub("<.*?>", " ", Path("report.html").read_text("utf-8")).split())

    return text_of


def rounded(text):
    return re.sub(r"(?<=,)\d{12,}(?=,)", lambda seed: f"{int(seed[0]):.5E}", text)


SAVED_AGAIN = {
    "a trailing blank line": lambda text: text + "\n",
    "an empty row": lambda text: text.replace("\n", "\n" + "," * 30 + "\n", 2),
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: re.sub(r"(;\d+)\.(\d+)(?=;)", r"\1,\2", text.replace(",", ";")),
    "tabs": lambda text: text.replace(",", "\t"),
    "capitals": lambda text: text.replace(head := text.split("\n")[0], head.upper()).replace("true", "TRUE"),
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "a title": lambda text: "My results, day 1\n\n" + text,
    "thousands": lambda text: text.replace(",5000,", ',"5,000",'),
}


@pytest.mark.parametrize("change", SAVED_AGAIN)
def test_results_saved_again_give_the_same_report(run, report, change):
    assert SAVED_AGAIN[change](run()) != run()
    assert report(SAVED_AGAIN[change](run())) == report(run())


def test_rounded_seeds_give_the_same_figures_and_say_what_is_lost(run, report):
    note = "A spreadsheet has rounded the seeds in this file, so they can no longer repeat single games. "
    assert report(rounded(run())) == report(run()).replace("To repeat it", note + "To repeat it")
    large = run(seed=121_464_123_456_789)
    figures, _, rest = report(rounded(large)).partition(note)
    assert report(large).startswith(figures)
    assert "can no longer repeat the run" in rest and "tetris bench" not in rest


@pytest.mark.parametrize("heading_again", [False, True])
def test_joined_runs_are_counted_and_each_can_be_repeated(run, report, heading_again):
    second = run(seed=1, games=4)
    text = report(run() + (second if heading_again else second.partition("\n")[2]))
    assert "Each bot played 10 games" in text
    assert re.findall(r"--games (\d+) --max-pieces 5000 --seed (\d+)", text) == [("6", "0"), ("4", "1")]


def test_a_game_that_is_there_twice_counts_once(run, report):
    text = report(run() + run(games=4))
    assert "Each bot played 6 games" in text and "8 of the file&#39;s rows repeat" in text


def test_games_that_were_removed_are_not_counted(run, report):
    text = report(pl.read_csv(run().encode()).filter(pl.col("game") > 2).write_csv())
    assert "Each bot played 4 games" in text and "can no longer repeat the run" in text


def test_joined_runs_of_stages_each_lose_their_settling_games(run, report):
    runs = pl.concat(pl.read_csv(run(mode="stages", games=11, seed=seed).encode()) for seed in range(2))
    text = report(runs.with_columns(level=pl.when(pl.col("game") > 10).then(40).otherwise(1)).write_csv())
    assert text.count("40.0 (40.0–40.0)") == 2


@pytest.mark.parametrize(
    ("value", "advice"), [("many", ": max_pieces must be a whole number, not 'many'"), ("", ", has no max_pieces")]
)
def test_a_bad_cell_is_named_with_its_line(run, report, value, advice):
    lines = ["A title", *run().splitlines()]
    lines[3:5] = "", lines[4].replace(",5000,", f",{value},")
    assert f"rows.csv, line 5{advice}" in report("\n".join(lines), status=1)


def test_results_of_the_first_release_still_open(report):
    text = report(Path(__file__).with_name("results-0.1.0.csv").read_text("utf-8"))
    assert re.search(r"bag beginner 31 .* bag novice 36 .* nes beginner 36 .* nes novice 28 ", text)
    assert "tetris bench --dealer bag --dealer nes --bot beginner --bot novice --games 3" in text


@pytest.fixture(scope="module")
def sweep():
    vary = {"mutation": [0.1, 0.5], "target": [2.5, 6], "hold": [True, False]}
    return bench(["bag", "csa"], "beginner", vary=vary, games=2, height=6).write_csv()


@pytest.mark.parametrize("change", ["decimal commas", "capitals", "Windows"])
def test_a_sweep_saved_again_gives_the_same_report(sweep, report, change):
    assert "--vary mutation=0.1,0.5 --vary target=2.5,6 --vary hold=true,false" in (whole := report(sweep))
    assert report(SAVED_AGAIN[change](sweep)) == whole
