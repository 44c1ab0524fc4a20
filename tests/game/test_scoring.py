import pytest

from tests.game.timed_board import TimedBoard
from tetris.game.scoring import Scorer


@pytest.mark.parametrize(
    ("spin", "points", "attacks"),
    [
        ("", [0, 100, 300, 500, 800], [0, 0, 1, 2, 4]),
        ("mini", [100, 200, 400], [0, 0, 1]),
        ("full", [400, 800, 1200, 1600], [0, 2, 4, 6]),
    ],
)
def test_points_and_garbage_by_lines(spin, points, attacks):
    awards = [Scorer().award(lines, spin, False) for lines in range(len(points))]
    assert ([award.points for award in awards], [award.attack for award in awards]) == (points, attacks)


def test_a_perfect_clear_adds_points_and_sends_ten():
    awards = [Scorer().award(lines, "", True)[:2] for lines in (1, 2, 3, 4)]
    assert awards == [(900, 10), (1500, 10), (2300, 10), (2800, 10)]


def test_a_combo_grows_until_a_piece_clears_nothing():
    scorer = Scorer()
    awards = [scorer.award(1, "", False) for _ in range(14)]
    assert [award.points for award in awards] == [100 + 50 * n for n in range(14)]
    assert [award.attack for award in awards] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
    scorer.award(0, "", False)
    assert scorer.award(1, "", False).points == 100


@pytest.mark.parametrize(
    ("between", "expected"),
    [((0, ""), (1200, 5)), ((0, "full"), (1200, 5)), ((1, "mini"), (1200, 5)), ((3, ""), (800, 4))],
)
def test_only_a_plain_clear_breaks_back_to_back(between, expected):
    scorer = Scorer()
    for lines, spin in ((4, ""), (0, ""), between, (0, "")):
        scorer.award(lines, spin, False)
    assert scorer.award(4, "", False)[:2] == expected


def test_speed_multiplies_clears_but_not_drops():
    board = TimedBoard("I", "#......... ###....### ###.######", speed=3)
    board.tap("soft_drop", "soft_drop", "hard_drop")
    assert board.game.score == 3 * 100 + 2 * 1 + 17 * 2


def test_a_perfect_clear_is_noticed():
    (lock,) = TimedBoard("I", "###....###").tap("hard_drop").locks
    assert lock.perfect and lock.score == 900 + 40
