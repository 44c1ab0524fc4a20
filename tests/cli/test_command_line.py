import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from analysis.bench import bench
from tests.storage.test_journals import record_game


@pytest.mark.parametrize("arguments", [["--help"], ["games"]])
def test_commands_that_play_nothing_import_nothing_heavy(saves, arguments):
    record_game(saves, "bag")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tetris", *arguments], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "click" in imported
    assert not imported & {"numpy", "numba", "pyglet", "polars", "rich"}


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["frobnicate"], 2, "No such command"),
        (["bench", "--width", "2"], 2, "4<=x<=30"),
        (["bench", "--target", "nan"], 1, "target must be a percentage"),
        (["bench", "--dealer", "nobody"], 1, "choose from cyclic"),
        (["bench", "--bot", "nobody"], 1, "choose from beginner"),
        (["replay", "nothing"], 1, "`tetris games` lists"),
        (["reproduce", "nothing"], 2, "cyclic"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, status, words):
    out, error = cli(*arguments, status=status)
    assert words in error
    assert (out, error.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    "arguments",
    [
        "bench --games 1 --dealer bag --target 2 --target=8",
        "bench --games 1 --dealer bag --hold --no-hold",
        "export -o a.csv --output b.csv",
        "reproduce script --runs 2 --games 3",
        "games --saves a --saves b",
        "replay last --saves a --saves b",
    ],
)
def test_an_option_that_takes_one_value_cannot_be_repeated(cli, arguments):
    assert "takes one value" in cli(*arguments.split(), status=2).err


def test_a_damaged_journal_hides_no_other(tetris, tmp_path):
    saves = tmp_path / "mes jeux – été"
    whole, damaged = record_game(saves, "bag"), record_game(saves, "bag")
    damaged.write_text("not a journal\n")
    done = tetris("games", "--saves", saves)
    assert done.stdout.splitlines()[1].split()[0] == whole.stem
    assert f"{damaged}, line 1" in done.stderr


def test_a_closed_pipe_is_no_error_to_report(saves):
    record_game(saves, "bag")
    for command in ("games", "export"):
        reading, writing = os.pipe()
        os.close(reading)
        done = subprocess.run([sys.executable, "-m", "tetris", command], stdout=writing, stderr=subprocess.PIPE)
        os.close(writing)
        assert done.stderr == b""


def test_with_no_writable_install_or_home_it_plays_and_says_why_it_cannot_save(tetris, tmp_path):
    """A file stands where each folder would have to go, which stops even root."""
    for package in ("tetris", "ga", "analysis"):
        shutil.copytree(Path(__file__).parents[2] / package, tmp_path / package, ignore=lambda *_: ["__pycache__"])
    for module in list(tmp_path.rglob("__init__.py")):
        module.with_name("__pycache__").touch()
    (home := tmp_path / "home").touch()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "TETRIS_"))}
    environment |= {"HOME": str(home)}
    code = "from tetris import Game; game = Game('bag'); game.play(game.moves()[0]); print(game.pieces)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True) == "1\n"
    refusal = tetris("bench", "--dealer", "bag", "--save", status=1, env=environment).stderr
    assert str(home) in refusal and "--saves" in refusal and refusal.count("\n") == 1


def test_reproduce_prints_claims_beside_the_papers(cli, monkeypatch):
    monkeypatch.setattr("analysis.experiments.cyclic.bench", partial(bench, max_pieces=80))
    claims = json.loads(cli("reproduce", "cyclic", "--runs", 2, "--jobs", 1, "--json").out)["claims"]
    assert all({"claim", "measured", "paper", "paper_holds", "goal", "goal_met"} <= set(claim) for claim in claims)
    assert all(isinstance(claim["paper_holds"], bool) or isinstance(claim["goal_met"], bool) for claim in claims)
    assert claims[0]["measured"] == pytest.approx(177 / 45, abs=0.05)
