"""Taking part in a study, in the real window."""

import csv

import pytest

from tests.client.desk import until, xdotool
from tests.client.test_command import wait_for_title
from tests.client.test_screens import assert_tidy
from tests.storage.participant import QUESTIONS
from tetris.errors import TetrisError
from tetris.game.handling import Handling
from tetris.modes.playable.survival import overtime_start
from tetris.storage.study import Study

CONDITIONS = """
[[conditions]]
name = "control"
dealer = "bag"

[[conditions]]
name = "adaptive"
dealer = "cyclic"
target = 25
"""


@pytest.fixture
def design(tmp_path):
    (path := tmp_path / "pilot.toml").write_text(f'name = "pilot"\nseconds = 30\n[practice]\nseconds = 1\n{CONDITIONS}')
    return path


def sit_down(desk, design):
    from tetris.client.scenes.study import StudyMenu

    desk.app.pop(len(desk.app.scenes))
    desk.app.push(StudyMenu(desk.app, Study(design), "P02"))
    desk.frame()


def test_a_whole_study_is_blind_survives_interruptions_and_is_exported(desk, design, cli):
    from tetris.client.scenes import launch

    home = desk.scene

    def look():
        assert_tidy(desk)
        shown = f"{desk.text} {desk.app.window.caption}".lower().replace("adaptive tetris", "")
        secrets = "control adaptive cyclic bag dealer help hinder target overtime insight record settings restart"
        assert not [word for word in [*secrets.split(), "par "] if word in shown]

    def begin():
        look()
        desk.keys("Return")
        desk.count_in()
        desk.keys("Tab", "r")
        look()
        return desk.scene

    def answer(key):
        desk.wait(1)
        desk.keys("Escape", "Return")
        assert desk.scene.title == "How was that game?"
        look()
        desk.keys(key, "Return")

    desk.app.change({"play.speed": 9, "play.previews": 5, "play.ghost": False, "handling.repeat": 0})
    desk.app.insight = True
    sit_down(desk, design)
    assert desk.scene.title == "Welcome" and begin().title == "Practice"
    desk.wait(1.1)
    answer("1")

    play = begin()
    setup = play.sitting.session.setup
    assert (desk.live.speed, desk.live.handling, setup.rules.preview) == (
        1,
        Handling(),
        1,
    ) and play.sitting.display.boards[0].ghost
    assert "TIME LEFT | 0:30" in desk.text and setup.rules.par and overtime_start(setup) is None
    desk.play("expert", 5)
    desk.keys("p")
    look()
    sit_down(desk, design)
    with pytest.raises(TetrisError, match="part of a study"):
        launch.carry_on(desk.app, play.sitting.recorder.path, strict=True)
    assert begin().sitting.display.boards[0].pieces == 5
    desk.top_out()
    sit_down(desk, design)
    answer("3")

    assert begin().title == "Game 2 of 2"
    desk.keys("space", "p")
    desk.choose("End this game")
    answer("2")
    assert desk.scene.title == "Thank you" and not desk.app.profile.games
    look()
    desk.app.push(home)
    desk.choose("Saved games")
    assert "No games yet" in desk.text
    rows = csv.DictReader(cli("export", "--study", "pilot", "--per", "game").out.splitlines())
    assert [(row["condition"], row["order"], row["ended"], row["answer"]) for row in rows] == [
        ("practice", "0", "time_limit", "too_easy"),
        ("adaptive", "1", "topped_out", "too_hard"),
        ("control", "2", "abandoned", "just_right"),
    ]


def test_consent_and_questions_are_answered_by_keys_and_mouse(desk, tmp_path, saves, cli):
    def enter(*keys):
        desk.wait(0.3)
        desk.keys(*keys, "Return")
        assert_tidy(desk)

    consent = "\\n\\n".join(f"Clause {number}. " + "Read this. " * 30 for number in range(5))
    top = f'name = "q"\nseconds = 1\ndesign = "between"\nconsent = "{consent}"\ndebrief = "It was the pieces."'
    (design := tmp_path / "q.toml").write_text(top + CONDITIONS + QUESTIONS)
    for choice in ("2", "1"):
        sit_down(desk, design)
        enter("1")  # Nobody can agree before the last page.
        assert "Page 2 of 2" in desk.text and "Clause 4" in desk.text and "Choose one" in desk.text
        enter("Escape", "Next")
        assert not list(saves.glob("*.jsonl"))
        enter()
        enter(choice)
        assert (
            ("Nothing about you has been stored" in desk.text) == (not list(saves.glob("*.jsonl"))) == (choice == "2")
        )

    enter("Escape")
    assert "Which hand" in desk.text
    desk.click("Prefer not to say")
    enter()
    enter()
    desk.count_in()
    desk.wait(2.2)
    enter("2")
    enter("9", "0")
    assert "How much fun" in desk.text
    enter("3", "Right")
    sit_down(desk, design)
    enter("space")
    assert "Anything else?" in desk.text
    enter("equal", "1", "space", "f", "m", "p", "q", "BackSpace", "comma")
    assert "It was the pieces." in desk.text
    rows = csv.DictReader(cli("export", "--per", "answer").out.splitlines())
    said = [(row["question"], row["rating"] + row["reply"]) for row in rows]
    assert said == [("consent", "agreed"), ("hand", ""), ("fun", "4"), ("remarks", "'=1 fmp,")]


def test_the_command_runs_a_study(launched, tmp_path, cli):
    (path := tmp_path / "short.toml").write_text('name = "s"\nseconds = 1\n[[conditions]]\nname = "a"\ndealer = "nes"')
    process, window = launched("play", "--study", path, "--player", "P01")
    wait_for_title(window, "Welcome")
    xdotool("key", "Return")
    wait_for_title(window, "How was that game?")
    until(lambda: process.poll() is not None or xdotool("key", "2", "Return"), pause=0.3)
    assert process.returncode == 0 and not process.stderr.read()
    (row,) = csv.DictReader(cli("export", "--per", "game").out.splitlines())
    assert (row["player"], row["condition"], row["ended"], row["answer"]) == ("P01", "a", "time_limit", "just_right")
