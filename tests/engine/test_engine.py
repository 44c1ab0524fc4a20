import os
import subprocess
import sys
from pathlib import Path

import pytest

from tetris.engine.rules import Rules
from tetris.game.batch import play_batch
from tetris.players.specs import BOTS


def test_kernels_match_the_reference_with_bounds_checking_on():
    properties = Path(__file__).with_name("kernel_properties.py")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", properties],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("width", "mdptetris_lines"), [(10, 81.7), (12, 178.1)])
def test_dellacherie_clears_as_many_lines_as_in_mdptetris(width, mdptetris_lines):
    games = play_batch(Rules(width, height=6), "uniform", BOTS["dellacherie"], range(6000), 10**6)
    assert games["lines"].mean() == pytest.approx(mdptetris_lines, rel=0.05)
