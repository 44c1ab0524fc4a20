"""Races and versus in the real window."""

import pytest
from msgspec.structs import replace

from tests.client.desk import until, xdotool
from tests.client.test_command import records_of, wait_for_title
from tests.client.test_screens import assert_tidy
from tetris.errors import TetrisError
from tetris.game.records import Held, Locked
from tetris.modes.matches import FIXED_FIELD
from tetris.modes.records import Answer
from tetris.players.specs import LADDER
from tetris.storage.journal import read_summary
from tetris.storage.listing import journal_paths
from tetris.storage.settings import read_settings

RIGHT_SHIFT = 62  # By its name, xdotool would press the left one too.


def start(desk, mode, *arguments, **terms):
    from tetris.sitting.choice import MatchChoice

    return desk.start(mode, match=MatchChoice(*arguments, **terms))


def turn(desk, label, *keys):
    desk.select(label)
    desk.keys(*keys)


def columns(play):
    return [live.falling.column for live in play.sitting.session.boards[:2]]


def test_two_people_play_at_once_and_shift_changes_nothing_for_the_other(desk):
    play = start(desk, "versus", 2, balancing="none")
    left, right = play.sitting.session.boards
    middle = columns(play)[0]
    desk.down("a")
    desk.down("Right")
    assert columns(play) == [middle - 1, middle + 1]
    desk.down(RIGHT_SHIFT)  # Pressed as "a", it is let go as "A".
    desk.up("a")
    desk.wait(1)
    assert left.falling.column == middle - 1 and max(x for x, _ in right.falling.cells) == 11
    assert [bool(board.picture.held) for board in play.sitting.display.boards] == [False, True]
    desk.keys("d")
    assert left.falling.column == middle
    desk.keys("w")
    assert (left.falling.rotation, right.falling.rotation) == (1, 0)
    desk.up("Right")
    desk.up(RIGHT_SHIFT)
    desk.down("Shift_L")
    desk.keys("period", "Return")
    desk.up("Shift_L")
    assert [board.pieces for board in play.sitting.display.boards] == [0, 1] and not desk.app.held
    assert "turn_left" in [action for _, action, _ in play.sitting.display.boards[1].picture.last_lock.inputs]
    desk.keys("r")
    assert desk.scene is play  # It lies among the left player's keys.


def test_each_pad_plays_its_own_board(desk):
    from tetris.client.buttons import Button

    play = start(desk, "race", 2, balancing="none")
    middle = columns(play)[0]
    desk.app.on_button(Button(0, "dpleft"), True)
    desk.app.on_button(Button(1, "dpright"), True)
    assert columns(play) == [middle - 1, middle + 1]
    desk.app.on_button(Button(1, "start"), True)
    assert desk.scene.title == "Paused"


def test_versus_from_the_menu_to_its_answers_and_replay(desk, saves):
    desk.choose("Modes", "Versus")
    turn(desk, "People", "Right")
    desk.choose("Second player", "New player")
    desk.keys("b", "o", "Return")
    turn(desk, "Rounds", "Left")
    assert_tidy(desk)
    desk.choose("Start")
    play = desk.scene
    desk.count_in()
    assert "HELP IS ON" in desk.text
    while not play.sitting.display.last_round:
        desk.tap("space")
        desk.wait(0.05)
    assert "Round lost" in desk.text and "Round won" in desk.text
    assert f"Sends garbage ×{play.sitting.session.adjustments[0]['weight']:g}" in desk.text
    assert_tidy(desk)
    desk.keys("Escape")
    desk.choose("Save and leave")
    desk.keys("Escape", "Escape")
    desk.choose("Continue")
    desk.count_in()
    assert desk.scene.sitting.display.scores == [0, 1] and "Round won" in desk.text
    desk.top_out()
    desk.wait(1)
    assert desk.scene.title == "bo wins" and "by 2 rounds to 0" in desk.text
    assert_tidy(desk)
    desk.keys("3", "8")
    assert records_of(saves, Answer) == [Answer(0, "too_hard"), Answer(1, "too_easy")]
    end = read_summary(journal_paths(saves)[0]).end
    desk.choose("Watch the replay")
    desk.keys("End")
    assert desk.scene.playback.display.scores == [0, 2]
    assert_tidy(desk)
    desk.keys("Escape")
    desk.choose("Play again")
    seats = desk.scene.sitting.session.setup.seats
    assert [seat.player for seat in seats] == ["Player", "bo"] and read_settings(saves).second_player == "bo"
    assert [seat.model for seat in seats] == [result.model for result in end.results] and seats[0].model != seats[
        1
    ].model


