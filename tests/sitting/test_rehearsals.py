"""The lesson and the practice game, without a window."""

import pytest

from tests.sitting.headless import Headless
from tetris.engine.rules import Rules
from tetris.errors import FileError
from tetris.game.records import Locked
from tetris.sitting.lesson import EXERCISES, REST_SECONDS, Lesson
from tetris.sitting.position import Position, turns_in
from tetris.sitting.practice import Practice
from tetris.storage.journal import read_journal


def tap(rehearsal, *actions):
    for action in actions:
        rehearsal.press(action)
        rehearsal.press(action, False)


def wait(host, rehearsal, seconds):
    for _ in range(round(seconds / 0.1)):
        host.now += 0.1
        rehearsal.update()


def position(rehearsal):
    return Position.of(rehearsal.display.boards[0].picture)


def test_following_the_cues_teaches_each_key_and_clears_rows(saves):
    host, used, cleared = Headless(saves), [], []
    lesson = Lesson(host)
    while not lesson.over:
        assert len(used) < 30
        used += lesson.cue.actions
        tap(lesson, *lesson.cue.actions)
        if lesson.resting:
            cleared.append(lesson.display.boards[0].lines)
            wait(host, lesson, REST_SECONDS + 0.1)
    assert set(used) == {"left", "right", "turn_right", "hard_drop", "hold"}
    assert cleared == [0, 0, 1, 4]


def test_a_piece_waits_for_the_first_key_and_a_miss_brings_the_same_exercise_again(saves):
    lesson = Lesson(host := Headless(saves))
    start, hanging = position(lesson), lesson.live.falling
    wait(host, lesson, 5)
    assert lesson.live.falling == hanging
    tap(lesson, "hold", "hard_drop", "hard_drop")
    assert "Try again" in lesson.cue.text
    wait(host, lesson, REST_SECONDS + 0.1)
    assert (lesson.exercise, lesson.passed, position(lesson)) == (EXERCISES[0], 0, start)


@pytest.fixture
def played(saves):
    host = Headless(saves)
    host.play(sitting := host.start(dealer="bag"), "expert", 24)
    sitting.close()
    journal = read_journal(sitting.recorder.path)
    return host, journal.header.setup.rules, journal.records


def test_the_same_moves_in_practice_bring_the_same_game_from_any_piece(played):
    host, rules, records = played
    turns = list(turns_in(rules, records))
    assert any(turn.lock.hold for turn in turns[1:])
    for placed in (0, 7, 15):
        practice = Practice(host, rules, records, placed)
        for turn in turns[placed:]:
            if turn.lock.hold and practice.moves:
                tap(practice, "hold")
            assert position(practice) == turn.position
            tap(practice, *(action for _, action, down in turn.lock.inputs if down and action != "hold"))
        assert practice.lines == sum(turn.lock.lines for turn in turns[placed:])


def test_undo_restores_each_position_even_past_the_saved_pieces_and_a_top_out(played):
    host, rules, records = played
    practice, before = Practice(host, rules, records, 1000), []
    assert practice.from_piece == sum(isinstance(record, Locked) for record in records)
    while not practice.over:
        before.append(position(practice))
        tap(practice, "hard_drop")
    for expected in reversed(before):
        practice.undo()
        assert position(practice) == expected and not practice.over
    for expected in before:
        assert position(practice) == expected
        tap(practice, "hard_drop")
    practice.start_over()
    assert (position(practice), practice.moves) == (before[0], 0)


def test_a_game_without_a_move_cannot_be_practised(saves):
    with pytest.raises(FileError, match="no piece was placed"):
        Practice(Headless(saves), Rules(), [], 0)
