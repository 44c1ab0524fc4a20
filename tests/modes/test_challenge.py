"""Judging segments, and training the judge."""

import sys

import pytest
from click.testing import CliRunner

from analysis import training
from analysis.commands.train import train
from tests.modes.playing import NARROW, PEOPLE, Keyboard, played, published
from tetris.engine.rules import Rules
from tetris.errors import FileError, TetrisError
from tetris.modes.classifier import SHIPPED, SegmentMeasures
from tetris.modes.matches import bot_seat
from tetris.modes.records import Answer
from tetris.modes.segments import SEGMENT
from tetris.modes.setup import new_setup
from tetris.storage.classifiers import FILE_NAME, classifier_text, load_classifier
from tetris.storage.recorder import Recorder

EVERY_SEGMENT = [SegmentMeasures(holed / SEGMENT, 1 - lines / 5) for holed in range(SEGMENT + 1) for lines in range(10)]


def disagreements(classifier):
    """With the paper's labelling rule, apart from segments that lie almost on a cut."""
    means = {segment: sum(classifier.scaled(segment)) / 2 for segment in EVERY_SEGMENT}
    return [
        segment
        for segment, mean in means.items()
        if min(abs(mean - cut) for cut in training.CUTS) > 0.03
        and classifier.verdict(segment) != training.VERDICTS[sum(mean > cut for cut in training.CUTS)]
    ]


def test_the_shipped_classifier_follows_the_papers_labels():
    assert SHIPPED.labels == "bots" and not disagreements(SHIPPED)


def test_a_solo_game_logs_a_verdict_on_each_segment():
    keys = Keyboard(new_setup("flow", PEOPLE[:1], seed=1, rules=NARROW), "I")
    keys.drop(0, times=2 * SEGMENT + 3)
    assert published("segment", keys.records, 0) == [1, 2]
    assert training.judged_segments(keys.records)[0] == [(SegmentMeasures(0, 0), "too_easy")] * 2


def test_a_segment_of_holes_and_no_lines_is_too_hard():
    keys = Keyboard(new_setup("flow", PEOPLE[:1], seed=1, rules=Rules(height=40)), "S")
    keys.drop(0, times=SEGMENT)
    assert training.judged_segments(keys.records)[0] == [(SegmentMeasures(1, 1), "too_hard")]


def test_holes_that_garbage_brings_are_not_the_players():
    keys = Keyboard(new_setup("flow", PEOPLE[:1], seed=1, rules=Rules(width=4, height=40, garbage=2)), "I")
    keys.drop(0, times=SEGMENT)
    assert keys.session.boards[0].game.columns[1:-1].tolist() != [0] * 4
    assert keys.shown("hole_share") == [0]


def test_training_from_bots_relearns_the_labelling_rule_and_new_games_can_use_it(saves):
    assert load_classifier(saves) == SHIPPED
    saves.mkdir()
    done = CliRunner().invoke(train, ["--laps", "2", "--jobs", "1", "-o", str(saves / FILE_NAME)])
    assert "Labels from bots" in done.stderr and not done.stdout
    assert load_classifier(saves) != SHIPPED and len(disagreements(load_classifier(saves))) < len(EVERY_SEGMENT) / 10


def answered(saves, bot, seed, opinion):
    setup = new_setup("survival", (bot_seat(bot),), "uniform", seed, timed=False, piece_limit=90)
    with Recorder.create(saves, setup) as recorder:
        recorder.write([*played(setup), Answer(0, opinion)])
    return recorder.path


def test_answers_teach_what_the_rule_does_not_know(saves):
    for seed in range(4):  # These players like a struggle: clean play is what they find hard.
        for bot, opinion in (("master", "too_hard"), ("novice", "just_right"), ("0", "too_easy")):
            answered(saves, bot, seed, opinion)
    broken = answered(saves, "novice", 9, "too_easy")
    broken.write_bytes(broken.read_bytes().replace(b'"deal"', b'"dole"', 1))
    damaged = []
    lessons = training.from_answers(saves, damaged.append)
    classifier, _ = training.fit(training.new_machine(), lessons)
    assert (len(lessons.labels), len(damaged), classifier.labels) == (12, 1, "answers")
    assert (SHIPPED.verdict(SegmentMeasures(0, 0)), classifier.verdict(SegmentMeasures(0, 0))) == (
        "too_easy",
        "too_hard",
    )


def test_too_few_answers_are_refused_with_their_count(saves):
    answered(saves, "novice", 1, "too_hard")
    with pytest.raises(TetrisError, match="has 0 too easy, 0 just right, 1 too hard: play more games"):
        training.fit(training.new_machine(), training.from_answers(saves, print))


def test_without_the_extra_training_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.svm", None)
    with pytest.raises(TetrisError, match=r"\.\[train\]"):
        training.new_machine()


def test_a_classifier_file_is_checked(tmp_path):
    (tmp_path / FILE_NAME).write_text(text := classifier_text(SHIPPED))
    assert load_classifier(tmp_path) == SHIPPED
    (tmp_path / FILE_NAME).write_text(text.replace("low = 0.0", "low = 9", 1))
    with pytest.raises(FileError, match=r"low must be below high.*hole_share"):
        load_classifier(tmp_path)
