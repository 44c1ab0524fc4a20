"""Consent, questionnaires, groups, blinding, dry runs and removal."""

import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.storage.participant import QUESTIONS, attend
from tetris.errors import FileError, OptionError, PluginError
from tetris.sitting.study import save_reply
from tetris.storage.catalogue import Catalogue
from tetris.storage.listing import folder_summaries
from tetris.storage.recorder import Recorder
from tetris.storage.study import Study

TOP = 'name = "pilot"\nseconds = 5\n'
CONDITIONS = '[[conditions]]\nname = "a"\ndealer = "bag"\n[[conditions]]\nname = "b"\ndealer = "nes"\n'
FULL = f'{TOP}consent = "May we?"\n[practice]\n{CONDITIONS}{QUESTIONS}'


@pytest.fixture
def study_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text=FULL):
        Path("pilot.toml").write_text(text, "utf-8")
        return Study(Path("pilot.toml"))

    return read


def test_each_question_comes_once_at_its_moment_whatever_the_interruptions(study_of, saves):
    assert study_of().next_step("P2", saves, pytest.fail).need == "consent" and not saves.exists()
    done = [step for leaves_at in (1, 2, None) for step in attend(study_of(), "P2", saves, leaves_at=leaves_at)]
    assert " ".join(done) == "consent hand practice answer b answer fun a answer fun remarks"


def test_only_an_offered_answer_is_saved(study_of, saves):
    study = study_of(TOP + CONDITIONS + QUESTIONS.replace("optional = true", ""))
    for wrong in (None, "Both", 1):
        with pytest.raises(OptionError, match="no answer"):
            save_reply(saves, study.next_step("P1", saves, pytest.fail), wrong)
    assert not saves.exists()


def test_between_subjects_each_round_of_ids_fills_every_group_in_a_shuffled_order(study_of, saves):
    study = study_of(f'{TOP}design = "between"\nrepeats = 2\n{CONDITIONS}')
    groups = [study.next_step(f"P{n}", saves, pytest.fail).setup.trial.condition for n in range(1, 41)]
    assert Counter(zip(groups[::2], groups[1::2], strict=True)).keys() == {("a", "b"), ("b", "a")}
    assert attend(study, "P7", saves) == [groups[6], "answer"] * 2


def test_in_stages_each_condition_has_a_level_of_its_own(study_of, saves):
    study = study_of(f'{TOP}mode = "stages"\nlevel = 20\nrepeats = 2\n{CONDITIONS}'.replace("= 5", "= 60"))
    attend(study, "P1", saves, drops=lambda trial: 60 * (trial.condition == "a"))
    levels = [game.header.setup.rating.level for game in folder_summaries(saves, pytest.fail)]
    assert levels[:3] == [20, 20, 20] and levels[3] < 20


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"fun"', '"length"', "cannot be named 'length'"),
        ('"fun"', '"hand"', "two questions are named"),
        ("points = 5", "", r"needs the key points, in questions\[2\]$"),
        ('"Left"', '"Right"', "all different"),
        ("[practice]", '[main]\noutcome = "hand"\ncondition = "a"\nagainst = "b"', "choose from fun, just_right"),
        ("[practice]", '[main]\noutcome = "fun"\ncondition = "a"\nagainst = "A"', "with itself"),
        ("[practice]", "level = 3", "survival has no levels"),
    ],
)
def test_a_mistake_is_explained(study_of, old, new, advice):
    with pytest.raises(FileError, match=advice):
        study_of(FULL.replace(old, new))


@pytest.mark.parametrize("change", [("May we", "Can we"), ("A lot", "Lots"), (TOP, TOP + 'design = "between"\n')])
def test_the_wording_and_the_design_are_fixed_once_anyone_has_taken_part(study_of, saves, change):
    attend(study_of(), "P1", saves, leaves_at=1)
    with pytest.raises(FileError, match="give the study a new name"):
        study_of(FULL.replace(*change)).next_step("P2", saves, pytest.fail)


READER = """
import random
class Mine:
    def __init__(self):
        self.letters = open("letters.dat").read()
    def deal(self, view):
        return view.random.choice(self.letters) if view.pieces > 3 else "O"
"""
WITH_PLUGIN = TOP + CONDITIONS.replace("nes", "mine.py:Mine")


