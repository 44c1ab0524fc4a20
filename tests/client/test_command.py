"""`tetris play` and `tetris replay`, as processes of their own."""

import csv
import json
import os
import pkgutil
import subprocess
import sys

import pytest

from tests.client.desk import until, xdotool
from tetris.errors import TetrisError
from tetris.game.falling import Falling
from tetris.game.game import Game
from tetris.game.records import Held, Locked
from tetris.players.bots import Bot
from tetris.players.specs import BOTS
from tetris.storage.journal import read_journal
from tetris.storage.listing import journal_paths


def records_of(saves, kind):
    return [
        record for path in journal_paths(saves) for record in read_journal(path).records if isinstance(record, kind)
    ]


def keys_for(game, move):
    piece = Falling.spawn(move.piece, game.rules)
    for _ in range(move.rotation):
        piece, _ = piece.turned(game.columns, 1)
    shift = move.column - piece.column
    return ["c"] * move.hold + ["x"] * move.rotation + ["Left"] * -shift + ["Right"] * shift + ["space"]


def wait_for_title(window, title):
    until(lambda: xdotool("getwindowname", window).startswith(title))


def test_a_whole_game_is_played_by_key_presses_and_exported(launched, saves, cli):
    process, window = launched("play", "--mode", "survival", "--seed", 7, "--no-tempo")
    until(lambda: xdotool("key", "c") or records_of(saves, Held), pause=0.2)
    twin, bot, keys = Game("cyclic", 7), Bot(BOTS["expert"]), []
    twin.hold()
    while not twin.over:
        move = bot.choose(twin.view)
        if twin.pieces >= 20:
            spawn = Falling.spawn(twin.piece, twin.rules)
            move = next(m for m in twin.moves() if (m.hold, m.rotation, m.column) == (False, 0, spawn.column))
        keys += keys_for(twin, move)
        twin.play(move)
    pauses = [("sleep", 0.02) * (key in keys[:number][-3:]) for number, key in enumerate(keys)]  # Or it would bounce.
    xdotool(*(word for pause, key in zip(pauses, keys, strict=True) for word in (*pause, "key", "--delay", 4, key)))
    wait_for_title(window, "Game over")
    until(lambda: xdotool("key", "Escape") or xdotool("getwindowname", window) == "Adaptive Tetris", pause=0.3)
    xdotool("key", "End", "Return")
    assert process.wait(60) == 0 and not process.stderr.read()

    locks, rows = records_of(saves, Locked), list(csv.DictReader(cli("export").out.splitlines()))
    assert len(rows) == twin.pieces and twin.lines > 0 and any(lock.hold for lock in locks[1:])
    stack, cleared = [], 0
    for lock, row in zip(locks, rows, strict=True):
        for x, y in lock.cells:
            stack += [set() for _ in range(y + 1 - len(stack))]
            stack[y].add(x)
        cleared += sum(len(cells) == 12 for cells in stack)
        stack = [cells for cells in stack if len(cells) < 12]
        blanks = sum(12 - len(cells) for cells in stack)
        assert (int(row["blanks"]), int(row["cleared"]), int(row["height"])) == (blanks, cleared, len(stack))
        assert float(row["fitness"]) == pytest.approx(100 * blanks / ((cleared + len(stack)) * 12))
    assert cleared == twin.lines

    process, window = launched("replay", "last")
    wait_for_title(window, "Replay")
    xdotool("key", "Escape")
    assert process.wait(60) == 0 and not process.stderr.read()


