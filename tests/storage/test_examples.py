"""The example journals are the fixtures of format 1. Every release must open them as they are: never rewrite them."""

import csv
import shutil
from pathlib import Path

import pytest

from tetris.modes.registry import play_out
from tetris.sitting.playback import Playback
from tetris.storage.journal import read_journal
from tetris.storage.recorder import resume

EXAMPLES = Path(__file__).parents[2] / "saves/examples"
FIRST_BOARDS = {  # Pieces, lines and score.
    "benchmark": (40, 11, 1300),
    "race": (9, 1, 504),
    "stage": (50, 10, 3696),
    "survival": (142, 29, 12128),
    "unfinished": (18, 3, 1002),
    "versus": (98, 62, 10814),
}


@pytest.fixture(autouse=True)
def examples(saves):
    return shutil.copytree(EXAMPLES, saves / "examples")


def test_they_are_listed_only_when_asked_for(cli):
    assert cli("games").out == ""
    assert {line.split()[0] for line in cli("games", "--examples").out.splitlines()[1:]} == set(FIRST_BOARDS)


def test_they_export_whole(tetris):
    rows = csv.DictReader(tetris("export", *FIRST_BOARDS, "--per", "game").stdout.splitlines())
    found = {
        row["game"]: (int(row["pieces"]), int(row["lines"]), int(row["score"])) for row in rows if row["board"] == "0"
    }
    assert found == FIRST_BOARDS


@pytest.mark.parametrize("name", FIRST_BOARDS)
def test_they_replay_to_the_board_that_they_recorded(name):
    _, header, records = read_journal(EXAMPLES / f"{name}.jsonl")
    assert header.format == 1
    playback = Playback(header.setup, records)
    playback.seek(playback.length)
    picture = playback.display.boards[0].picture
    assert "".join(picture.rows).count(".") == picture.last_lock.blanks


@pytest.mark.parametrize("name", ["unfinished", "survival", "stage", "race", "versus"])
def test_they_resume_when_cut_short(examples, name):
    path = examples / f"{name}.jsonl"
    kept = b"".join(path.read_bytes().splitlines(keepends=True)[:-2])
    path.write_bytes(kept)
    session, recorder, _ = resume(path)
    with recorder:
        recorder.write(play_out(session))
    assert path.read_bytes().startswith(kept)
    assert read_journal(path).records[-1] == session.end
