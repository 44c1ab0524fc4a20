import subprocess
import sys

from tetris.game.records import Locked
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import new_setup
from tetris.sitting.display import GameDisplay
from tetris.sitting.playback import STEADY_PACE, Playback
from tetris.storage.plugins import load_bot
from tetris.storage.recorder import Recorder


def seen(display):
    return [
        (list(b.picture.rows), b.picture.shown, b.picture.held, b.falling and b.falling.cells) for b in display.boards
    ]


def test_a_replay_shows_each_moment_as_it_was_played_in_any_order_of_seeking():
    setup = new_setup("race", (load_bot("expert")[0], load_bot("novice")[0]), seed=2, speed=6.0)
    session, display, records, moments = open_session(setup), GameDisplay(setup), [], {}
    for time in range(0, 20_000, 37):
        records += (fresh := session.update(time + 1))
        display.apply(fresh)
        for board, live in zip(display.boards, session.boards, strict=True):
            board.falling = live.falling
        moments[time] = seen(display)
    playback = Playback(setup, records + session.update(30_000))
    for time in [*moments, *list(moments)[::-13]]:
        playback.seek(time)
        assert seen(playback.display) == moments[time]


def test_a_game_without_a_clock_is_given_a_steady_pace():
    setup = new_setup("survival", (load_bot("expert")[0],), seed=1, timed=False, piece_limit=20)
    records = list(play_out(open_session(setup)))
    playback = Playback(setup, records)
    assert playback.length == 20 * STEADY_PACE
    for lock in (record for record in records if isinstance(record, Locked)):
        playback.seek(lock.n * STEADY_PACE - 1)
        board = playback.display.boards[0]
        assert set(board.falling.cells) == set(lock.cells) and board.picture.shown[0] == lock.piece


def test_a_replay_runs_no_dealer_or_bot_so_any_later_version_shows_the_same_game(saves):
    setup = new_setup("survival", (load_bot("novice")[0],), seed=3, piece_limit=30)
    session = open_session(setup)
    with Recorder.create(saves, setup) as recorder:
        recorder.write(play_out(session))
    program = """
import sys, pathlib
sys.modules.update(dict.fromkeys(["numba", "tetris.dealers.cyclic", "tetris.players.bots"]))
from tetris.sitting.playback import Playback
from tetris.storage.journal import read_journal
_, header, records = read_journal(pathlib.Path(sys.argv[1]))
playback = Playback(header.setup, records)
playback.seek(playback.length)
print([[int(cell != ".") for cell in row] for row in playback.display.boards[0].picture.rows])
"""
    done = subprocess.run([sys.executable, "-c", program, recorder.path], capture_output=True, text=True, check=True)
    game = session.boards[0].game
    assert done.stdout.strip() == str(game.board[: game.stack_height].tolist())
