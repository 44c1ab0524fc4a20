import os
import subprocess
import sys
import time
from random import Random

from tests.client import doomed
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


def test_a_game_killed_at_random_moments_loses_at_most_the_falling_piece(screen, saves, open_desk):
    random, landed = Random(4), 0
    for life in range(KILLS):
        process = subprocess.Popen([sys.executable, doomed.__file__, saves], stdout=subprocess.PIPE, text=True)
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

    desk = open_desk()
    desk.choose("Continue")
    desk.count_in()
    desk.play("master", landed + 20)
    assert landed > KILLS
    assert_dealt_as_if_never_interrupted(read_journal(path).records, Game("cyclic", doomed.SEED, target=0))


def test_a_game_left_in_the_middle_of_a_bag_goes_on_as_if_never_left(desk):
    path = desk.start("marathon").recorder.path
    desk.play("expert", 10)
    before = desk.live.game
    desk.keys("Escape")
    desk.choose("Save and leave", "Continue")
    game = desk.live.game
    assert game is not before
    assert (game.shown, game.held, game.score) == (before.shown, before.held, before.score)
    desk.count_in()
    desk.play("expert", 30)
    assert_dealt_as_if_never_interrupted(read_journal(path).records, Game("bag", 1, width=10, height=20, preview=5))


def test_closing_the_window_in_mid_game_loses_nothing(open_desk):
    desk = open_desk()
    desk.start("stages")
    desk.play("expert", 25)
    before = desk.live.game
    desk.app.window.dispatch_event("on_close")
    desk.close()

    desk = open_desk()
    assert "Continue" in desk.text and "25 pieces in" in desk.text
    desk.choose("Continue")
    game = desk.live.game
    assert (game.board == before.board).all()
    assert (game.dealt, game.held, game.score, game.model) == (before.dealt, before.held, before.score, before.model)
