"""However a run is split, stopped or moved, its results are the same."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from analysis.bench import workers
from analysis.bench.ledger import Ledger
from analysis.bench.planning import new_plan
from analysis.bench.play import BenchTask, play
from tetris.storage.listing import journal_paths

# Once three of its games have begun, it does what a file in its folder says.
PLUGIN = """
import os, time
from pathlib import Path

class Dealer:
    def __init__(self):
        here = Path(__file__).parent
        with (here / "begun").open("a") as log:
            log.write(".")
        if (here / "begun").stat().st_size > 3:
            if (here / "die-once").exists():
                (here / "die-once").unlink(missing_ok=True)
                os._exit(9)
            if (here / "die-always").exists():
                os._exit(9)
            if (here / "interrupt").exists():
                raise KeyboardInterrupt
            while (here / "wait").exists():
                time.sleep(0.02)

    def deal(self, view):
        return view.random.choice("IOTSZJL")
"""
READER = """
from pathlib import Path

class Reader:
    def __init__(self):
        self.letters = Path("data").read_text()
        if Path("interrupt").exists():
            Path("interrupt").write_text(begun := Path("interrupt").read_text() + ".")
            if len(begun) > 2:
                raise KeyboardInterrupt

    def deal(self, view):
        return view.random.choice(self.letters)

    def choose(self, view):
        return view.moves()[len(self.letters)]
"""
GAMES = 8
OLDER = "dealer,bot,topped_out,max_pieces\nbag,novice,true,10\n"
RUN = ("bench", "--dealer", "bag", "--dealer", "cyclic", "--dealer", "mine.py:Dealer", "--bot", "novice")
RUN += ("--games", GAMES, "--max-pieces", 40, "--height", 8, "--json", "-o", "rows.csv")
SWEEP = ("--vary", "length=2,3")


def results(printed):
    found = json.loads(printed.out)
    return Path("rows.csv").read_bytes(), found["rows"], found["dealers"], found["differences"]


@pytest.fixture
def unbroken(cli):
    """Plays a run in one process, to compare with."""
    Path("mine.py").write_text(PLUGIN)

    def run(*arguments):
        expected = results(cli(*RUN, *arguments, "--jobs", 1))
        Path("begun").unlink()
        Path("rows.csv").write_text(OLDER)
        return expected

    return run


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("options", [SWEEP, ("--mode", "stages")], ids=["sweep", "stages"])
def test_dask_gives_the_same_results(cli, unbroken, cluster, options):
    assert unbroken(*options) == results(cli(*RUN, *options, "--scheduler", cluster.scheduler_address))


def test_a_plugin_that_fails_on_dask_names_its_seed(cli, cluster):
    Path("bad.py").write_text("class Bad:\n    def deal(self, view): raise KeyError(7)\n")
    arguments = ("--dealer", "bad.py:Bad", "--bot", "novice", "--games", 1, "--seed", 5)
    error = cli("bench", *arguments, "--scheduler", cluster.scheduler_address, status=1).err
    assert "seed 5 failed at bad.py, line 2 (KeyError: 7)" in error


def test_a_worker_with_other_code_is_refused(cli, cluster, monkeypatch):
    monkeypatch.setattr(workers, "code_digest", lambda: "another")
    assert "same one everywhere" in cli("bench", "--scheduler", cluster.scheduler_address, status=1).err


@pytest.fixture(scope="module")
def cluster():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=0, **loopback) as started:
        yield started


def test_a_scheduler_that_is_not_there_gets_one_line(cli, monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        error = cli("bench", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}", status=1).err
    assert "check the address" in error


def test_two_jobs_give_the_same_results_though_a_worker_dies(cli, unbroken):
    expected = unbroken()
    Path("die-once").touch()
    assert results(cli(*RUN, "--jobs", 2)) == expected
    assert not Path("die-once").exists()


def test_workers_that_keep_dying_stop_the_run(cli, unbroken):
    Path("begun").write_text("...")
    Path("die-always").touch()
    error = cli("bench", "--dealer", "mine.py:Dealer", "--bot", "novice", "--games", 2, "--jobs", 2, status=1).err
    assert "a worker process died" in error
    assert "--seed 0" in error


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group")
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_a_stopped_run_goes_on_to_the_same_results(cli, unbroken, saves, stop):
    expected = unbroken(*SWEEP)
    Path("wait").touch()
    command = [sys.executable, "-m", "tetris", *map(str, RUN), *SWEEP, "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            wait_until(lambda: Path("begun").exists() and Path("begun").stat().st_size > 3)
            children = psutil.Process(process.pid).children()
            os.killpg(process.pid, signal.SIGINT) if stop == "ctrl-c" else process.kill()
            error = process.communicate(timeout=200)[1]  # It returns once the workers, too, have gone.
        finally:
            Path("wait").unlink()
            process.kill()
    assert len(children) >= 2
    assert "Traceback" not in error
    assert stop == "kill" or (process.returncode == 130 and "games are kept" in error)
    assert Path("rows.csv").read_text() == OLDER
    continued = cli(*RUN, *SWEEP, "--jobs", 1)
    assert results(continued) == expected
    assert "Picking up" in continued.err
    assert not list(saves.glob("*/*"))


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_an_endless_compiled_game():
    script = """
