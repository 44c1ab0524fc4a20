"""Every menu and mode, by keyboard, mouse and pad."""

from types import SimpleNamespace

import pytest

from tests.client.desk import xdotool
from tetris.modes.levels import Rating, stage_at
from tetris.modes.setup import MATCH_MODES, MODES
from tetris.storage.journal import read_summary
from tetris.storage.listing import journal_paths
from tetris.storage.settings import Settings, read_settings


def test_a_newcomer_sees_the_keys_and_plays_after_one_press_even_before_the_engine_is_ready(open_desk):
    desk = open_desk(ready=False)
    assert "Hard drop | Space" in desk.text and "pick your next pieces" in desk.text
    desk.keys("Return")
    desk.until(lambda: hasattr(desk.scene, "sitting"))
    assert "Placement 1 of 3" in desk.text and "TO THE FINISH" in desk.text


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode not in MATCH_MODES])
def test_each_mode_is_played_from_the_menu_to_its_end_screen(desk, saves, mode):
    desk.choose("Modes", MODES[mode].title)
    desk.count_in()
    desk.keys("Left", "Up", "c", "space")
    assert desk.live.game.pieces == 1 and desk.live.game.held
    desk.top_out()
    assert "Game over" in desk.text and "fitness" not in desk.text.lower()
    desk.keys("1", "3", "Return")
    first, second = map(read_summary, journal_paths(saves))
    assert (first.header.setup.mode, first.end.reason, first.answers) == (mode, "topped_out", {0: "too_hard"})
    assert second.header.setup.mode == mode
    assert (second.header.setup.seed == first.header.setup.seed) == MODES[mode].daily


def test_survival_has_three_lengths_a_choice_of_dealer_and_bots_to_watch(desk):
    desk.choose("Modes")
    desk.select("Survival")
    minutes = []
    for length in ("Long", "Short", "Normal"):
        desk.keys("Right")
        minutes.append(int(desk.scene.current.value.removeprefix(f"{length}, about ").removesuffix(" min")))
    assert minutes[0] > minutes[2] > minutes[1]
    desk.keys("Left")
    desk.choose("Dealer", "Dealer", "Dealer", "Played by", "Survival")
    setup = desk.scene.sitting.session.setup
    assert (setup.rules.target, setup.dealer, setup.seats[0].player) == (7, "greedy", "beginner")
    desk.wait(8)
    assert desk.live.game.pieces > 1 and "POPULATION" in desk.text and "chosen" in desk.text
    desk.keys("Escape")
    desk.choose("End this game")
    assert "HOW WAS IT" not in desk.text and not desk.app.profile.games


def test_a_stage_won_raises_the_level_for_that_player_only(open_desk):
    desk = open_desk()
    desk.start("stages", rating=Rating(1))
    assert desk.scene.sitting.display.boards[0].hint in [move.cells for move in desk.live.game.moves()]
    desk.play("master")
    level = desk.app.profile.rating.level
    assert "Stage clear!" in desk.text and f"Next, try level {level}" in desk.text and level > 1
    desk.keys("space", "Return")
    assert desk.scene.title == "Stage clear!"  # Keys meant for the game do not dismiss it.
    desk.wait(1)
    desk.choose(f"Play level {level}")
    assert "A NEW WORLD" in desk.text
    desk.keys("Return")
    setup = desk.scene.sitting.session.setup
    assert (setup.rating.level, setup.seats[0].model.pieces) == (level, stage_at(1).finish)
    desk.close()

    desk = open_desk()
    desk.choose("Progress")
    assert "1 won of 1" in desk.text and "Level 1 | Stages" in desk.text
    desk.keys("Down", "Return", "Return")
    assert desk.scene.title == "Replay"
    desk.keys("Escape", "Escape", "Escape")
    desk.choose("Switch player", "New player")
    desk.keys("a", "d", "space", "x", "BackSpace", "a", "Return")
    assert read_settings(desk.app.saves).player == "ad a"
    assert "placement 1 of 3" in desk.text and "Continue" not in desk.text
    desk.choose("Switch player", "Player")
    assert "Stages, placement 2 of 3" in desk.text and "Continue" in desk.text
    assert desk.app.profile.rating.level == level


def test_restart_is_instant_but_asks_before_it_costs_a_level(desk, saves):
    first = desk.start("stages")
    desk.keys("r", "space")
    assert desk.scene is not first and desk.live.game.pieces == 1 and len(journal_paths(saves)) == 1
    desk.play("master", 25)
    desk.keys("r")
    assert "counts as a loss" in desk.text and desk.live.game.pieces == 25
    desk.keys("r")
    assert desk.live.game.pieces == 0 and desk.scene.sitting.session.setup.rating.level < Rating().level


