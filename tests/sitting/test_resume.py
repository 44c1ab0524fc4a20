import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from tests.sitting import doomed
from tests.sitting.headless import Headless
from tetris.engine.pieces import KIND, position_of
from tetris.game.game import Game
from tetris.game.records import Dealt, Held, Locked
from tetris.storage.journal import read_journal
from tetris.storage.listing import journal_paths

KILLS = int(os.environ.get("TETRIS_KILLS", 3))


def assert_dealt_as_if_never_interrupted(records, game):
    for record in records:
        if isinstance(record, Held):
            game.hold()
        elif isinstance(record, Locked):
            assert game.lock(*position_of(KIND[record.piece], record.cells)).n == record.n
    assert "".join(record.piece for record in records if isinstance(record, Dealt)) == game.dealt


def test_a_game_killed_at_random_moments_loses_at_most_the_falling_piece(saves):
    random, landed = Random(4), 0
    for life in range(KILLS):
        command = [sys.executable, "-m", doomed.__name__, saves]
        process = subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True)
        assert process.stdout.readline() == "opening\n"
        # One kill in five falls while the game is being resumed.
        frames = [process.stdout.readline() for _ in range(0 if life % 5 == 1 else random.randint(20, 90))]
        time.sleep(random.uniform(0, 0.02))
        assert process.poll() is None
        process.kill()
        shown = [int(line) for line in frames + process.stdout.readlines()] or [landed]
        process.communicate()
        assert shown[0] >= landed
        (path,) = journal_paths(saves)
        landed = sum(isinstance(record, Locked) for record in read_journal(path).records)
        assert landed >= shown[-1]

    host = Headless(saves)
    host.play(host.resume(), "master", landed + 20)
    assert landed > KILLS
    assert_dealt_as_if_never_interrupted(read_journal(path).records, Game("cyclic", doomed.SEED, target=0))


def test_a_game_left_in_the_middle_of_a_bag_goes_on_as_if_never_left(saves):
    host = Headless(saves)
    first = host.start("marathon")
    host.play(first, "expert", 10)
    first.close()
    second = host.resume()
    before, game = first.session.boards[0].game, second.session.boards[0].game
    assert (game.shown, game.held, game.score) == (before.shown, before.held, before.score)
    host.play(second, "expert", 30)
    records = read_journal(second.recorder.path).records
    assert_dealt_as_if_never_interrupted(records, Game("bag", 1, width=10, height=20, preview=5))
