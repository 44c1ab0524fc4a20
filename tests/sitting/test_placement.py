"""The welcome's answer, placement games, and a player's own opinion."""

from pathlib import Path

import pytest

from tests.sitting.headless import Headless
from tetris.modes.levels import TOP_LEVEL, Rating
from tetris.modes.placement import STARTING_LEVELS
from tetris.storage.settings import changed
from tetris.storage.welcomes import FILE_NAME


def lose(host, **choice):
    sitting = host.start("stages", **choice)
    while not sitting.over:
        sitting.press(0, "hard_drop")
        host.wait(sitting, 0.2)
    sitting.conclude()
    return sitting


def test_each_new_player_is_asked_once_and_starts_where_their_answer_says(saves):
    saves.mkdir()
    (saves / FILE_NAME).write_text('{"player": "stro')
    first, second = Headless(saves), Headless(saves)
    second.settings = changed(second.settings, {"player": "Ada"})
    assert first.needs_welcome and second.needs_welcome
    first.welcome("new")
    second.welcome("strong")
    later = Headless(saves)
    for name, answer in {"player": "new", "ADA": "strong"}.items():
        later.settings = changed(later.settings, {"player": name})
        later.refresh()
        assert not later.needs_welcome and later.profile.rating == Rating(STARTING_LEVELS[answer])


def test_the_players_of_the_first_release_are_not_asked_and_keep_their_level(saves):
    example = (Path(__file__).parents[2] / "saves" / "examples" / "stage.jsonl").read_text()
    saves.mkdir()
    (saves / "stage.jsonl").write_text(example.replace('"beginner","bot":true', '"Player","bot":false'))
    host = Headless(saves)
    assert not host.needs_welcome and host.profile.rating == Rating(2, 9)


def test_lost_placement_games_never_read_as_a_fall(saves):
    saves.mkdir()
    host, told = Headless(saves), []
    host.welcome("strong")
    for _ in range(4):
        sitting = lose(host)
        told.append((sitting.display.title, sitting.consequence))
        sitting.close()
    assert told == [
        ("Placement 1 of 3", "Next, try level 1"),
        ("Placement 2 of 3", "Next, try level 1"),
        ("Placement 3 of 3", "Your level is 1"),
        ("Level 1", "Level 1 stays"),
    ]


@pytest.mark.parametrize(
    ("level", "opinions", "next_level", "thanks"),
    [
        (12, ["too_hard"], 8, "2 levels easier"),
        (12, ["too_hard", "too_easy"], 12, "2 levels harder"),
        (12, ["too_easy", "just_right"], 10, "thank you"),
        (3, ["too_hard"], 1, "the easiest"),
        (TOP_LEVEL, ["too_easy"], TOP_LEVEL, "2 levels harder"),
    ],
)
def test_the_last_opinion_moves_the_next_stage_and_is_still_known_at_the_next_visit(
    saves, level, opinions, next_level, thanks
):
    sitting = lose(Headless(saves), rating=Rating(level, 20))
    for opinion in opinions:
        sitting.answer(0, opinion)
    assert thanks in sitting.thanks and sitting.next_rating.level == next_level
    sitting.close()
    following = Headless(saves).start("stages")
    assert following.setup.rating == Rating(next_level, 21)
    following.close()