def test_a_race_from_the_menu_with_a_top_out_and_a_restart(desk, saves):
    desk.choose("Modes", "Race")
    turn(desk, "Lines", "Left", "Left", "Left")
    desk.choose("Start")
    desk.count_in()
    first = desk.scene
    assert len(first.wells) == 6 and "Race to 10 lines" in desk.text and "Skill" in desk.text
    while "Topped out" not in desk.text:
        desk.tap("space")
        desk.wait(0.05)
    assert_tidy(desk)
    desk.keys("r")
    play = desk.scene
    assert play is not first and play.sitting.session.setup.match == first.sitting.session.setup.match
    desk.play("master")
    assert desk.scene.title == "Player wins" and "First to 10 lines" in desk.text and "1st | Player" in desk.text
    assert_tidy(desk)


def test_your_twin_can_be_raced_once_you_have_played(desk, saves):
    desk.choose("Modes", "Race", "Race your twin")
    desk.until(lambda: desk.scene.title == "Race")
    assert "a twin needs 50 moves" in desk.text
    desk.start("flow", dealer="bag")
    desk.play("novice", 60)
    desk.app.pop()
    journals = set(saves.rglob("*.jsonl"))
    desk.tap("enter")
    waiting = desk.scene
    assert waiting.title == "Making your twin"
    desk.tap("escape")
    abandoned = waiting._result.result().recorder.path
    desk.until(lambda: not abandoned.exists())
    assert desk.scene.title == "Race" and set(saves.rglob("*.jsonl")) == journals
    desk.choose("Race your twin")
    desk.until(lambda: hasattr(desk.scene, "sitting"))
    setup = desk.scene.sitting.session.setup
    assert [seat.player for seat in setup.seats] == ["Player", "twin"] and setup.dealer == "bag"
    assert setup.seats[1].pace == pytest.approx(setup.seats[0].form.pace, rel=0.05)
    assert_tidy(desk)


def test_versus_finds_a_lone_player_an_opponent_of_their_level(desk):
    assert start(desk, "versus", 1).sitting.session.setup.seats[1].player == "person-6"


def test_scripts_fixed_rivals_and_help_are_chosen_in_the_menu(desk, saves):
    (saves / "scripts").mkdir()
    (saves / "scripts" / "broken.toml").write_text("reach = 0")
    (saves / "scripts" / "own.toml").write_text("[[group]]\nmin_skill = 0\nmax_skill = 1\naim = [{at = 0, lines = 1}]")
    desk.choose("Modes", "Race")
    turn(desk, "Rivals' script", *["Right"] * 4)
    desk.choose("Start")
    assert desk.scene.title == "Race" and "reach must be" in desk.text
    turn(desk, "Rivals' script", "Right")
    desk.choose("Start")
    assert desk.scene.sitting.session.setup.match.scripted == 1
    desk.app.pop()
    turn(desk, "Rivals' script", "Right")
    turn(desk, "Help", "Left")
    desk.choose("Start")
    setup = desk.scene.sitting.session.setup
    assert tuple(seat.player for seat in setup.seats[1:]) == FIXED_FIELD
    assert (setup.match.balancing, setup.dealer) == ("none", "bag") and "Help is off." in desk.text


@pytest.mark.parametrize(("balancing", "note"), [("hard", "Hard track"), ("rubber-band", "Pace ×0.7")])
def test_the_fullest_race_is_tidy_and_shows_its_help(desk, balancing, note):
    desk.app.change({"player": "W" * 20, "second_player": "W" * 19})
    start(desk, "race", 2, tuple(LADDER), balancing=balancing)
    desk.wait(6)
    assert note in desk.text
    assert_tidy(desk)


