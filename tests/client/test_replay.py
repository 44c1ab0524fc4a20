import subprocess
import sys

from tetris.client.reel import STEADY_PACE, Reel
from tetris.client.show import Show
from tetris.game.records import Locked
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import new_setup
from tetris.storage.plugins import load_bot
from tetris.storage.recorder import Recorder


def seen(show):
    return [(list(b.picture.rows), b.picture.shown, b.picture.held, b.falling and b.falling.cells) for b in show.boards]


def test_a_replay_shows_each_moment_as_it_was_played_in_any_order_of_seeking():
    setup = new_setup("race", (load_bot("expert")[0], load_bot("novice")[0]), seed=2, speed=6.0)
    session, show, records, moments = open_session(setup), Show(setup), [], {}
    for time in range(0, 20_000, 37):
        records += (fresh := session.update(time + 1))
        show.apply(fresh)
        for board, live in zip(show.boards, session.boards, strict=True):
            board.falling = live.falling
        moments[time] = seen(show)
    reel = Reel(setup, records + session.update(30_000))
    for time in [*moments, *list(moments)[::-13]]:
        reel.seek(time)
        assert seen(reel.show) == moments[time]


def test_a_game_without_a_clock_is_given_a_steady_pace():
    setup = new_setup("survival", (load_bot("expert")[0],), seed=1, timed=False, piece_limit=20)
    records = list(play_out(open_session(setup)))
    reel = Reel(setup, records)
    assert reel.length == 20 * STEADY_PACE
    for lock in (record for record in records if isinstance(record, Locked)):
        reel.seek(lock.n * STEADY_PACE - 1)
        board = reel.show.boards[0]
        assert set(board.falling.cells) == set(lock.cells) and board.picture.shown[0] == lock.piece


def test_a_replay_runs_no_dealer_or_bot_so_any_later_version_shows_the_same_game(saves):
    setup = new_setup("survival", (load_bot("novice")[0],), seed=3, piece_limit=30)
    session = open_session(setup)
    with Recorder.create(saves, setup) as recorder:
        recorder.write(play_out(session))
    program = """
import sys, pathlib
sys.modules.update(dict.fromkeys(["numba", "tetris.dealers.cyclic", "tetris.players.bots"]))
from tetris.client.reel import Reel
from tetris.storage.journal import read_journal
_, header, records = read_journal(pathlib.Path(sys.argv[1]))
reel = Reel(header.setup, records)
reel.seek(reel.length)
print([[int(cell != ".") for cell in row] for row in reel.show.boards[0].picture.rows])
"""
    done = subprocess.run([sys.executable, "-c", program, recorder.path], capture_output=True, text=True, check=True)
    game = session.boards[0].game
    assert done.stdout.strip() == str(game.board[: game.stack_height].tolist())


def test_a_replay_pauses_changes_speed_and_seeks(desk):
    desk.start()
    desk.play("expert", 40)
    desk.top_out()
    desk.choose("Watch the replay")
    reel = desk.scene.reel
    desk.wait(1)
    desk.keys("Up")
    desk.wait(1)
    assert abs(reel.show.time - 3000) <= 1 and "Replay ×2" in desk.text and "chosen" in desk.text
    desk.keys("Right", "space")
    desk.wait(1)
    assert abs(reel.show.time - 8000) <= 1 and "Paused" in desk.text
    pieces = reel.show.boards[0].pieces
    desk.keys("Right", "Right", "Left")
    assert reel.show.boards[0].pieces == pieces + 1
    timeline = next(zone.area for zone in desk.app.canvas.zones if zone.drags)
    desk.click_at(timeline.middle / 2, (timeline.y + 10) / 2)
    assert abs(reel.show.time / reel.length - 0.5) < 0.02
    desk.keys("End", "Tab")
    assert "The end" in desk.text and "chosen" not in desk.text
    desk.keys("Return")
    assert reel.show.time == 0 and desk.scene.playing
