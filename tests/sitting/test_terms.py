"""The terms on which a game is played: whose settings, which odds, and which top-out."""

import pytest

from tests.sitting.headless import Headless
from tetris.errors import FileError, OptionError
from tetris.modes.setup import Seat, new_setup
from tetris.sitting.choice import MatchChoice
from tetris.storage.recorder import Recorder
from tetris.storage.settings import SETTINGS_FILE, made_personal, read_settings, save_changes

TWO_PLAYERS = """[handling]
repeat = 0

[[Players]]
Name = "Zoë "

[Players.Handling]
Auto_Shift = 90 # as in my other game
"""


def test_a_players_own_table_replaces_the_shared_one_and_keeps_its_comments(tmp_path):
    (path := tmp_path / SETTINGS_FILE).write_text(TWO_PLAYERS, encoding="utf-8")
    for name in ("ZOË", "Al. B"):
        save_changes(tmp_path, made_personal(read_settings(tmp_path), {"handling.cut": 17, "look.music": 5}, name))
    settings = read_settings(tmp_path)
    handlings = [settings.of(name).handling for name in ("zoë", "Al. B", "Cy")]
    assert [(own.auto_shift, own.repeat, own.cut) for own in handlings] == [(90, 33, 17), (167, 0, 17), (167, 0, 0)]
    assert settings.look.music == 5 and "as in my other game" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ('[[Players]]\nname = "zoë"', "twice"),
        ('[custom]\ndealer = "mine.py:Mine"', "unknown custom.dealer"),
        ('[custom]\nmode = "daily"', "unknown custom.mode"),
    ],
)
def test_mistakes_in_the_settings_are_named(tmp_path, added, message):
    (tmp_path / SETTINGS_FILE).write_text(TWO_PLAYERS + added, encoding="utf-8")
    with pytest.raises(FileError, match=message):
        read_settings(tmp_path)


def test_a_change_that_would_overfill_the_settings_is_refused(tmp_path):
    (path := tmp_path / SETTINGS_FILE).write_text(text := f"#{'.' * 998}\n" * 100, newline="\n")
    with pytest.raises(FileError, match="is full"):
        save_changes(tmp_path, {"look.music": 5})
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("mode", "choice", "message"),
    [
        ("daily", {"dealer": "bag"}, "the same for everyone"),
        ("daily", {"rule_changes": {"preview": 5}}, "the same for everyone"),
        ("versus", {"match": MatchChoice(2, head_starts=(0, 3))}, "from 0 to 2, not 3"),
        ("versus", {"match": MatchChoice(2, handicaps=(12,))}, "from 0 to 11, not 12"),
        ("versus", {"match": MatchChoice(2, head_starts=(0, 0, 1))}, "each of the 2 boards"),
    ],
)
def test_terms_that_make_no_sense_are_refused(saves, mode, choice, message):
    with pytest.raises(OptionError, match=message):
        Headless(saves).start(mode, **choice)


def test_an_older_game_resumes_under_the_older_top_out(saves):
    Recorder.create(saves, new_setup("sprint", (Seat("Player"),), seed=3)).close()
    (journal,) = saves.glob("*.jsonl")
    journal.write_text(journal.read_text().replace(',"conventions":{"modern_top_out":false,"perfect_chain":false}', ""))
    assert "conventions" not in journal.read_text()
    host, lengths = Headless(saves), []
    for sitting in (host.resume(), host.start("sprint", seed=3)):
        while not sitting.over:
            for action in (*["left"] * 5, "hard_drop"):
                sitting.press(0, action)
                sitting.press(0, action, False)
            host.wait(sitting, 0.05)
        lengths.append(sitting.display.boards[0].pieces)
        sitting.close()
    assert lengths[0] < lengths[1]