@pytest.mark.parametrize("rules", [{"width": 30, "height": 4, "preview": 6}, {"width": 4, "height": 40, "hold": False}])
def test_matches_in_odd_wells_are_tidy(desk, rules):
    from tetris.sitting.choice import MatchChoice

    for mode in ("race", "versus"):
        desk.start(mode, rule_changes=rules, match=MatchChoice(rivals=FIXED_FIELD[: 5 if mode == "race" else 1]))
        assert_tidy(desk)
        desk.keys("Escape")
        desk.choose("End this game")
        assert desk.scene.title == "Match ended"
        assert_tidy(desk)


def test_a_draw_is_explained(desk):
    play = start(desk, "versus", 2, balancing="none", goal=1)
    while desk.scene is play:
        desk.tap("space")
        desk.tap("enter")
        desk.wait(0.05)
    assert desk.scene.title == "A draw" and "topped out" in desk.text
    assert_tidy(desk)


def test_a_key_cannot_belong_to_both_players(desk, saves):
    from tetris.client.buttons import check_bindings

    desk.choose("Settings", "Right player's keys", "Hold")
    desk.keys("w")
    settings = read_settings(saves)
    assert "W was taken from the other player's “Turn right”, which now has no key" in desk.text
    assert (settings.left_keys.turn_right, settings.right_keys.hold) == ((), ("rshift", "w"))
    with pytest.raises(TetrisError, match=r"left_keys.hold has 'w', and so has right_keys.hold"):
        check_bindings(replace(settings, left_keys=replace(settings.left_keys, hold=("w",))))


def test_a_long_match_is_restored_beside_the_window(desk, monkeypatch):
    monkeypatch.setattr("tetris.client.scenes.launch.LONG_JOURNAL", 0)
    start(desk, "versus", 1, ("novice",))
    desk.play("expert", 5)
    desk.app.pop()
    desk.app.scene.command("confirm")
    assert desk.scene.title == "Restoring"
    desk.until(lambda: desk.scene.title == "Versus")
    assert desk.scene.sitting.display.boards[0].pieces == 5


def test_the_command_line_starts_a_race_with_a_plug_in_and_resumes_it(launched, saves, tmp_path):
    (code := tmp_path / "mine.py").write_text(
        "class Lowest:\n    def choose(self, view):\n        return min(view.moves(), key=lambda move: move.row)\n"
    )
    rival = ("--rival", f"{code}:Lowest")
    process, _ = launched(
        "play", "--mode", "race", "--player", "Left", "--player", "Right", "--rival", "0.4", *rival, "--lines", 99
    )
    until(lambda: xdotool("key", RIGHT_SHIFT) or records_of(saves, Held), pause=0.2)
    until(lambda: any(lock.board == 3 for lock in records_of(saves, Locked)))
    process.kill()
    process.wait()
    setup = read_summary(journal_paths(saves)[0]).header.setup
    assert [seat.player for seat in setup.seats] == ["Left", "Right", "0.4", rival[1]] and setup.match.goal == 99
    assert not (saves / "settings.toml").exists()
    wait_for_title(launched("play", "--resume", *rival)[1], "Race")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--lines 10", 2, "--lines needs --mode race"),
        ("--rival novice", 2, "--rival needs --mode race or versus"),
        ("--mode versus --players 2 --rival novice", 2, "versus two boards"),
        ("--mode race --rival novice --script tough", 2, "not both"),
        ("--mode versus --balancing circuit", 1, "choose from full"),
        ("--mode race --script easy", 1, "choose from fitted"),
        ("--mode race --player a --player A", 2, "different names"),
        ("--study pilot.toml", 2, "one --player ID"),
    ],
)
def test_options_that_do_not_fit_get_one_line(cli, arguments, status, words):
    (line,) = cli("play", *arguments.split(), status=status).err.splitlines()
    assert words in line
