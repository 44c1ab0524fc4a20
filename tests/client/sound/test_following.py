"""The music follows the game, through pyglet's own players."""

import gc
import sys

import pyglet
import pytest
from msgspec.structs import replace

from tests.sitting.headless import Headless
from tetris.client.sound.cues import Cue, next_cue
from tetris.client.sound.effects import EFFECTS
from tetris.client.sound.speaker import DUCKED
from tetris.modes.levels import Rating
from tetris.sitting.display import GameDisplay

STEADY = {"tune", "beat"}


def layers_through(display, steps):
    cue, board, heard = Cue(), display.boards[0], []
    for pressure, height in steps:
        board.picture.last_deal = replace(board.picture.last_deal, pressure=pressure)
        board.picture.rows = ["#"] * height
        cue = next_cue(cue, display, covered=False)
        heard.append(cue.layers - STEADY)
    return heard


def test_layers_follow_pressure_and_danger_without_flickering_but_not_in_a_study(saves):
    display = Headless(saves).start().display
    steps = [(0.3, 13), (0.4, 16), (0.3, 13), (0.1, 11), (-0.8, 3)]
    assert layers_through(display, steps) == [set(), {"hinder", "danger"}, {"hinder", "danger"}, set(), {"help"}]
    display.blind = True
    assert layers_through(display, steps) == [set()] * 5


def test_a_stage_has_the_music_of_its_world_but_not_in_a_study(saves):
    setup = Headless(saves).start("stages").setup
    for blind, expected in ((False, ["meadow", "reef", "stars"]), (True, ["meadow"] * 3)):
        displays = (GameDisplay(replace(setup, rating=Rating(level)), blind) for level in (5, 6, 30))
        assert [next_cue(Cue(), display, covered=False).score for display in displays] == expected


def settle(desk):
    desk.until(lambda: desk.app.speaker.effects and not desk.app.speaker._preparing)
    for _ in range(12):
        desk.now += 0.02
        desk.app._follow_music()
    return desk.app.speaker.players["music"]


def test_music_plays_ducks_in_a_pause_and_has_its_own_volume(desk):
    speaker, music = desk.app.speaker, settle(desk)
    in_menus = speaker.mixer.recording
    assert music.playing and music.volume == pytest.approx(0.36)
    desk.start()
    assert settle(desk) and speaker.mixer.recording is not in_menus and "beat" in speaker.mixer.layers
    desk.tap("p")
    assert settle(desk).volume == pytest.approx(0.36 * DUCKED) and speaker.mixer.layers == {"tune"}
    desk.app.change({"look.music": 0})
    desk.app.sound("win")
    assert speaker.players["news"].playing and not settle(desk).playing
    desk.app.change({"look.music": 100, "look.volume": 0})
    assert not settle(desk).playing


def test_a_game_goes_on_without_the_sound_card_and_the_music_returns_with_it(desk, monkeypatch):
    play, music = desk.start(), settle(desk)
    with monkeypatch.context() as unplugged:  # As on Windows, where every call then raises.
        for method in ("play", "stop", "clear", "delete", "set_volume", "on_driver_reset"):
            unplugged.setattr(type(music._audio_player), method, None)
        for key in ("left", "space", "space", "p"):
            desk.tap(key)
        settle(desk)
        desk.app.speaker.players["piece"].dispatch_event("on_eos")
        music.dispatch_event("on_driver_reset")
        desk.app.speaker.players["piece"].delete()
    assert play.sitting.display.boards[0].pieces == 2
    desk.now += 1
    assert settle(desk).playing and music.volume == pytest.approx(0.36 * DUCKED)


def test_thousands_of_sounds_take_no_more_memory(desk):
    def memory_after(rounds):
        for name in [*EFFECTS] * rounds + ["move", "hold", "spin"]:
            desk.app.sound(name)
        desk.until(lambda: pyglet.app.platform_event_loop.dispatch_posted_events() or not players["news"].playing)
        gc.collect()
        return sys.getallocatedblocks()

    settle(desk)
    players = desk.app.speaker.players
    before = memory_after(2)
    assert memory_after(80) - before < 1000  # Under half a block of memory a sound.
    desk.app.sound("win")
    assert players["news"].playing and players["news"].source
