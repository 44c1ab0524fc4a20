"""A player's level, and the order of their games, follow from what the journals say."""

import os
import re

import pytest

from tetris.engine.rules import Rules
from tetris.game.records import Input
from tetris.modes.levels import Rating
from tetris.modes.records import End, Result
from tetris.modes.setup import Seat, new_setup
from tetris.players.model import PlayerModel
from tetris.storage.catalogue import Catalogue
from tetris.storage.listing import find_journal
from tetris.storage.profile import Profile, people
from tetris.storage.recorder import Recorder, resume
from tetris.storage.settings import Settings, changed

TINY = Rules(width=4, height=4)


def entries(saves):
    catalogue = Catalogue(saves)
    catalogue.scan()
    return catalogue.entries.values()


def profile(saves, name="Ann"):
    return Profile(name, entries(saves))


def stage(saves, before, after=None, name="Ann", **options):
    """A stage that moved one (level, games) to another, or without `after` one that was left unfinished."""
    with Recorder.create(saves, new_setup("stages", (Seat(name),), rating=Rating(*before), **options)) as recorder:
        if after:
            result = Result(180, 50, 1000, 0, 0, 0, PlayerModel(pieces=after[1]))
            recorder.write([End(9, "finished", (result,), 0, Rating(*after))])
    return recorder.path


def climb(saves, start, stop):
    return [stage(saves, (level, level), (level + 1, level + 1)) for level in range(start, stop)]


def lose(session, recorder, records):
    with recorder:
        recorder.write(session.update(10_000, [Input(time, "hard_drop") for time in range(200, 10_000, 200)]))
    assert session.end.reason == "topped_out"
    return session.end.rating.level


def set_clock_ahead(path):
    path.write_text(re.sub(r'"started":"\d+', '"started":"2999', path.read_text()))
    os.utime(path, (2**31 - 1, 2**31 - 1))
    return path.rename(path.with_name("2999" + path.name[4:]))


def as_first_released(saves):
    for path in saves.glob("*.jsonl"):
        path.write_text(re.sub(r',"number":\d+', "", path.read_text()))


@pytest.mark.parametrize("games", [2, 12])
def test_a_resumed_stage_is_played_at_its_own_level_and_moves_the_present_one(saves, games):
    left = stage(saves, (7, 0))
    stage(saves, (18, games - 1), (19, games))
    assert (opened := resume(left))[0].setup.rating.level == 7
    assert lose(*opened) == profile(saves).rating.level == 17


def test_losses_in_two_windows_both_count(saves):
    climb(saves, 18, 19)
    windows = [resume(stage(saves, (19, 19))) for _ in range(2)]
    assert [lose(*window) for window in reversed(windows)] == [17, 15]
    assert profile(saves).rating == Rating(15, 21)


def test_a_clock_that_was_once_fast_changes_nothing(saves):
    set_clock_ahead(stage(saves, (7, 7)))
    set_clock_ahead(*climb(saves, 7, 8))
    climb(saves, 8, 10)
    latest = stage(saves, (10, 10))
    ann = profile(saves)
    assert (ann.rating.level, ann.model.pieces) == (10, 10)
    assert [game.setup.rating.level for game in ann.games] == [7, 7, 8, 9, 10]
    assert ann.unfinished.game == latest.stem and find_journal(saves, "last") == latest


@pytest.mark.parametrize("resave", [lambda saves: None, as_first_released])
def test_deleting_one_journal_and_touching_another_keeps_the_level(saves, resave):
    journals = climb(saves, 15, 23)
    resave(saves)
    journals[1].unlink()
    os.utime(journals[0], (2**31 - 1, 2**31 - 1))
    assert profile(saves).rating.level == 23


@pytest.mark.parametrize("resave", [lambda saves: None, as_first_released])
def test_renaming_a_journal_keeps_its_place(saves, cli, resave):
    old, new = climb(saves, 7, 9)
    resave(saves)
    old.rename(saves / "my-best.jsonl")
    assert find_journal(saves, "last") == new
    assert [line.split()[0] for line in cli("games").out.splitlines()[1:]] == ["my-best", new.stem]


@pytest.mark.parametrize("other", [{"rules": TINY}, {"dealer": "bag"}, {"speed": 9.0}])
def test_each_set_of_rules_has_its_own_level(saves, other):
    climb(saves, 18, 19)
    assert lose(*resume(stage(saves, (12, 30), **other))) == 10
    assert profile(saves).rating.level == 19


def test_a_level_from_the_first_release_is_kept_under_any_rules_and_then_parts(saves):
    stage(saves, (18, 18), (19, 19), rules=Rules(preview=3))
    left = stage(saves, (7, 7), rules=TINY)
    as_first_released(saves)
    assert profile(saves).rating.level == 19
    assert lose(*resume(left)) == 17
    assert profile(saves).rating.level == 19


def test_a_pasted_name_may_have_a_hard_space_or_a_joiner():
    names = {"player": "Ann\u00a0Lee", "second_player": "Ali\u200creza"}
    assert changed(Settings(), names).pair == ("Ann Lee", "Ali\u200creza")


def test_a_name_is_one_person_however_it_is_spaced_or_encoded(saves):
    stage(saves, (7, 7), (8, 8), "Zo\u00eb ")
    stage(saves, (8, 8), (9, 9), "zoe\u0308")
    assert len(people(entries(saves))) == 1 and profile(saves, "ZO\u00cb").rating.level == 9
    assert changed(Settings(), {"player": "Zoe\u0308 ", "second_player": "Zo\u00eb"}).pair == ("Zo\u00eb", "Player 2")
