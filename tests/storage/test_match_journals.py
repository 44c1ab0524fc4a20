"""A match is its records: it repeats, replays and resumes from them."""

import pytest

from tests.modes.playing import PAIR, SETUPS, SMALL, only, played, state_of, through_json
from tetris.game.records import Locked
from tetris.modes.matches import versus_setup
from tetris.modes.picture import EMPTY, Picture
from tetris.modes.records import Round
from tetris.modes.registry import open_session, play_out
from tetris.storage.journal import read_journal
from tetris.storage.recorder import Recorder, resume

each_setup = pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)


@each_setup
def test_how_time_is_split_makes_no_difference(setup):
    session = open_session(setup)
    records = session.take_records()
    while not session.end:
        records += session.update(session.time + 137)
    assert records == played(setup)


@each_setup
def test_the_journal_alone_draws_the_final_boards(setup, saves):
    session = open_session(setup)
    with Recorder.create(saves, setup) as recorder:
        recorder.write(play_out(session))
    _, header, records = read_journal(recorder.path)
    assert header.setup == setup
    assert through_json(played(header.setup)) == records
    for board, live in enumerate(session.boards):
        picture = Picture(setup.rules, board)
        for record in records:
            picture.apply(record)
        cells = [[cell != EMPTY for cell in row] for row in picture.rows[: setup.rules.height]]
        assert cells == live.game.board[: len(cells)].astype(bool).tolist()
        assert not live.game.board[len(cells) :].any()


@each_setup
def test_resuming_restores_every_balancer_and_goes_on_to_an_end(setup, saves):
    session = open_session(setup)
    with Recorder.create(saves, setup) as recorder:
        recorder.write(session.update(played(setup)[-1].time * 3 // 4))
    resumed, recorder, _ = resume(recorder.path)
    with recorder:
        assert state_of(resumed) == state_of(session)
        assert [pilot.pace for pilot in resumed.pilots.values()] == [pilot.pace for pilot in session.pilots.values()]
        recorder.write(play_out(resumed))
    assert read_journal(recorder.path).records[-1] == resumed.end


def test_a_crash_between_any_two_records_of_a_rounds_end_loses_and_repeats_none():
    setup = versus_setup(PAIR, "physics", 2, **SMALL)
    records = played(setup)
    for ending in (only(Round, records)[0], records[-1]):
        first = records.index(only(Locked, records[: records.index(ending)])[-1])
        whole = [record for record in records if record.time <= ending.time]
        for cut in range(first + 1, len(whole)):
            assert records[:cut] + open_session(setup, past=records[:cut]).take_records() == whole
