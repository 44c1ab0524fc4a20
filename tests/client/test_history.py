"""Progress and the saved games, over a folder of played games."""

import json
import shutil
from statistics import fmean

import pytest

from tests.client.test_matches import turn
from tests.client.test_screens import assert_tidy
from tests.sitting.headless import Headless
from tetris.modes.levels import Rating
from tetris.storage.listing import journal_paths
from tetris.storage.locks import JournalLock
from tetris.storage.settings import Settings


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Twelve sprints, a restart and a lost stage; then Bo's marathon."""
    host = Headless(tmp_path_factory.mktemp("played"))
    for seed in range(13):
        sitting = host.start("sprint", seed=seed, rule_changes={"width": 5, "height": 30})
        host.play(sitting, "dellacherie", 3 if seed == 12 else None)
        sitting.give_up()
        sitting.close()
    for mode, player in (("stages", "Player"), ("marathon", "Bo")):
        host.settings = Settings(player)
        sitting = host.start(mode)
        while not sitting.over:
            sitting.press(0, "hard_drop")
            host.wait(sitting, 0.05)
        sitting.close()
    return host.saves


@pytest.fixture
def desk(played, saves, open_desk):
    shutil.copytree(played, saves, dirs_exist_ok=True)
    return open_desk()


def listed(desk):
    return [item.label.split("   ")[-1] for item in desk.scene.rows(3, desk.scene.count())]


def test_progress_has_a_top_ten_a_history_and_trends(desk, saves):
    sprints = [list(map(json.loads, path.read_text().splitlines())) for path in journal_paths(saves)[:12]]
    times = [f"0:{game[-1]['time'] / 1000:05.2f}" for game in sprints]
    desk.choose("Progress")
    desk.select("Sprint · 5×30")
    assert desk.scene.current.value == min(times) and "12 GAMES" in desk.text
    assert_tidy(desk)
    desk.keys("Return")
    assert [item.value for item in desk.scene.rows(1, 99)] == sorted(times)[:10]
    for _ in range(6):
        desk.frame()
    lately = [[line for line in game if line["type"] == "lock"] for game in sprints[-5:]]
    pace = fmean(1000 * len(locks) / locks[-1]["time"] for locks in lately)
    holes = fmean(fmean(lock["holes"] for lock in locks) for locks in lately)
    assert f"Lately {pace:.2f}" in desk.text and f"Lately {holes:.1f}" in desk.text and desk.text.count("Lately") == 3
    assert_tidy(desk)
    desk.keys("Up", "Right")
    assert [item.value for item in desk.scene.rows(1, 99)] == times[::-1]
    desk.keys("Down", "Return")
    assert desk.scene.title == "Replay"


def test_saved_games_are_filtered_and_restarts_are_out_of_the_way(desk):
    desk.choose("Saved games")
    assert listed(desk) == ["Marathon", "Placement 1 of 3", *["Sprint"] * 12]
    turn(desk, "Player", "Left")
    assert listed(desk) == ["Marathon"]
    desk.keys("Left")
    turn(desk, "Mode", "Left")
    assert listed(desk) == ["Sprint"] * 12
    turn(desk, "Show", "Right")
    assert listed(desk) == ["Sprint"] * 13


def test_deleting_asks_first_says_what_it_changes_and_can_be_undone(desk, saves):
    journals, level = {path: path.read_bytes() for path in journal_paths(saves)}, desk.app.profile.rating.level
    desk.choose("Saved games")
    desk.keys("Down", "Delete")
    assert f"Player's level goes from {level} to {Rating().level}." in desk.text
    assert_tidy(desk)
    desk.keys("Return")
    assert journal_paths(saves) == [*journals]
    desk.keys("Delete", "Down", "Return")
    assert len(journal_paths(saves)) == len(journals) - 1 and desk.app.profile.rating == Rating()
    desk.choose("Undo")
    assert desk.app.profile.rating.level == level and listed(desk)[1] == "Placement 1 of 3"

    desk.keys("Home", "Down", "Down", "Down", "Delete")
    assert "Bo's record goes from" in desk.text
    desk.keys("Down", "Return", "Escape")
    desk.choose("Saved games")
    turn(desk, "Show", "Left", "Down")
    assert listed(desk) == ["Marathon"]
    desk.keys("Return", "Down", "Return")
    assert {path: path.read_bytes() for path in journal_paths(saves)} == journals and not listed(desk)


def test_a_game_that_is_open_in_another_window_is_not_deleted(desk, saves):
    lock = JournalLock(journal := journal_paths(saves)[-1])
    desk.choose("Saved games")
    desk.keys("Delete", "Down", "Return")
    lock.release()
    assert "open in another window" in desk.text and journal.exists()