def test_a_plugins_data_cannot_be_changed(study_of, saves):
    Path("mine.py").write_text(READER)
    (data := Path("letters.dat")).write_text("ITS")
    for player, drops in {"P1": 1, "P2": 8, "P3": 1}.items():  # Only the longest game gets as far as the data.
        attend(study_of(WITH_PLUGIN), player, saves, drops=lambda trial, drops=drops: drops)
    data.write_text("JLZ")
    with pytest.raises(FileError, match="it or its data has changed"):
        study_of(WITH_PLUGIN).next_step("P4", saves, pytest.fail)
    data.unlink()
    with pytest.raises(PluginError, match=r"letters\.dat"):
        study_of(WITH_PLUGIN).next_step("P4", saves, pytest.fail)
    data.write_text("ITS")
    assert study_of(WITH_PLUGIN).next_step("P4", saves, pytest.fail)


def test_a_plugin_with_chance_of_its_own_gets_a_warning_and_stops_nobody(study_of, saves):
    Path("mine.py").write_text(READER.replace("view.random", "random"))
    Path("letters.dat").write_text("IOTSZJL")
    attend(study_of(WITH_PLUGIN), "P1", saves, drops=lambda trial: 20)
    assert study_of(WITH_PLUGIN).next_step("P2", saves, (warnings := []).append)
    assert "view.random" in str(*warnings)


def test_no_command_puts_a_studys_dealers_on_the_screen_unasked(study_of, saves, cli, monkeypatch):
    attend(study_of(), "P1", saves)
    assert "nes" not in cli("games").out.split() and "nes" in cli("games", "--unblind").out.split()
    assert ",nes," in cli("export", "last").out  # For another program.
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for command in (("replay", "last"), ("report",), ("report", "last"), ("export", "last")):
        assert "add --unblind" in cli(*command, status=1).err
    assert ",nes," in cli("export", "last", "--unblind").out and ",nes," in cli("export", "--study", "pilot").out


def test_a_participant_is_removed_whole_and_nobody_else(study_of, saves, cli):
    for player in ("Ann", "Bo"):
        attend(study_of(), player, saves)
    attend(study_of(FULL.replace("pilot", "other")), "Bo", saves)
    attend(study_of(), "Zed", saves, lambda trial: {"remarks": "A secret."})
    Catalogue(saves).scan()
    with Recorder(folder_summaries(saves, pytest.fail)[-1].path):
        assert "open in another window" in cli("study", "remove", "pilot", "--player", "Zed", "--yes", status=1).err
    assert len(folder_summaries(saves, pytest.fail)) == 12
    for player in ("zed", "Bo"):
        cli("study", "remove", "Pilot", "--player", player, "--yes")
    assert not [path for path in saves.iterdir() if b"Zed" in path.read_bytes() or b"secret" in path.read_bytes()]
    setups = [game.header.setup for game in folder_summaries(saves, pytest.fail)]
    assert Counter((s.trial.study, s.seats[0].player) for s in setups) == {("pilot", "Ann"): 3, ("other", "Bo"): 3}
    assert "no participant 'Zed'" in cli("study", "remove", "pilot", "--player", "Zed", status=1).err


def test_a_dry_run_replaces_the_last_and_fixes_nothing(study_of, saves, cli):
    study_of()
    for participants in (3, 2):
        assert (
            "would also answer 7 questions" in cli("study", "dry-run", "pilot.toml", "--participants", participants).out
        )
    games = folder_summaries(saves / "dry-runs", pytest.fail)
    assert [game.header.setup.dealer for game in games] == ["bag", "bag", "nes", "bag", "nes", "bag"]
    assert all(game.end and game.tally.pieces for game in games)
    assert study_of(FULL.replace("nes", "bag")).next_step("P1", saves / "dry-runs", pytest.fail).need == "consent"


def test_the_ready_study_can_be_run_and_never_replaces_an_edited_one(cli, saves):
    cli("study", "new", "ready.toml")
    study = Study(ready := Path("ready.toml"))
    assert [condition.dealer for condition in study.design.conditions] == ["bag", "cyclic"] and study.protocol.main
    assert study.next_step("P01", saves, pytest.fail).need == "consent"
    ready.write_text(edited := ready.read_text() + "# Approved.\n")
    cli("study", "new", "ready.toml", status=1)
    assert ready.read_text() == edited
