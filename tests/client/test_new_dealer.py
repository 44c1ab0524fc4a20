"""A dealer is one file, and a plug-in can show all that a built-in one can."""

import csv
import re
import shutil
import sys
from pathlib import Path
from shlex import split

import pytest

from tetris.dealers import built_in
from tetris.dealers.registry import DEALERS, discover
from tetris.game.records import Dealt
from tetris.storage.journal import read_journal
from tetris.storage.listing import journal_paths

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def stutter(tmp_path, monkeypatch):
    """Puts the file in the package of dealers, and finds it as a start would."""
    (folder := tmp_path / "built_in").mkdir()
    shutil.copy(CHECKOUT / "tests/dealers/stutter.py", folder)
    monkeypatch.setattr(built_in, "__path__", [*built_in.__path__, str(folder)])
    monkeypatch.setitem(DEALERS, "stutter", discover()["stutter"])


def comes_in_runs(journal, times):
    dealt = "".join(record.piece for record in read_journal(journal).records if isinstance(record, Dealt))
    return len(set(dealt)) > 1 and dealt == "".join(piece * times for piece in dealt[::times])[: len(dealt)]


def test_a_new_dealer_works_in_the_menus_records_replay_and_export(stutter, desk, cli, saves):
    desk.choose("Modes")
    desk.select("Dealer")
    desk.keys("Left")
    assert "stutter: deals each piece several times." in desk.text
    desk.choose("Survival")
    desk.count_in()
    desk.top_out()
    assert comes_in_runs(journal_paths(saves)[0], 2)
    desk.keys("Escape", "Escape")
    desk.choose("Progress")
    assert "Survival, normal · stutter" in desk.text
    desk.choose("Survival, normal · stutter")
    desk.keys("Return", "End")
    assert "The dealer is stutter: deals each piece" in desk.text
    (row,) = csv.DictReader(cli("export", "--dealer", "stutter", "--per", "game").out.splitlines())
    assert row["dealer"] == "stutter"


def test_its_parameter_works_in_dealers_play_and_bench(stutter, screen, cli, saves, monkeypatch):
    from tetris.client.app import App

    def run_until_a_game_begins(app):
        while not any(saves.glob("*.jsonl")):
            app.frame()
        app.close()

    assert re.search("times +2 +a whole number from 1 to 9 +Deals of each piece", cli("dealers").out)
    assert "times must be a whole number from 1 to 9" in cli("play", "--dealer", "stutter:times=0", status=1).err
    monkeypatch.setattr(App, "run", run_until_a_game_begins)
    cli(*split("play --dealer stutter:times=3 --mode flow --seed 1 --preview 6 --window 640x360"))
    assert "stutter:times=3" in cli("games").out and comes_in_runs(journal_paths(saves)[0], 3)
    cli(*split("bench --dealer stutter:times=4 --bot novice --games 1 --jobs 1 --save --saves benched"))
    assert comes_in_runs(journal_paths(Path("benched"))[0], 4)


def test_the_manuals_plugin_fills_the_insight_panel(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    code = re.search(r"# cautious.py\n(.*?)```", (CHECKOUT / "docs/dealers.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "cautious.py").write_text(code)
    desk.start(dealer=f"{tmp_path}/cautious.py:Cautious:rate=0.5", bot="master")
    desk.wait(3)
    for words in ("pressure ", "POPULATION", "chosen", "changed the blanks by", "it expected"):
        assert words in desk.text


@pytest.mark.parametrize(
    ("member", "words"),
    [
        ("pressure = 0.5", "This dealer keeps no model of you."),
        ("def report_model(self): return PlayerModel(pieces=77)", "from 77 pieces"),
    ],
)
def test_a_person_sees_only_a_model_that_the_plugin_reports(desk, tmp_path, monkeypatch, member, words):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(
        f"from tetris.players.model import PlayerModel\nclass Mine:\n def deal(self, view): return 'O'\n {member}"
    )
    desk.start(dealer=f"{tmp_path}/mine.py:Mine")
    desk.keys("Tab")
    desk.wait(0.1)
    assert words in desk.text
