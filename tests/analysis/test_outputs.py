"""A command replaces only a file of the kind that it writes, and only with a complete one."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from tests.analysis.support import save, solo
from tetris.modes.classifier import SHIPPED
from tetris.storage.catalogue import Catalogue
from tetris.storage.classifiers import classifier_text

BENCH = "bench --dealer bag --bot novice --games 1 --max-pieces 5 --jobs 1 -o"
TUNE = "tune --width 14 --height 10 --garbage 12 --budget 200000 --jobs 1 -o"
TRAIN = "train --laps 2 --jobs 1 -o"
FIGURE = "reproduce cyclic --runs 2 --jobs 1 --figure"
STUDY = 'name = "pilot"\n[[conditions]]\nname = "a"\ndealer = "bag"\n'
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs links, modes or signals")


@pytest.fixture
def journal(saves):
    return save(saves, "one", solo())[0]


def assert_refused(cli, command, name, advice):
    before = Path(name).read_bytes()
    assert advice in cli(*command.split(), name, status=1).err
    assert Path(name).read_bytes() == before
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize(
    ("filters", "advice"),
    [
        ("--player nobody", "no games that pass the filters"),
        ("--study pilot-dry-run", "for a dry run the `dry-runs` inside"),
        ("--study pilot.toml", "give the `name` that is written in that file"),
        ("--per gene", "no genes"),
        ("--saves empty", "no games in"),
    ],
)
def test_an_export_of_nothing_fails_and_leaves_the_file(cli, journal, filters, advice):
    cli("export", "-o", "good.csv")
    assert_refused(cli, f"export {filters} -o", "good.csv", advice)
    assert not cli("export", *filters.split(), status=1).out


@posix_only
@pytest.mark.parametrize(
    ("command", "name"),
    [(TUNE, "x.toml"), (TRAIN, "x.TOML"), (BENCH, "x.csv"), ("export -o", "x.parquet"), ("report -o", "x.html"),
     (FIGURE, "x.png")],
)  # fmt: skip
def test_a_journal_is_never_replaced_however_the_path_leads_there(cli, journal, command, name):
    for lead in (os.symlink, os.link, shutil.copy):
        lead(journal, name)
        assert_refused(cli, command, name, "is a saved game")
        Path(name).unlink()


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        (TUNE, "study.toml", STUDY),
        (TRAIN, "study.toml", STUDY),
        (TUNE, "Settings.toml", "# Nothing is set yet.\n"),
        (TRAIN, "settings.toml", "[play]\npreview = 3\n"),
        (TUNE, "judge.toml", classifier_text(SHIPPED)),
        (TRAIN, "bot.toml", "slip = 0.1\n"),
        ("export -o", "notes.csv", "participant,age\nP01,31\n"),
        ("report -o", "index.html", "<h1>My page</h1>"),
        (FIGURE, "logo.svg", "<svg/>"),
    ],
    ids=lambda text: text.split()[0],
)
def test_a_file_of_another_kind_is_not_replaced(cli, journal, command, name, content):
    Path(name).write_text(content)
    assert_refused(cli, command, name, "choose another name")


def test_a_bot_cannot_take_a_name_that_the_game_reads(cli, tmp_path):
    for name in ("settings.toml", "classifier.toml"):
        assert "is kept for" in cli(*TUNE.split(), name, status=1).err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_results_and_exports_replace_their_own_kind_only(cli, journal, suffix):
    Path(f"results{suffix}").touch()
    for per in ("piece", "game"):
        cli(*BENCH.split(), f"results{suffix}")
        cli("export", "--per", per, "-o", f"games{suffix}")
    assert_refused(cli, "export -o", f"results{suffix}", "is not a table from `tetris export`")
    assert_refused(cli, BENCH, f"games{suffix}", "is not a table from `tetris bench`")


@posix_only
def test_a_replaced_file_keeps_its_permissions_and_the_links_to_it(cli, journal):
    cli("export", "--per", "game", "-o", "private.csv")
    Path("private.csv").chmod(0o640)
    Path("link.csv").symlink_to("private.csv")
    cli("export", "-o", "link.csv")
    assert stat.S_IMODE(Path("private.csv").stat().st_mode) == 0o640
    assert Path("link.csv").is_symlink() and len(pl.read_csv("private.csv")) == 30


@posix_only
def test_being_told_to_stop_leaves_no_partial_file(tmp_path):
    script = """
import os, pathlib, signal
from tetris.storage.files import replacing

with replacing(pathlib.Path("rows.csv")) as draft:
    draft.write_text("half")
    os.kill(os.getpid(), signal.SIGTERM)
"""
    (tmp_path / "rows.csv").write_text("whole")
    status = subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("rows.csv", "whole")]
    assert status == 128 + signal.SIGTERM


def test_a_table_in_the_saves_folder_is_no_journal(cli, saves, journal):
    before = cli("games"), cli("export", "last"), cli("export")
    cli("export", "-o", saves / "pieces.jsonl")
    cli(*BENCH.split(), saves / "results.jsonl")
    assert (cli("games"), cli("export", "last"), cli("export")) == before
    catalogue = Catalogue(saves)
    catalogue.scan()
    assert (list(catalogue.entries), catalogue.damaged) == (["one"], [])


def test_a_game_is_exported_once_from_its_fullest_copy(cli, saves, journal):
    save(saves, "two", solo(seed=2))
    expected = cli("export").out
    shutil.copytree(saves, "backup")
    lines = journal.read_bytes().splitlines()
    Path("backup/one.jsonl").write_bytes(b"\r\n".join(lines[:20]))  # Taken while the game was unfinished.
    shutil.copy(saves / "two.jsonl", "two.bak")
    assert cli("export", "backup", saves, "two.bak").out == expected


def test_different_games_of_one_name_stay_apart(cli, journal):
    other = save(Path("lab"), "one", solo(seed=2))[0]
    assert pl.read_csv(cli("export", "--per", "game", "one", "lab").out.encode())["game"].to_list() == [
        "one",
        str(other),
    ]


def test_copies_that_differ_lose_no_piece(cli, journal):
    text = journal.read_text()
    Path("damaged.jsonl").write_text(text.replace('"n":3,', '"n":?three,'))
    Path("other.jsonl").write_text(text.replace('"n":30,', '"n":31,'))  # As if played on differently.
    out, error = cli("export", "--per", "game", "damaged.jsonl", "one", "other.jsonl")
    assert sorted(pl.read_csv(out.encode())["game"]) == ["one", "other"]
    assert "damaged.jsonl, line" in error


def test_a_missing_folder_is_not_blamed_on_a_full_disk(cli, journal):
    assert "make its folder first" in cli("export", "-o", "absent/games.csv", status=1).err
