import json
import re
import subprocess
import sys
from pathlib import Path
from shlex import split

import pytest

from analysis.environment import TetrisEnv
from tests.dealers.playing import play
from tetris import Game
from tetris.engine.weights import Weights
from tetris.errors import OptionError
from tetris.game.game import Seating
from tetris.game.records import Locked
from tetris.modes.registry import open_session
from tetris.modes.session import Plugins
from tetris.modes.setup import new_setup
from tetris.parameters import name_in
from tetris.players.specs import BOTS
from tetris.storage.journal import read_journal
from tetris.storage.plugins import load_bot, load_dealer
from tetris.storage.recorder import Recorder, resume
from tetris.storage.study import Study

PLUGIN = '''from __future__ import annotations
from typing import Annotated, Literal
from msgspec import Meta

class Mine:
    """Deals and plays as it is told."""

    def __init__(
        self, rate: Annotated[float, Meta(gt=0, le=1, description="How often")] = 0.5, piece: Literal["I", "O"] = "I",
        fileName="", loud=False, depth: int | None = None, helper: NeverImported = None,
    ):
        self.given = rate, piece, fileName, loud, depth

    def deal(self, view):
        return self.given[1]

    def choose(self, view):
        return min(view.moves(), key=lambda move: move.row)
'''


@pytest.fixture
def mine(cli):
    Path("mine.py").write_text(PLUGIN)


@pytest.mark.parametrize("label", ["CYCLIC:Mutation=.10:LENGTH=07", "cyclic: length = 7 :mutation=1e-1"])
def test_a_label_has_one_spelling(label):
    assert load_dealer(label)[0] == "cyclic:length=7:mutation=0.1"


@pytest.mark.parametrize(
    "label",
    [f"cyclic:{change}" for change in ("population=9", "children=5", "generations=1", "survivors=2", "length=3")]
    + [f"{name}:{rate}=0" for name in ("cyclic", "csa", "uadc") for rate in ("crossover", "mutation")]
    + ["csa:length=3", "uadc:population=3"],
)
def test_each_parameter_changes_the_game(label):
    changed, usual = (play(Game(name, 1), "expert", 45).dealt for name in (label, name_in(label)))
    assert changed != usual


@pytest.mark.parametrize(("label", "length"), [("cyclic", 8), ("cyclic:length=5", 5), ("csa:length=6", 6)])
def test_a_length_that_is_given_holds_in_bags_too(label, length):
    Game(label, 1, fairness="bag", seating=Seating(log=(log := [])))
    assert set(map(len, log[-1].search.genes)) == {length}


@pytest.mark.parametrize(
    ("option", "label", "message"),
    [
        ("dealer", "cyclic:survivors=0", "cyclic's survivors must be a whole number from 1 to 200, not '0'"),
        ("dealer", "cyclic:length=2.5", "length must be a whole number"),
        ("dealer", "csa:mutation=nan", "mutation must be a number from 0 to 1, not 'nan'"),
        ("dealer", "csa:mutation=0,1", "mutation must be a number from 0 to 1, not '0,1'"),
        ("dealer", "csa:length=3:length=4", "length is given twice"),
        ("dealer", "csa:length", "csa takes length, population, crossover, mutation: write csa:key=value"),
        ("dealer", "cyclic:7", "write cyclic:key=value"),
        ("dealer", "cylic:length=7", "unknown dealer 'cylic': choose from cyclic,"),
        ("dealer", "mine.py:Mine:rate=0", "mine.py:Mine's rate must be a number above 0 up to 1"),
        ("dealer", "mine.py:Mine:piece=T", "piece must be one of I, O"),
        ("dealer", "mine.py:Mine:helper=1", "no parameter 'helper': it takes rate, piece, fileName, loud, depth"),
        ("dealer", "mine.py:rate=1", "names no class"),
        ("bot", "novice:slip=2", "novice's slip must be a number from 0 to 1"),
        ("bot", "novice:hold=maybe", "hold must be true or false"),
        ("bot", "0.4:luck=1", "0.4 has no parameter 'luck': it takes noise, slip"),
        ("bot", "novice:slip", "write novice:key=value"),
    ],
)
def test_a_mistake_gets_one_line_that_says_what_is_allowed(cli, mine, option, label, message):
    error = cli("bench", f"--{option}", label, status=1).err
    assert message in error and error.count("\n") == 1


def test_a_plugin_gets_typed_values(mine, cli):
    label, make = load_dealer(r"mine.py:Mine:piece=o:filename=C:\a=b\c.txt:rate=1.0:LOUD=Yes:depth=3")
    assert label == r"mine.py:Mine:depth=3:fileName=C:\a=b\c.txt:loud=true:piece=O:rate=1"
    assert load_dealer(label)[1]().given == make().given == (1.0, "O", r"C:\a=b\c.txt", True, 3)
    assert load_bot("mine.py:Mine:rate=.25")[1]().given[0] == 0.25
    listed = cli("dealers", "mine.py:Mine").out
    assert "Deals and plays as it is told." in listed and re.search("rate +0.5 .* How often", listed)


