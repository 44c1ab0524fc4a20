import re
from pathlib import Path

from tests.modes.playing import SETUPS, only, played
from tetris.modes.records import Adjusted
from tetris.modes.setup import BALANCINGS
from tetris.storage.scripts import load_script

MANUAL = (Path(__file__).parents[2] / "docs" / "matches.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_examples_work(tmp_path):
    exec(example("python"), {})
    (tmp_path / "own.toml").write_text(example("toml"), "utf-8")
    assert len(load_script(tmp_path / "own.toml").roles()) == 3


def test_every_balancing_and_published_value_is_explained():
    names = {name for setup in SETUPS.values() for record in only(Adjusted, played(setup)) for name in record.values}
    assert [name for name in names.union(*BALANCINGS.values()) if f"`{name}`" not in MANUAL] == []