import os, signal, threading
from analysis.bench import bench, play

def interrupted(*arguments, real=play.play_batch):
    if arguments[3]:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    return real(*arguments)

play.play_batch = interrupted
bench("bag", "dellacherie", games=1, max_pieces=10**12)
"""
    stopped = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=200)
    assert "KeyboardInterrupt" in stopped.stderr


def test_stages_go_on_without_playing_or_saving_a_game_twice(cli, unbroken, saves):
    expected = unbroken("--mode", "stages")
    arguments = (*RUN, "--mode", "stages", "--jobs", 1, "--save")
    Path("interrupt").touch()
    cli(*arguments, status=130)
    Path("interrupt").unlink()
    assert results(cli(*arguments)) == expected
    assert Path("begun").stat().st_size == GAMES + 1 + 3  # The game that was cut short, and three replays.
    assert len(journal_paths(saves)) == 3 * GAMES


@pytest.mark.parametrize("change", ["option", "plug-in", "its import"])
def test_results_of_anything_else_are_not_picked_up(cli, unbroken, change):
    Path("mine.py").write_text(f"import neighbour_{change[0]}\n{PLUGIN}")
    (neighbour := Path(f"neighbour_{change[0]}.py")).touch()
    Path("interrupt").touch()
    assert "games are kept" in cli(*RUN, "--jobs", 1, status=130).err
    Path("interrupt").unlink()
    if change != "option":
        with (Path("mine.py") if change == "plug-in" else neighbour).open("a") as file:
            file.write("changed = True\n")
    assert "Picking up" not in cli(*RUN, "--jobs", 1, *(("--preview", 2) if change == "option" else ())).err


@pytest.mark.parametrize("option", ["--dealer", "--bot"])
def test_a_plugin_whose_data_changed_is_not_pooled_with_its_old_self(cli, option):
    Path("reader.py").write_text(READER)
    Path("data").write_text("IOT")
    other = ("--bot", "novice") if option == "--dealer" else ("--dealer", "bag")
    arguments = ("bench", option, "reader.py:Reader", *other, "--games", 5, "--max-pieces", 30, "--jobs", 1)
    arguments += ("--json", "-o", "rows.csv")
    Path("interrupt").touch()
    cli(*arguments, status=130)
    Path("interrupt").unlink()
    Path("data").write_text("IOTS")
    assert "start again with --fresh" in cli(*arguments, status=1).err
    Path("data").write_text("IOT")
    assert "Picking up: 2 of 5" in cli(*arguments).err

    Path("interrupt").touch()
    cli(*arguments, status=130)
    Path("interrupt").unlink()
    Path("data").write_text("IOTS")
    assert results(cli(*arguments, "--fresh")) == results(cli(*arguments))


def test_a_row_torn_by_a_crash_is_played_again(tmp_path):
    plan, path = new_plan("bag", "beginner", games=10), tmp_path / "rows"
    with closing(Ledger(path, plan)) as ledger:
        for games in (range(2), range(5, 8)):
            ledger.write(0, games.start, play(BenchTask(plan, games)).rows)
    path.write_bytes(path.read_bytes()[:-1])
    with closing(Ledger(path, plan)) as ledger:
        assert (ledger.played, list(ledger.gaps(0))) == (4, [range(2, 5), range(7, 10)])
