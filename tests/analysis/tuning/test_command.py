import json
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import asdict

from analysis.commands.tune import tune as command
from analysis.tuning.tuner import Tuner
from tetris.engine.weights import FEATURES
from tetris.errors import TetrisError
from tetris.players.specs import BOTS
from tetris.storage.plugins import load_bot

MANUAL = (Path(__file__).parents[3] / "docs" / "tuning.md").read_text("utf-8")
EASY_GAIN = "--width 14 --height 10 --garbage 12 --budget 500000"
NO_GAIN = "--width 4 --height 4 --garbage 1 --budget 1000"

DEALERS = """
import random

class Snakes:
    def deal(self, view):
        print("dealing")
        return random.choice("SZSZO")

class Broken:
    def deal(self, view):
        return 1 / 0
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tune(arguments, status=0):
    result = CliRunner().invoke(command, [*shlex.split(arguments), "--jobs", "1"], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def bot_files():
    return sorted(path.name for path in Path().glob("*.toml"))


def read(name):
    return load_bot(name)[0].spec


def test_it_reports_the_gain_and_writes_a_new_file_each_time():
    text, result = tune(EASY_GAIN), json.loads(tune(f"{EASY_GAIN} --json"))
    assert bot_files() == ["dellacherie-14x10-2.toml", "dellacherie-14x10.toml"]
    assert result["improved"] and result["after"]["low"] > result["before"]["high"]
    assert asdict(read(result["file"]).weights) == result["weights"] != asdict(BOTS["dellacherie"].weights)
    assert re.search(r"before +[\d.]+ \([\d.]+–[\d.]+\) +\d+\nafter ", text) and "Wrote dellacherie-14x10.toml" in text


def test_with_nothing_better_it_says_so_and_replaces_no_file():
    assert "Kept the original" in tune(NO_GAIN) and bot_files() == []
    assert "copy.toml is a copy" in tune(f"{NO_GAIN} -o copy.toml") and read("copy.toml") == BOTS["dellacherie"]
    Path("own.toml").write_text("# Mine.\n")
    assert "no bot file was changed" in tune(f"{NO_GAIN} --bot own.toml -o own.toml")
    assert Path("own.toml").read_text() == "# Mine.\n" and bot_files() == ["copy.toml", "own.toml"]


def interrupt_after(generations, monkeypatch):
    evaluate = Tuner._evaluate

    def interrupted(tuner, points, pieces):
        if len(tuner.history) == generations:
            raise KeyboardInterrupt
        return evaluate(tuner, points, pieces)

    monkeypatch.setattr(Tuner, "_evaluate", interrupted)


def test_an_interrupted_run_validates_and_writes_its_best(monkeypatch):
    interrupt_after(10, monkeypatch)
    result = json.loads(tune(f"{EASY_GAIN} -o out.toml --json", status=1))
    assert result["interrupted"] and result["improved"] and result["pieces"] < 300_000
    assert bot_files() == ["out.toml"] and asdict(read("out.toml").weights) == result["weights"]


def test_an_interrupted_run_keeps_a_best_that_it_cannot_prove(monkeypatch):
    interrupt_after(1, monkeypatch)
    assert "best guess so far is in dellacherie-4x4-unfinished.toml" in tune(NO_GAIN, status=1)
    assert read("dellacherie-4x4-unfinished.toml") != BOTS["dellacherie"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_real_signal_leaves_a_bot_behind(stop, status):
    arguments = [sys.executable, "-m", "tetris", "tune", "--width", "6", "--height", "6", "--budget", "20000000"]
    # A background job inherits an ignored SIGINT.
    listen = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=listen) as process:
        while process.poll() is None and not Path("dellacherie-6x6-unfinished.toml").exists():
            time.sleep(0.005)
        process.send_signal(getattr(signal, stop))
        _, errors = process.communicate()
    assert process.returncode == status and b"Traceback" not in errors
    (kept,) = Path().glob("dellacherie*.toml")
    assert read(str(kept)) != BOTS["dellacherie"]


def test_worker_processes_tune_to_a_users_dealer_as_one_process_does(tetris):
    Path("dealers.py").write_text(DEALERS)
    arguments = "--dealer dealers.py:Snakes --width 6 --height 6 --budget 5000 --json"
    assert json.loads(tetris("tune", *arguments.split(), "--jobs", 2).stdout) == json.loads(tune(arguments))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o bot.txt", "ends in .toml"),
        (f"{NO_GAIN} -o nowhere/bot.toml", "cannot write nowhere"),
        ("--bot dealers.py:Bot", "has no weights to tune"),
        ("--dealer dealers.py:Broken", "Broken failed .ZeroDivisionError"),
        ("--dealer kind", "unknown dealer"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(arguments, message):
    Path("dealers.py").write_text(DEALERS + "\nclass Bot:\n    def choose(self, view): ...\n")
    with pytest.raises(TetrisError, match=message):
        tune(arguments)
    assert bot_files() == []


def test_the_manuals_examples_work():
    Path("careful.toml").write_text(re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    examples = re.findall("^tetris tune (.*)", MANUAL, re.MULTILINE)
    for arguments, budget in zip(examples, (700_000, 150_000, 10_000), strict=True):
        assert "On fresh seeds" in tune(f"{arguments} --budget {budget}")
    assert all(f"`{name}`" in MANUAL for name in FEATURES)
