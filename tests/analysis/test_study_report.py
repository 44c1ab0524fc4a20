"""From participants' journals to a study's report and its table of answers."""

import csv
import shutil
from pathlib import Path

import pytest

from analysis.export.selection import ChosenGames, GameFilter
from analysis.report.study import study_chapter
from analysis.study.results import read_study
from tests.analysis.test_report import Page
from tests.storage.participant import QUESTIONS, attend
from tests.storage.test_study import as_first_released
from tetris.cli.tables import TextTable
from tetris.errors import FileError
from tetris.storage.study import Study

TYPED = '=1+1, "<script>x</script>"'
CONDITIONS = '[[conditions]]\nname = "plain"\ndealer = "bag"\n[[conditions]]\nname = "$<i>$"\ndealer = "nes"\n'
MAIN = '[main]\noutcome = "fun"\ncondition = "$<i>$"\nagainst = "plain"\n'


def study_in(folder, top="", rest=""):
    (path := folder / "pilot.toml").write_text(f'name = "pilot"\nseconds = 9\n{top}\n{CONDITIONS}{rest}', "utf-8")
    return Study(path)


def chapter_of(folder):
    return study_chapter(read_study(ChosenGames(folder, [], GameFilter(studies=["pilot"]), pytest.fail)))


def tables_of(folder):
    tables = (part for part in chapter_of(folder).parts if isinstance(part, TextTable))
    return {table.title: [list(map(str, row.values())) for row in table.cells()] for table in tables}


@pytest.fixture(scope="module")
def within(tmp_path_factory):
    """Eight people top out in the plain game, and like the other better. A ninth leaves after one game."""
    folder = tmp_path_factory.mktemp("within")
    study = study_in(folder, f'consent = "May we?"\n{MAIN}[practice]\n', QUESTIONS)
    for number in range(1, 10):

        def says(trial, number=number):
            return {"fun": 1 + number % 3 + 2 * (trial.condition != "plain"), "remarks": TYPED, "hand": "Left"}

        leaves_at = 2 if number == 9 else None
        attend(study, f"P{number}", folder, says, leaves_at, lambda trial: 40 * (trial.condition == "plain"))
    return folder


def test_the_report_finds_the_planted_effects_and_the_dropout_and_leaves_practice_out(within, cli):
    cli("report", "--study", "PILOT", within, "--tables", "markdown")
    page = Page()
    assert "fun was higher in “$<i>$” than in “plain”: t(6) =" in page.text and "from 8 participants" in page.text
    assert "Began 9 Played every game 8 Games, without practice 17" in page.text
    assert "0 of 9 censored" in page.text and ">9 (8 of 8 censored)" in page.text
    # Of 64 pairs of ratings, 6 are tied and the rest higher.
    assert "fun $<i>$ 8 95 %" in page.text and "length $<i>$ 8 100 %" in page.text
    assert "P9 1 of 2 plain" in page.text and "Left 9 Right 0" in page.text and f"P8: {TYPED}" in page.text
    assert len(page.charts) == 4 and all("$<i>$" in chart for chart in page.charts)
    tables = {path.stem for path in Path("report").iterdir()}
    assert tables >= {"outcomes", "tests", "order-effects", "participants-needed", "dropouts"}


def test_answers_are_exported_and_typed_text_stays_text(within, cli):
    rows = csv.DictReader(cli("export", within, "--per", "answer", "--player", "P2").out.splitlines())
    assert [(row["question"], row["order"], row["rating"], row["reply"]) for row in rows] == [
        ("consent", "0", "", "agreed"),
        ("hand", "0", "", "Left"),
        ("fun", "1", "5", ""),
        ("fun", "2", "3", ""),
        ("remarks", "2", "", f"'{TYPED}"),
    ]


def test_folders_are_joined_only_if_they_hold_one_study_of_different_people(within, cli, saves, tmp_path):
    assert "choose from 'pilot'" in cli("report", "--study", "pilto", within, status=1).err
    shutil.copy(within / "pilot.toml", tmp_path)
    attend(Study(tmp_path / "pilot.toml"), "p1", saves, leaves_at=1)
    assert "played game 0 twice" in cli("report", "--study", "pilot", within, saves, status=1).err
    assert tables_of(saves)["Who stopped"] == [["p1", "0 of 2", "none yet"]]
    attend(study_in(tmp_path), "P10", tmp_path / "other")
    assert "different study files" in cli("report", "--study", "pilot", within, "other", status=1).err


def test_between_subjects_a_lost_sprint_is_not_a_quick_one(saves, tmp_path):
    study = study_in(tmp_path, 'design = "between"\nmode = "sprint"', QUESTIONS)
    for number in range(1, 9):
        attend(study, f"P{number}", saves, drops=lambda trial: 40 * (trial.condition == "plain"))
    tables = tables_of(saves)
    assert ["time_to_win", *[">9 (4 of 4 censored)"] * 2] in tables["Outcomes"]
    assert ["time_to_win", "$<i>$", "8", "50 %", "1.000", "1.000", ""] in tables["Tests"]
    assert "Order effects" not in tables and tables["Which hand do you write with?"][-1] == ["(skipped)", "4", "4"]


def test_a_study_from_the_first_release_is_reported(saves, tmp_path):
    study = study_in(tmp_path, "repeats = 2")
    attend(study, "P1", saves)
    attend(study, "P2", saves, leaves_at=2)
    now = tables_of(saves)
    as_first_released(saves)
    assert tables_of(saves) == now and now["Who stopped"] == [["P2", "1 of 4", "$<i>$"]]
    first = min(saves.iterdir())
    first.write_text(first.read_text().replace('"version":"', '"version":"old ', 1))
    assert "whose dealers may differ" in str(chapter_of(saves).parts)


def test_a_study_whose_only_journal_is_damaged_gets_one_line(saves, tmp_path):
    attend(study_in(tmp_path), "P1", saves, leaves_at=2)
    (journal,) = saves.iterdir()
    journal.write_text(journal.read_text().replace('"type":"deal"', '"type":"?"', 1))
    with pytest.raises(FileError, match="line 2"):
        tables_of(saves)
