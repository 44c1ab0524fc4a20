"""Situations that players of other falling-block games have reported, in the real window."""

from itertools import combinations
from random import Random

import pytest
from PIL import ImageChops

from tests.client.desk import xdotool
from tetris.storage.journal import read_journal
from tetris.storage.settings import Keys, Settings, read_settings


def test_the_same_timed_inputs_give_the_same_game_at_any_frame_rate(desk):
    from tetris.client.buttons import key_symbol

    random, events, time = Random(3), [], 0
    while time < 8000:
        name = random.choice(["left", "right"] * 4 + ["up", "z", "a", "c", "down", "down", "space", "space"])
        time += random.randint(1, 150)
        events += [(time, 0, name), (time + random.randint(1, 300), 1, name)]
    desk.app.change({"play.speed": 9})
    desk.app.window.flip = desk.app.on_draw = lambda: None
    games = []
    for rate in (30, 60, 240):
        play, start = desk.start("survival", tempo=True), desk.now
        frames = [(1000 * frame / rate, 2, "") for frame in range(9 * rate + 1)]
        for time, kind, name in sorted(events + frames):
            desk.now = start + time / 1000
            if name:
                (desk.app.on_key_release if kind else desk.app.on_key_press)(key_symbol(name), 0)
            else:
                desk.app.frame()
        games.append(read_journal(play.sitting.recorder.path).records)
        assert play.sitting.display.boards[0].pieces > 8
        desk.app.pop_to(play)
        desk.app.profile.model = play.sitting.session.setup.seats[0].model
    assert games[0] == games[1] == games[2]


def test_a_stall_is_not_held_against_the_player(desk):
    desk.start()
    desk.now += 60
    desk.frame()
    assert desk.live.game.pieces == 0 and desk.live.falling.row == 23


def test_losing_the_focus_with_a_key_down_pauses_and_no_key_sticks(desk):
    import pyglet

    desk.start()
    desk.down("Left")
    column = desk.live.falling.column
    other = pyglet.window.Window(50, 50)
    other.dispatch_events()
    xdotool("windowfocus", "--sync", other._window)
    desk.until(lambda: desk.scene.title == "Paused")
    xdotool("keyup", "Left")
    other.close()
    desk.app.window.switch_to()
    desk.focus()
    desk.keys("Return")
    desk.wait(2)
    assert desk.live.falling.column == column
    desk.keys("Left")
    assert desk.live.falling.column == column - 1


def test_every_key_can_be_rebound_and_a_clash_is_pointed_out(desk, saves):
    desk.choose("Settings", "Keys")
    for key in "qwetyuiofgh":
        desk.keys("BackSpace", "Return", key, "Down")
    assert read_settings(saves).keys == Keys(*[(key,) for key in "qwetyuiofgh"])
    desk.choose("Turn left")
    desk.keys("q")
    assert "Q was taken from “Move left”, which now has no key." in desk.text
    desk.start()
    desk.keys("Left", "q", "w")
    assert desk.live.falling.rotation == 3
    assert [action for _, action, pressed in desk.live._inputs if pressed] == ["turn_left", "right"]


def test_shift_does_not_disturb_other_keys(desk):
    desk.app.change({"keys.left": ["comma"], "keys.right": ["1"], "keys.hold": ["c"]})
    desk.start()
    column = desk.live.falling.column
    desk.down("comma")
    desk.down("Shift_L")
    desk.up("comma")
    desk.keys("1", "1")
    desk.up("Shift_L")
    desk.wait(0.9)
    assert desk.live.falling.column == column + 1 and not desk.app.held


def test_two_people_keep_to_their_own_keys_and_pads(screen):
    from tetris.client.buttons import KEYBOARD, Button, Controls

    buttons = [Button(KEYBOARD, "lshift"), Button(KEYBOARD, "left"), Button(1, "dpup"), Button(0, "a"), Button(2, "a")]
    actions = list(map(Controls(Settings(), [0, 1]).action, buttons))
    assert actions == [(0, "hold"), (1, "left"), (1, "hard_drop"), (0, "turn_left"), None]


def test_an_action_with_two_keys_is_held_until_both_are_let_go(desk):
    desk.app.change({"keys.left": ["left", "j"]})
    desk.start()
    desk.down("Left")
    desk.keys("j")
    desk.wait(0.5)
    desk.up("Left")
    assert desk.live.falling.column == 0