def test_every_setting_changes_in_the_game_and_is_kept(desk, saves):
    from tetris.client.scenes.settings import PAGES

    desk.choose("Settings")
    for page, options in PAGES.items():
        desk.choose(page)
        for option in options:
            if option.key != "look.full_screen":
                desk.keys("Left" if option.key in ("look.music", "look.effects") else "Right")
                assert option.value(read_settings(saves)) == option.value(desk.app.settings) != option.value(Settings())
            desk.keys("Down")
        desk.keys("Escape")
    desk.keys("Escape")
    desk.choose("Play")
    setup = desk.scene.sitting.session.setup
    assert (setup.rules.width, setup.speed, setup.tempo) == (10, 2, False)
    assert setup.seats[0].handling == desk.app.settings.handling and not desk.scene.sitting.display.boards[0].ghost
    desk.app.change({"play.rules": "roomy"})
    rules = desk.start().sitting.setup.rules
    assert (rules.width, rules.preview, rules.fairness) == (12, 2, "bag")


def test_handling_changed_in_a_pause_applies_to_the_game_in_play(desk):
    desk.start()
    desk.keys("Escape")
    desk.choose("Settings", "Handling")
    desk.select("Repeat")
    desk.down("Left")
    for _ in range(12):
        desk.wait(0.1)
    desk.up("Left")
    assert "Instant" in desk.text
    desk.keys("Escape", "Escape", "Escape")
    desk.count_in()
    assert desk.live.handling.repeat == 0


def test_the_window_resizes_and_goes_full_screen(desk):
    def assert_drawn_at(size):
        desk.until(lambda: desk.app.canvas.size == size)
        assert len(desk.pixels().getcolors(100_000)) > 100

    for size in ((1600, 900), (640, 360)):
        desk.keys("F11")
        assert_drawn_at(size)
        desk.focus()
    xdotool("windowsize", desk.app.window._window, 900, 400)
    assert_drawn_at((900, 400))


def test_the_mouse_works_the_menus(desk):
    desk.click("Settings")
    desk.click("Look and sound")
    desk.click("‹")
    assert desk.app.settings.look.volume == Settings().look.volume - 10
    desk.click("Volume", button=5)
    assert desk.scene.current.label == "Music"
    desk.click("Back")
    desk.click("Settings", button=3)
    desk.click("Play")
    desk.count_in()
    desk.top_out()
    desk.click("Just right")
    assert desk.scene.questions[0].answer == "just_right"
    desk.click("Leave")
    desk.click("Quit")
    assert not desk.app.scenes


def test_a_gamepad_works_the_menus_and_the_game(desk):
    from pyglet.event import EventDispatcher
    from pyglet.input import Controller
    from pyglet.math import Vec2

    class Injected(EventDispatcher):
        event_types, device = Controller.event_types, SimpleNamespace(get_controls=list)

        def open(self):
            pass

    pad = Injected()
    desk.app.pads.on_connect(pad)

    def send(event, *arguments):
        pad.dispatch_event(event, pad, *arguments)
        desk.frame()

    def press(*buttons):
        for button in buttons:
            desk.now += 0.02
            if isinstance(button, Vec2):
                send("on_dpad_motion", button)
                send("on_dpad_motion", Vec2(0, 0))
            else:
                send("on_button_press", button)
                send("on_button_release", button)

    up, down = Vec2(0, 1), Vec2(0, -1)
    press(up, up, "a", up, "a", *[down] * 7, "a")
    send("on_trigger_motion", "lefttrigger", 0.9)
    send("on_trigger_motion", "lefttrigger", 0.0)
    assert "lefttrigger" in desk.app.settings.pad.hold
    press("b", "b", down, down)
    assert "Pause | Start" in desk.text
    press("a")
    desk.count_in()
    column = desk.live.falling.column
    for reach in (0.3, 0.65, 0.55, 0.62, 0.1):  # Jitter around the threshold is one press.
        send("on_stick_motion", "leftstick", Vec2(-reach, 0))
    assert desk.live.falling.column == column - 1
    send("on_trigger_motion", "lefttrigger", 1.0)
    press("b", up)
    assert desk.live.game.held and desk.live.game.pieces == 1
    press("start")
    assert desk.scene.title == "Paused"
    press("start")
    desk.count_in()
    send("on_dpad_motion", Vec2(1, 0))
    desk.app.pads.on_disconnect(pad)
    assert desk.scene.title == "Paused" and not desk.app.held


def test_saved_games_are_continued_or_watched_and_a_damaged_one_is_no_obstacle(open_desk, saves):
    desk = open_desk()
    desk.choose("Saved games")
    assert "No games yet" in desk.text
    desk.keys("Down", "Return", "Escape")
    path = desk.start("marathon").sitting.recorder.path
    desk.play("expert", 5)
    desk.close()
    (saves / "torn.jsonl").write_text("not a journal\n")

    desk = open_desk()
    desk.choose("Saved games")
    assert "1 journal could not be read" in desk.text and "Unfinished" in desk.text
    desk.keys("Right", "Return")
    assert desk.scene.title == "Replay"
    desk.keys("Escape", "Left", "Return")
    assert desk.live.game.pieces == 5
    desk.keys("Escape")
    desk.choose("Save and leave")
    path.unlink()
    desk.keys("Return")
    assert desk.scene.title == "Saved games" and "cannot read" in desk.text