def test_plug_ins_play_in_the_window_and_resume_only_when_named_again(launched, saves, tetris, tmp_path):
    (code := tmp_path / "mine.py").write_text(
        "class Squares:\n    def deal(self, view):\n        return 'O'\n"
        "class Lowest:\n    def choose(self, view):\n        return min(view.moves(), key=lambda move: move.row)\n"
    )
    named = ("--dealer", f"{code}:Squares", "--bot", f"{code}:Lowest")
    process, _ = launched("play", *named, "--width", 6)
    until(lambda: len(records_of(saves, Locked)) >= 3)
    process.kill()
    process.wait()
    before = len(records_of(saves, Locked))
    assert "if you trust that" in tetris("play", "--resume", "last", "--window", "640x360", status=1).stderr
    launched("play", "--resume", *named)
    until(lambda: len(records_of(saves, Locked)) > before)
    locks = records_of(saves, Locked)
    assert len(journal_paths(saves)) == 1 and {lock.piece for lock in locks} == {"O"} and locks[2].lines == 2


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["play", "--mode", "zen"], 2, "'stages'"),
        (["play", "--dealer", "kind"], 1, "choose from cyclic"),
        (["play", "--width", "3"], 2, "--width"),
        (["play", "--window", "10x10"], 2, "640x360"),
        (["play", "--resume", "--seed", "1"], 2, "keeps its own"),
        (["play", "--saves", os.devnull + "/saves"], 1, "choose another folder with --saves"),
        (["replay", "last"], 1, "no game matches"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, status, words):
    (line,) = cli(*arguments, status=status).err.splitlines()
    assert words in line


def test_no_display_gets_one_line(screen, tetris, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    (line,) = tetris(status=1).stderr.splitlines()
    assert "no display" in line and "tetris bench" in line


def test_too_old_an_opengl_gets_one_line(screen, tetris, monkeypatch):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    (line,) = tetris("play", status=1).stderr.splitlines()
    assert "needs OpenGL 3.3" in line


@pytest.mark.parametrize("kind", ["pyglet.graphics.shader.ShaderException", "pyglet.gl.lib.MissingFunctionException"])
def test_a_driver_that_opens_a_window_but_cannot_draw_gets_one_line(screen, cli, monkeypatch, kind):
    def fail(size):
        raise pkgutil.resolve_name(kind)(*["glCreateShader"] if "Missing" in kind else ["It failed.\nThe log"])

    monkeypatch.setattr("tetris.client.window.open_window", fail)
    (line,) = cli("play", status=1).err.splitlines()
    assert "needs OpenGL 3.3" in line and "The log" not in line


@pytest.mark.parametrize("library", ["GL", "X11"])
def test_a_missing_library_gets_one_line(screen, library):
    program = f"""
import pyglet.lib
load = pyglet.lib.load_library
pyglet.lib.load_library = lambda name, *more, **named: load(name.replace("{library}", "absent"), *more, **named)
from tetris.cli.main import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=200)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "needs OpenGL 3.3" in line


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[look]\nvolume = 300", "look.volume must be a whole number from 0 to 100"),
        ("[keys]\nhold = ['banana']", "keys.hold has 'banana', which is no key"),
        ("[keys]\nhold = ['Z']", "keys.turn_left has 'z', and so has hold"),
        ("[pad]\nhold = ['space']", "pad.hold has 'space', which is no button"),
    ],
)
def test_a_wrong_setting_is_named_and_left_alone(screen, saves, content, words):
    from tetris.client.main import open_app

    saves.mkdir()
    (path := saves / "settings.toml").write_text(content)
    with pytest.raises(TetrisError) as raised:
        open_app(saves)
    assert str(path) in str(raised.value) and words in str(raised.value) and path.read_text() == content


def test_the_first_frame_needs_neither_numba_nor_numpy(screen, saves):
    program = """
import sys, pathlib, tetris.cli.play, tetris.client.main
app = tetris.client.main.open_app(pathlib.Path(sys.argv[1]), (640, 360))
from tetris.client.scenes.home import Home
app.push(Home(app))
app.frame()
print(any("Preparing" in label.text for label in app.canvas.labels), {"numba", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", program, saves], capture_output=True, text=True, timeout=200)
    assert done.stdout == "True set()\n", done.stderr


def test_the_benchmark_finds_keys_shown_at_once_and_nothing_compiled_in_play(screen):
    in_a_small_window = "from tetris.client import timing; timing.SIZE = 640, 360; timing.timing()"
    command = [sys.executable, "-c", in_a_small_window, "--seconds", "1", "--games", "1", "--no-cold"]
    results = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=280).stdout)
    assert results["frames_from_key_to_screen"]["worst"] == 1 and results["kernels_compiled_in_play"] == 0