@pytest.mark.parametrize("dpi", ["120.5", "192"])
def test_a_scaled_screen_gets_a_sharp_window_that_fits(open_desk, monkeypatch, dpi):
    from pyglet.libs.x11 import xlib

    monkeypatch.setattr(xlib, "XResourceManagerString", lambda display: f"Xft.dpi:\t{dpi}\n".encode())
    desk = open_desk(size=None)
    width, height = desk.app.window.get_framebuffer_size()
    assert 1200 < width <= 1600 and height <= 900 and desk.app.canvas.size == (width, height)
    play = desk.start()
    scale, area = desk.app.canvas.scale, play.wells[0].area
    y = round((area.y + 1.5 * play.wells[0].cell) * scale)
    pixels = desk.pixels().convert("L")
    wall, edge, inside = (pixels.getpixel((round(area.x * scale) + x, y)) for x in (-2, -1, 0))
    assert wall == edge > 100 and inside < 20  # No blur at the well's wall.


def test_a_pause_hides_the_game_and_play_resumes_after_a_count(desk):
    desk.app.change({"look.reduced_motion": True})
    paused = []
    for seed in (1, 2):
        play = desk.start(seed=seed)
        desk.play("expert", 6)
        desk.keys("p")
        paused.append(desk.pixels())
    assert not ImageChops.difference(*paused).getbbox() and len(paused[0].getcolors(100_000)) > 100

    time, piece = play.sitting.session.time, desk.live.falling
    desk.wait(30)
    desk.keys("p")
    for count, seconds in (("3", 0.2), ("2", 0.4), ("1", 0.4)):
        desk.wait(seconds)
        assert count in desk.text.split(" | ")
        desk.keys("space")
    assert (play.sitting.session.time, desk.live.falling) == (time, piece)
    desk.wait(0.5)
    assert time < play.sitting.session.time <= time + 500


def test_a_direction_held_through_the_count_acts_when_it_ends(desk):
    desk.choose("Play")
    desk.down("Right")
    desk.wait(2)
    desk.up("Right")
    assert max(column for column, _ in desk.live.falling.cells) == 11


def test_the_colour_blind_palette_tells_all_seven_apart_by_shape_alone(open_desk, tmp_path):
    desk = open_desk(size=(1280, 720))
    desk.app.change({"look.palette": "colour_blind", "look.reduced_motion": True})
    (pieces := tmp_path / "pieces.txt").write_text("IOTSZJL")
    play, marks = desk.start(dealer=f"sequence:{pieces}"), []
    for _ in range(7):
        cell = play.wells[0].at(*desk.live.falling.cells[0]).inset(4)
        grey = desk.pixels().crop([round(edge) for edge in (cell.x, cell.y, cell.right, cell.bottom)]).convert("L")
        marks.append({place for place, shade in enumerate(grey.tobytes()) if shade < 0.6 * grey.getextrema()[1]})
        desk.keys("space")
    assert min(len(one ^ other) for one, other in combinations(marks, 2)) > 25


def test_the_player_can_see_what_the_dealer_does_and_why(desk):
    from tetris.modes.levels import TOP_LEVEL, Rating

    for level, word, why in ((1, "Helping", "pieces that fit"), (TOP_LEVEL, "Hindering", "awkward pieces")):
        desk.start("stages", rating=Rating(level))
        desk.play("expert", 8)
        assert word in desk.text and "the target" not in desk.text
        desk.keys("Tab")
        assert "the target" in desk.text and why in desk.text.replace(" | ", " ")
        desk.keys("Tab")


def test_a_finish_is_not_game_over(desk):
    desk.start("sprint")
    desk.play("dellacherie")
    assert "Finished!" in desk.text and "The goal was reached: 4" in desk.text and "Game over" not in desk.text
    desk.start("sprint")
    desk.top_out()
    assert "Game over" in desk.text and "went over the top" in desk.text


def test_closing_the_window_in_mid_game_loses_nothing(open_desk):
    desk = open_desk()
    desk.start("stages")
    desk.play("expert", 25)
    before = desk.live.game
    desk.app.window.dispatch_event("on_close")
    desk.close()

    desk = open_desk()
    assert "Continue" in desk.text and "25 pieces in" in desk.text
    desk.choose("Continue")
    game = desk.live.game
    assert (game.board == before.board).all()
    assert (game.dealt, game.held, game.score, game.model) == (before.dealt, before.held, before.score, before.model)
