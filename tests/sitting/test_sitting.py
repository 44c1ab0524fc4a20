"""Games played through a sitting alone."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sitting.headless import Headless
from tetris.game.records import Locked
from tetris.modes.records import Answer
from tetris.storage.journal import read_journal, read_summary
from tetris.storage.listing import journal_paths

WHOLE_GAME = """
import json, pathlib, sys
from tests.sitting.headless import Headless

host = Headless(saves := pathlib.Path(sys.argv[1]))
sitting = host.start("sprint")
host.play(sitting, "dellacherie", 30)
host.wait(sitting, 3)
sitting.close()
left = sitting.session.time, sitting.display.boards[0].picture.rows

host = Headless(saves)
sitting = host.resume()
found = sitting.session.time, list(sitting.display.boards[0].picture.rows)
host.play(sitting, "dellacherie")
headline = sitting.conclude().headline
sitting.answer(0, "just_right")
sitting.close()
print(json.dumps([left, found, headline, len(host.profile.records), "pyglet" in sys.modules]))
"""


@pytest.fixture
def host(saves):
    return Headless(saves)


def test_a_whole_timed_game_is_played_saved_and_resumed_without_pyglet(saves):
    command = [sys.executable, "-c", WHOLE_GAME, saves]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True, timeout=200)
    left, found, headline, records, pyglet_imported = json.loads(done.stdout)
    assert left == found and left[0] > 3000
    assert (headline, records, pyglet_imported) == ("Finished!", 1, False)
    (path,) = journal_paths(saves)
    journal, end = read_journal(path).records, read_summary(path).end
    locks = [record for record in journal if isinstance(record, Locked)]
    assert [lock.n for lock in locks] == list(range(1, end.results[0].pieces + 1)) and locks[-1].cleared >= 40
    assert locks[30].time > left[0] and journal[-1] == Answer(0, "just_right")


def test_neither_a_pause_nor_a_count_nor_a_stall_is_time_played(host):
    sitting = host.start()
    host.wait(sitting, 1)
    sitting.pause()
    host.wait(sitting, 30)
    host.heard.clear()
    sitting.count_in()
    sitting.press(0, "hard_drop")
    host.wait(sitting, 1.2)
    assert host.heard == ["count"] * 3 + ["go"] and (sitting.session.time, sitting.display.boards[0].pieces) == (
        1000,
        0,
    )
    host.now += 60
    sitting.update()
    assert sitting.session.time == 1250


def test_a_pause_lets_go_of_the_keys(host):
    sitting = host.start()
    sitting.press(0, "left")
    column = sitting.session.boards[0].falling.column
    sitting.pause()
    sitting.count_in()
    host.wait(sitting, 3)
    assert sitting.session.boards[0].falling.column == column


def test_a_held_key_does_not_steer_a_bot_that_is_being_watched(host):
    def cells(held):
        sitting = host.start(bot="expert")
        for action in held:
            sitting.keep_held(0, action, host.now - 1)
        host.wait(sitting, 4)
        sitting.close()
        return [record.cells for record in read_journal(sitting.recorder.path).records if isinstance(record, Locked)]

    assert cells(["left", "soft_drop"]) == cells([]) != []


@pytest.mark.parametrize("pieces", [0, 1])
def test_a_restarted_game_is_kept_only_if_it_was_played(host, saves, pieces):
    sitting = host.start()
    for _ in range(pieces):
        sitting.press(0, "hard_drop")
    sitting.give_up(discard_unplayed=True)
    sitting.close()
    assert len(journal_paths(saves)) == len(host.profile.games) == pieces and not host.profile.unfinished
