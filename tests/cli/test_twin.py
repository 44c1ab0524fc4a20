"""A twin, from saved games to a bot that plays."""

import pytest

from analysis.experiments.twins import plain_game
from tetris.modes.matches import bot_seat, versus_setup
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import new_setup
from tetris.players.bots import Bot
from tetris.players.specs import BOTS
from tetris.storage.plugins import load_bot
from tetris.storage.recorder import Recorder


def save(saves, setup):
    with Recorder.create(saves, setup) as recorder:
        recorder.write(play_out(open_session(setup)))
    return recorder.path


def survive(saves, bot, seed=1, pieces=250):
    return save(saves, new_setup("survival", (bot_seat(bot),), "bag", seed, piece_limit=pieces))


def hole_rate(spec):
    games = [plain_game(Bot(spec), seed) for seed in range(25)]
    return sum(game.holed for game in games) / sum(game.pieces for game in games)


@pytest.mark.parametrize(("source", "games"), [("person-2", 4), ("person-10", 2)])
def test_a_twin_has_the_pace_the_habits_and_the_holes_of_its_source(cli, saves, source, games):
    for seed in range(games):
        survive(saves, source, seed)
    survive(saves, "master", pieces=60)
    assert f"The twin of {source}" in cli("twin", "--player", source, "-o", "twin.toml", "--saves", saves).out
    twin, own = load_bot("twin.toml")[0].spec, BOTS[source]
    assert (twin.hold, twin.preview, twin.pace) == (own.hold, own.preview, pytest.approx(own.pace, rel=0.15))
    assert hole_rate(twin) == pytest.approx(hole_rate(own), rel=0.3)


def test_the_second_board_of_a_match_counts_with_its_garbage_and_a_damaged_game_is_passed_over(cli, saves):
    save(saves, versus_setup([bot_seat("novice"), bot_seat("expert")], "physics", 1, seed=1))
    damaged = survive(saves, "expert", pieces=20)
    lines = damaged.read_text("utf-8").splitlines(keepends=True)
    damaged.write_text("".join([*lines[:9], "{oops\n", *lines[9:]]), "utf-8")
    printed = cli("twin", "--player", "Expert", "-o", "twin.toml", "--saves", saves)
    assert "in 1 game." in printed.out and damaged.name in printed.err
    assert load_bot("twin.toml")[0].spec.stray < 0.02  # Moves read on a wrong board would look like strays.


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o twin.toml", "nobody has a saved game"),
        ("-o twin.toml --player Nobody", "'Nobody' has no saved game"),
        ("-o twin.toml --player novice", "needs 50 moves, and novice has saved 10"),
        ("-o twin.csv --player novice", ".toml"),
    ],
)
def test_a_twin_that_cannot_be_made_says_why_and_writes_nothing(cli, saves, tmp_path, options, words):
    survive(saves, "novice", pieces=10)
    assert words in cli("twin", *options.split(), "--saves", saves, status=1).err
    assert not list(tmp_path.glob("twin.*"))
