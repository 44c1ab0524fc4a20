"""What each of the controller's constants is for. Boards are drawn from the top down."""

import pytest
from msgspec.structs import replace

from tests.engine import reference
from tetris.dealers.pressure import Controller, Timer, top_hole
from tetris.engine.fitness import count_blanks
from tetris.engine.rules import Rules
from tetris.engine.view import FULL_BAND, State, View
from tetris.players.model import PlayerModel

NEUTRAL = PlayerModel(waste=3.5, slip=0, hold=0, preview=0)


def view(rows, blanks_a_row, pieces=100, band=FULL_BAND, covered=True, **rules):
    """A flat stack, whose blanks are holes or else open shafts. The target is 24 blanks up to piece 144."""
    state = State(Rules(**rules), band=band)
    row = "." * blanks_a_row + "#" * (12 - blanks_a_row)
    cells = reference.cells_of(" ".join([row[::-1] if covered else row] + [row] * (rows - 1)))
    state.columns[:] = reference.as_masks(cells, 12, 23)
    state.pieces, state.blanks, state.height = pieces, count_blanks(state.columns), rows
    return View(state, 0)


def pressure(board, deals=1, **habits):
    controller, model = Controller(), replace(NEUTRAL, **habits)
    return [controller.demand(board, model).pressure for _ in range(deals)][-1]


def test_a_player_on_target_is_helped_a_little_until_more_is_known():
    assert -0.7 < pressure(view(8, 3)) < -0.3


def test_fewer_blanks_bring_more_pressure_at_once():
    assert pressure(view(4, 3)) > pressure(view(8, 3)) + 0.5


def test_a_lasting_distance_builds_up_pressure():
    assert pressure(view(7, 3)) < 0 < 0.5 < pressure(view(7, 3), deals=80)


def test_an_empty_well_is_no_merit():
    assert pressure(view(1, 4, pieces=2)) < 0 < pressure(view(1, 4, pieces=30))


def test_the_search_aims_a_little_under_the_target():
    assert 18 < Controller().demand(view(8, 3), NEUTRAL).blanks < 23


@pytest.mark.parametrize("habit", [{"waste": 6}, {"slip": 0.15}])
def test_bad_habits_bring_help_before_the_blanks_show_them(habit):
    assert pressure(view(4, 3), **habit) < pressure(view(4, 3)) - 0.3


@pytest.mark.parametrize("rules", [{"preview": 3}, {"fairness": "bag"}])
def test_habits_count_for_more_when_corrections_come_late(rules):
    assert pressure(view(4, 3, **rules), waste=4.5) < pressure(view(4, 3), waste=4.5) - 0.2


def test_a_rare_slip_brings_no_help():
    assert pressure(view(4, 3), slip=0.05) == pressure(view(4, 3))


def test_a_neat_stack_near_the_top_is_helped_whatever_its_blanks():
    assert pressure(view(20, 1), deals=50) == pytest.approx(-1)
    assert -1 < pressure(view(15, 1), deals=50) < 0.9


def test_a_low_stack_near_par_is_hindered_whatever_its_blanks():
    assert pressure(view(12, 5, pieces=340)) == 1
    assert pressure(view(12, 5, pieces=200)) == -1


@pytest.mark.parametrize(
    ("rules", "habit"), [({"preview": 4}, {}), ({"fairness": "bag"}, {}), ({}, {"hold": 1}), ({}, {"preview": 1})]
)
def test_hindrance_starts_sooner_where_it_is_slow_to_be_felt(rules, habit):
    assert pressure(view(10, 5, pieces=250)) == -1
    assert pressure(view(10, 5, pieces=250, **rules), **habit) > -0.8


def test_rows_that_wait_for_a_four_line_clear_are_no_sign_of_trouble():
    assert pressure(view(16, 3, pieces=300, covered=False)) == 1 > 0 > pressure(view(16, 3, pieces=300))
    assert pressure(view(16, 3, pieces=220, covered=False)) == -1
    assert top_hole([0b1011, 0b111, 0]) == 3


def test_a_band_overrules_the_pressure_and_the_blanks_with_it():
    assert Controller().demand(view(8, 3, band=(0.2, 1)), NEUTRAL)[::2] == (0.2, 0)
    assert Controller().demand(view(8, 3), NEUTRAL).care == 1


def test_the_clock_heeds_only_the_count_of_pieces():
    assert [Timer(250).demand(view(20, 5, pieces), NEUTRAL).pressure for pieces in (249, 250)] == [-1, 1]
