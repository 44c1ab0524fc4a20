"""Random keys, waits and resumes, in every mode, against what the rules promise."""

from random import Random
from typing import get_args

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from tests.modes.playing import PEOPLE, only, state_of, through_json
from tetris.engine.rules import Rules
from tetris.game.conventions import MODERN, Conventions
from tetris.game.handling import MAX_SPEED, MIN_SPEED, Handling
from tetris.game.records import Action, Garbage, Input, Locked, Wiped
from tetris.modes.matches import bot_seat, race_setup, versus_setup
from tetris.modes.picture import EMPTY, Picture
from tetris.modes.records import End, Round
from tetris.modes.registry import open_session
from tetris.modes.setup import BALANCINGS, MODES, new_setup
from tetris.storage.scripts import load_script

KEYS = (*get_args(Action), "hard_drop", "left", "right")
SMALL_RULES = st.builds(
    Rules,
    width=st.integers(4, 7),
    height=st.integers(5, 14),
    preview=st.integers(0, 2),
    hold=st.booleans(),
    garbage=st.sampled_from([0, 0, 7]),
)
EAGER = Handling(cut=20, early_turn="always", early_hold="always")


def any_setup(mode, chance, **options):
    people = [replace(seat, handling=chance.choice([seat.handling, EAGER])) for seat in PEOPLE]
    if mode in BALANCINGS:
        options["head_starts"] = chance.choice([(), (2,), (0, 1)])
    if mode == "race":
        rivals = chance.choice([load_script(), ["master", "beginner"]])
        return race_setup(people[: chance.randint(1, 2)], rivals, chance.choice([*BALANCINGS[mode]]), 12, 2, **options)
    if mode == "versus":
        opponent = chance.choice([people[1], bot_seat("master")])
        options["handicaps"] = chance.choice([(), (2,), (0, 2)])
        return versus_setup([people[0], opponent], chance.choice([*BALANCINGS[mode]]), **options)
    return new_setup(mode, people[:1], tempo=True, **options)


class Playing(RuleBasedStateMachine):
    def __init__(self, mode):
        super().__init__()
        self.mode = mode

    @initialize(rules=SMALL_RULES, seed=st.integers(0, 999), speed=st.sampled_from([1, 8, 20]))
    def begin(self, rules, seed, speed):
        self.chance = Random(seed)
        conventions = self.chance.choice([MODERN, MODERN, Conventions()])
        self.setup = any_setup(self.mode, self.chance, rules=rules, seed=seed, speed=speed, conventions=conventions)
        self.session, self.records = open_session(self.setup), []
        self.pictures = [Picture(rules, board) for board in range(len(self.setup.seats))]
        self.cells = [0] * len(self.pictures)
        self.take(self.session.take_records())

    def take(self, records):
        width = self.setup.rules.width
        self.records += records
        for record in records:
            for picture in self.pictures:
                picture.apply(record)
            if isinstance(record, Locked):
                self.cells[record.board] += 4 - record.lines * width
            elif isinstance(record, Garbage):
                self.cells[record.board] += record.rows * (width - 1)
            elif isinstance(record, Wiped):
                self.cells[record.board] = 0
            elif isinstance(record, Round):
                self.cells = [0] * len(self.cells)

    @rule(keys=st.integers(1, 25), gap=st.sampled_from([0, 1, 40, 300]))
    def mash(self, keys, gap):
        chance, now, inputs = self.chance, self.session.time, []
        for _ in range(keys):
            now += chance.randint(0, gap)
            inputs.append(Input(now, chance.choice(KEYS), chance.random() < 0.7, chance.randrange(len(self.pictures))))
        self.take(self.session.update(now + 1, inputs))

    @rule(milliseconds=st.sampled_from([1, 500, 4000]))
    def wait(self, milliseconds):
        self.take(self.session.update(self.session.time + milliseconds))

    @rule()
    def leave_and_resume(self):
        if not self.session.end:
            resumed = open_session(self.setup, past=through_json(self.records))
            assert resumed.take_records() == []
            assert state_of(resumed) == state_of(self.session)
            self.session = resumed

    @invariant()
    def records_draw_the_boards_and_no_cell_is_lost(self):
        for picture, live, cells in zip(self.pictures, self.session.boards, self.cells, strict=True):
            drawn = [
                sum((row[x] != EMPTY) << y for y, row in enumerate(picture.rows)) for x in range(len(live.game.board.T))
            ]
            assert drawn == live.game.columns[1:-1].tolist()
            assert sum(column.bit_count() for column in drawn) == cells
            assert all(EMPTY in row for row in picture.rows)
            assert (picture.shown, picture.held) == (live.game.shown, live.game.held)
            assert picture.adjustments == self.session.adjustments[picture.board]

    @invariant()
    def every_piece_is_fair_and_in_free_space(self):
        for live in self.session.boards:
            assert live.game.breaches == 0
            assert MIN_SPEED <= live.speed <= MAX_SPEED and live.lock_delay > 0 and abs(live.game.pressure) <= 1
            columns = live.game.columns[1:-1].tolist()
            for x, y in live.falling.cells if live.falling else ():
                assert 0 <= x < len(columns) and y >= 0 and not columns[x] >> y & 1

    @invariant()
    def time_runs_on_until_the_one_end(self):
        times = [record.time for record in self.records]
        assert times == sorted(times)
        if end := self.session.end:
            assert only(End, self.records) == [end] == self.records[-1:]
            for board, result in enumerate(end.results):
                locks = only(Locked, self.records, board)
                assert (result.pieces, result.lines) == (len(locks), sum(lock.lines for lock in locks))
        else:
            for live in self.session.boards:
                assert not live.game.over and live.due < self.session.time + 4000


@pytest.mark.parametrize("mode", MODES)
def test_random_play_keeps_the_rules(mode):
    size = settings(max_examples=25 if mode in BALANCINGS else 8, stateful_step_count=20)
    run_state_machine_as_test(lambda: Playing(mode), settings=size)
