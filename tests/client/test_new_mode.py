"""A mode is one file."""

import csv
import shutil
import sys
from pathlib import Path

import pytest

from tetris.modes import playable
from tetris.modes.setup import BENCH_DEFAULTS, MODES


@pytest.fixture
def quarry(tmp_path, monkeypatch):
    """Puts the file in the package of modes, and repeats the little that a start does with that package."""
    (folder := tmp_path / "playable").mkdir()
    shutil.copy(Path(__file__).parents[1] / "modes" / "quarry.py", folder)
    monkeypatch.setattr(playable, "__path__", [*playable.__path__, str(folder)])
    monkeypatch.setitem(MODES, "quarry", mode := playable.find_modes()["quarry"])
    monkeypatch.setitem(BENCH_DEFAULTS, "quarry", mode.bench)
    for command in ("tetris.cli.play", "analysis.commands.bench"):
        monkeypatch.delitem(sys.modules, command, raising=False)


def test_a_new_mode_works_in_the_menus_records_replay_and_export(quarry, desk, cli, monkeypatch):
    monkeypatch.setattr(MODES["quarry"], "new_seed", lambda: 1)
    desk.choose("Modes")
    desk.select("Quarry")
    assert "as garbage rises" in desk.text and "6×12" in desk.text
    desk.keys("Return")
    desk.count_in()
    assert "LINES TO GO | 4" in desk.text and desk.live.game.stack_height == 2
    game = desk.live.game
    desk.play("dellacherie")
    desk.wait(1)
    record = f"Out in {game.pieces} pieces"
    assert "Finished!" in desk.text and record in desk.text
    desk.keys("Escape")
    assert f"YOUR BEST | {record}" in desk.text
    desk.keys("Escape")
    desk.choose("Progress")
    assert f"{record} | Quarry" in desk.text
    desk.choose("Quarry")
    desk.keys("Return", "End")
    assert "LINES TO GO | 0" in desk.text
    (row,) = csv.DictReader(cli("export", "--mode", "quarry", "--per", "game").out.splitlines())
    assert (row["mode"], row["won"], row["pieces"]) == ("quarry", "true", str(game.pieces))


def test_a_new_mode_works_in_play_and_bench(quarry, screen, cli, saves, monkeypatch):
    from tetris.client.app import App

    def run_until_a_game_begins(app):
        while not any(saves.glob("*.jsonl")):
            app.frame()
        app.close()

    monkeypatch.setattr(App, "run", run_until_a_game_begins)
    cli("play", "--mode", "quarry", "--window", "640x360")
    assert cli("games").out.splitlines()[1].split()[4:6] == ["quarry", "bag"]
    cli("bench", "--mode", "quarry", "--bot", "master", "--jobs", 1, "-o", "quarry.csv")
    rows = list(csv.DictReader(Path("quarry.csv").read_text().splitlines()))
    assert [(row["dealer"], 4 <= int(row["lines"]) < 8) for row in rows] == [("nes", True)] * 2

    monkeypatch.delitem(MODES, "quarry")
    assert "is a game of 'quarry', a mode that this version lacks" in cli("games").err
