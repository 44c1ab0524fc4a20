"""The first ten minutes, review and practice, through the window."""

import subprocess
import sys

from tetris.storage.listing import journal_paths

KEYS = {"left": "Left", "right": "Right", "turn_right": "Up", "hard_drop": "space", "hold": "c"}


def test_a_newcomer_is_taught_wins_a_first_stage_and_asks_for_a_harder_one(open_desk, saves):
    desk = open_desk(welcome=True)
    assert "How much Tetris have you played?" in desk.text
    desk.choose("I'm new to this")
    assert "Move it left" in desk.text
    lesson = desk.scene.lesson
    while desk.scene.title == "Lesson":
        desk.keys(*(KEYS[action] for action in lesson.cue.actions))
        desk.wait(1.4 if lesson.resting else 0.1)
    assert lesson.over and not list(journal_paths(saves))
    desk.choose("Play your first stage")
    desk.count_in()
    assert "Placement 1 of 3" in desk.text and desk.scene.sitting.setup.rating.level == 1
    desk.play("expert")
    desk.wait(2)
    level = desk.app.profile.rating.level
    assert f"Next, try level {level}" in desk.text and "→" not in desk.text
    desk.keys("1")
    assert "2 levels harder" in desk.text.lower()
    desk.choose(f"Play level {level + 2}")
    desk.wait(1)
    desk.keys("Return")  # Past the arrival in a new world.
    assert "Placement 2 of 3" in desk.text and desk.scene.sitting.setup.rating.level == level + 2


def test_the_lesson_can_be_skipped_and_a_second_player_is_asked_too(open_desk):
    desk = open_desk(welcome=True)
    desk.keys("Return", "Escape")
    desk.choose("Go to the menu", "Switch player", "New player")
    desk.keys("b", "Return")
    desk.choose("I'm a strong player")
    assert "placement 1 of 3" in desk.text and desk.app.profile.rating.level > 10


def test_a_game_is_reviewed_and_tried_again_and_nothing_is_saved(desk, saves):
    desk.start("stages")
    desk.top_out()
    saved = {path: path.read_bytes() for path in saves.iterdir() if path.suffix == ".jsonl"}
    rating = desk.app.profile.rating
    desk.choose("Review")
    worst = desk.scene.review.mistakes[0]
    assert worst.reason in desk.text and "Played" in desk.text and "Better" in desk.text

    desk.keys("Return")
    practice = desk.scene.practice
    board = practice.display.boards[0]
    assert f"From piece {worst.turn.lock.n}" in desk.text and tuple(board.picture.rows) == worst.turn.position.rows
    assert board.hint and set(board.hint) != set(worst.turn.lock.cells)
    desk.keys("Tab")
    assert not board.hint
    desk.keys("Left", "space")
    assert practice.moves == 1
    desk.keys("BackSpace")
    assert tuple(practice.display.boards[0].picture.rows) == worst.turn.position.rows

    desk.keys("Escape", "Escape", "Escape")
    desk.choose("Saved games")
    desk.keys("Right", "Return")
    assert desk.scene.review.mistakes[0] == worst
    desk.keys("Escape", "Left", "Return", "Return", "Right", "Right", "Right")
    placed = desk.scene.playback.display.boards[0].pieces
    desk.keys("r")
    assert placed >= 3 and f"From piece {placed + 1}" in desk.text
    assert {path: path.read_bytes() for path in journal_paths(saves)} == saved and desk.app.profile.rating == rating


def test_the_lesson_is_played_to_its_end_while_the_compiler_is_busy(saves, tmp_path, monkeypatch):
    program = """
import pathlib, sys, threading, itertools
from numba.core.compiler_lock import global_compiler_lock
from tetris.engine import kernel_cache
from tetris.sitting.host import Host
from tetris.sitting.lesson import Lesson
from tetris.storage.settings import Settings
busy = threading.Event()
def compile_for_ever():
    with global_compiler_lock:
        busy.set()
        threading.Event().wait()
threading.Thread(target=compile_for_ever, daemon=True).start()
busy.wait()
lesson = Lesson(Host(pathlib.Path(sys.argv[1]), Settings(), itertools.count(step=0.01).__next__))
while not lesson.over:
    for action in lesson.cue.actions:
        lesson.press(action), lesson.press(action, False)
    lesson.update(), lesson.pose()
print(kernel_cache.compiling.is_set())
"""
    monkeypatch.setenv("TETRIS_CACHE", str(tmp_path / "empty"))
    done = subprocess.run([sys.executable, "-c", program, saves], capture_output=True, text=True, timeout=100)
    assert done.stdout == "False\n", done.stderr
