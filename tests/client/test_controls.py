"""Worn switches, other layouts and held keys, in the real window."""

import subprocess

import pytest
from pyglet.math import Vec2
from pyglet.window import key

from tests.client.test_matches import start
from tetris.storage.settings import read_settings

CODES = {"q": 24, "w": 25, "p": 33, "a": 38, "z": 52, "x": 53, "c": 54, "v": 55}  # By their names on a US keyboard.


def switch(desk, symbol, *milliseconds):
    """Down at the first of these times from now, up at the second, and so on."""
    began = desk.now
    for number, time in enumerate(milliseconds):
        desk.now = began + time / 1000
        (desk.app.on_key_release if number % 2 else desk.app.on_key_press)(symbol, 0)
    desk.frame()


@pytest.fixture
def layout(screen):
    yield lambda name: subprocess.run(["setxkbmap", name], check=True)
    subprocess.run(["setxkbmap", "us"], check=True)


def test_a_worn_switch_counts_once_and_a_quick_finger_twice(desk):
    desk.start()
    switch(desk, key.SPACE, 100, 103, 105, 180, 183, 184)
    assert desk.live.game.pieces == 1
    switch(desk, key.SPACE, 100, 130, 160, 190)
    assert desk.live.game.pieces == 3
    switch(desk, key.UP, 0, 3, 5, 80)
    column = desk.live.falling.column
    switch(desk, key.LEFT, 0, 3, 5)
    assert (desk.live.falling.rotation, desk.live.falling.column) == (1, column - 1)
    desk.wait(0.164)  # It is still held, and repeats when it would have.
    assert desk.live.falling.column == column - 2
    switch(desk, key.P, 0, 3, 5, 80)
    assert desk.scene.title == "Paused"


def test_a_thumb_that_rolls_off_up_and_back_drops_one_piece(desk):
    def point(*steps):
        for milliseconds, x, y in steps:
            desk.now += milliseconds / 1000
            desk.app.pads.on_dpad_motion("pad", Vec2(x, y))

    desk.app.pads._numbers["pad"] = 0
    desk.start()
    point((0, 0, 1), (100, 1, 1), (1, 1, 0), (62, 1, 1), (1, 0, 1), (50, 0, 0))
    assert desk.live.game.pieces == 1
    point((100, 0, 1), (40, 0, 0), (40, 0, 1), (40, 0, 0))
    assert desk.live.game.pieces == 3


@pytest.mark.parametrize(("name", "labels"), [("ru", "Z A"), ("ru,us", "Z A"), ("fr", "W Q"), ("de", "Y A")])
def test_keys_work_by_their_place_and_are_labelled_by_the_layout(layout, open_desk, name, labels):
    layout(name)
    desk = open_desk()
    assert "Turn left | {} | Half turn | {}".format(*labels.split()) in desk.text
    desk.start()
    rotations = [desk.keys(CODES[place]) or desk.live.falling.rotation for place in "zax"]
    desk.keys(CODES["c"], CODES["p"])
    assert rotations == [3, 1, 2] and desk.live.game.held and desk.scene.title == "Paused"


@pytest.mark.parametrize(("name", "written", "place"), [("fr", "w", "z"), ("ru", "code_52", "z"), ("us", "w", "w")])
def test_a_key_chosen_by_what_it_types_stays_the_same_key(layout, open_desk, saves, name, written, place):
    layout(name)
    saves.mkdir()
    (saves / "settings.toml").write_text(f"[keys]\nhold = ['{written}']")
    for _ in range(2):  # The second time, after the game has written to the file.
        desk = open_desk()
        desk.start()
        desk.keys(CODES[place])
        assert desk.live.game.held and desk.live.falling.rotation == 0
        desk.app.change({"keys.restart": ["v"]})
        desk.close()
    assert read_settings(saves).keys.hold == (place,)


def test_a_direction_held_through_the_count_is_charged_when_it_ends(desk):
    desk.app.change({"handling.repeat": 0})
    desk.choose("Play")
    desk.down("Left")
    desk.count_in()
    assert desk.live.falling.column == 0


def test_held_keys_and_changed_handling_last_into_the_next_round(desk):
    play = start(desk, "versus", 2, balancing="none")
    desk.keys("Escape")
    desk.app.change({"handling.repeat": 0})
    desk.keys("Escape")
    desk.count_in()
    desk.down("Left")
    while not play.sitting.display.last_round:
        desk.tap("space")
        desk.wait(0.05)
    desk.wait(3.05)
    live = play.sitting.session.boards[1]
    assert (live.falling.column, live.handling.repeat) == (0, 0)


def test_a_result_stays_while_someone_is_still_tapping_their_hard_drop(desk):
    play = start(desk, "versus", 2, balancing="none", goal=1)
    for _ in range(40):
        desk.tap("enter")
        desk.wait(0.3)
    assert desk.scene.title == "Player wins" and play in desk.app.scenes
    desk.wait(1.5)
    desk.keys("Return")
    assert desk.scene.title == "Versus"


@pytest.mark.parametrize("closing", [False, True])
def test_time_spent_thinking_is_still_on_the_clock_when_a_game_is_continued(open_desk, closing):
    desk = open_desk()
    desk.start("sprint")
    desk.wait(12)
    if closing:
        desk.close()
        desk = open_desk()
    else:
        desk.keys("Escape")
        desk.choose("Save and leave")
    desk.choose("Continue")
    assert desk.scene.sitting.session.time == 12_000 and "0:12.0" in desk.text


def test_names_in_letters_that_the_font_lacks_look_different(desk):
    pictures = set()
    for name in (names := ("李明", "李朋", "明李", "דן", "민수")):
        desk.app.change({"player": name})
        desk.frame()
        pictures.add(desk.pixels().tobytes())
    assert len(pictures) == len(names)