def test_paths_keep_their_colons(cli):
    assert name_in(r"C:\lr=0.1\mine.py:Mine:rate=0.3") == r"C:\lr=0.1\mine.py:Mine"
    assert name_in(r"D:\bots\a.toml") == r"D:\bots\a.toml"
    Path("seed=1.txt").write_text("SZ")
    assert Game(load_dealer("sequence:seed=1.txt")[1]()).dealt == "SZ"
    Path("bastet.py").write_text(PLUGIN)  # A module may share a built-in dealer's name.
    assert load_dealer("bastet:Mine:piece=O")[1]().given[1] == "O"
    del sys.modules["bastet"]


def test_a_bot_takes_any_key_of_a_bot_file(cli):
    seat, _ = load_bot("Novice:slip=.2:hold=on:holes=-8")
    assert seat.player == "novice:hold=true:holes=-8:slip=0.2"
    assert (seat.spec.slip, seat.spec.hold, seat.spec.noise) == (0.2, True, BOTS["novice"].noise)
    Path("bot.toml").write_text("[weights]\nwells = -2")
    assert load_bot("bot.toml:holes=-8")[0].spec.weights == Weights(holes=-8, wells=-2)


@pytest.mark.parametrize("label", ["cyclic:mutation=0.1:length=3", "mine.py:Mine:rate=1:piece=O"])
def test_a_game_with_parameters_resumes_with_the_same_future(mine, saves, label):
    (recorded, make), (seat, make_bot) = load_dealer(label), load_bot("mine.py:Mine:rate=0.30")
    setup = new_setup("flow", (seat,), recorded, 1)
    unbroken = open_session(setup, Plugins(make, {0: make_bot}))
    with Recorder.create(saves, setup) as recorder:
        recorder.write(unbroken.update(2000))
    assert read_journal(recorder.path).header.setup.dealer == recorded != label
    with pytest.raises(OptionError, match=r"this game used 'mine\.py:Mine:rate=0\.3'"):
        resume(recorder.path, label, "mine.py:Mine:rate=0.4")
    resumed, recorder, _ = resume(recorder.path, make and label, "mine.py:Mine:rate=.3")
    recorder.close()
    games = [play(session.boards[0].game, "expert", 30) for session in (unbroken, resumed)]
    assert games[0].dealt == games[1].dealt and games[0].pieces == 30


def test_parameters_reach_a_benchmark_an_export_a_study_and_gymnasium(cli, saves):
    cli(*split("bench --dealer CSA:length=3 --bot novice:slip=0.20 --games 1 --jobs 1 --max-pieces 9 --save"))
    (journal,) = saves.rglob("*.jsonl")
    assert {len(lock.window.gene) for lock in read_journal(journal).records[9:] if isinstance(lock, Locked)} == {3}
    cli("export", "--dealer", "csa:length=03", "--per", "game", "-o", "games.jsonl")
    row = json.loads(Path("games.jsonl").read_text())
    assert (row["dealer"], row["player"]) == ("csa:length=3", "novice:slip=0.2")
    assert "csa:length=3" in cli("export", "--dealer", "CSA", "--per", "game").out
    assert "no games" in cli("export", "--dealer", "csa:length=4", status=1).err

    conditions = "".join(f'[[conditions]]\nname = "{n}"\ndealer = "csa:LENGTH={n}"\n' for n in (2, 3))
    Path("study.toml").write_text(f'name = "pilot"\nseconds = 60\n{conditions}')
    assert Study(Path("study.toml")).next_step("P1", saves, pytest.fail).setup.dealer == "csa:length=2"

    (environment := TetrisEnv("csa:length=2")).reset(seed=1)
    assert environment.game.dealer.budget.length == 2


def test_listing_the_dealers_imports_neither_numpy_nor_numba():
    program = "import sys; sys.modules.update(numpy=None, numba=None); from tetris.cli.main import main; main()"
    listed = subprocess.check_output([sys.executable, "-c", program, "dealers"], text=True)
    assert re.search("mutation +0.25 +a number from 0 to 1 +The chance that", listed)


@pytest.mark.parametrize(
    ("label", "advice"),
    [("mine.py:Mine:rate=1", "give an instance"), ("csa:length=3,mutation=0.1", "put a colon between parameters")],
)
def test_a_label_that_a_game_cannot_take_says_what_to_give(label, advice):
    with pytest.raises(OptionError, match=advice):
        Game(label)
