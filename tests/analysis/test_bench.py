import json
import random
import re
import shlex
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analysis.bench import bench, summarise
from analysis.bench.timing import DealTimes
from tetris import Game
from tetris.dealers.plain import SequenceDealer
from tetris.errors import OptionError
from tetris.players.bots import Bot
from tetris.players.specs import BOTS, BotSpec
from tetris.storage.journal import read_summary
from tetris.storage.listing import journal_paths

QUICK = ("bench", "--jobs", 1, "--dealer", "bag")


def test_rows_are_the_games_that_game_plays():
    rows = bench(["nes", "greedy"], "novice", games=3, max_pieces=150, seed=9, height=12)
    assert rows["topped_out"].any()
    for row in rows.iter_rows(named=True):
        game, bot = Game(row["dealer"], row["seed"], height=12), Bot(BOTS["novice"])
        while not game.over and game.pieces < 150:
            game.play(bot.choose(game.view))
        assert (row["pieces"], row["lines"], row["topped_out"]) == (game.pieces, game.lines, game.over)
        assert (row["dealt_s"], row["breaches"]) == (game.dealt.count("S"), game.breaches)
        assert row["on_target"] == game.pieces_on_target / game.pieces


def test_keeping_journals_changes_no_result(saves):
    options = {
        "dealers": ["uniform", "tgm"],
        "bots": ["beginner", "expert"],
        "games": 3,
        "max_pieces": 120,
        "garbage": 15,
    }
    rows = bench(**options, save_to=saves)
    assert_frame_equal(rows, bench(**options))
    saved = [read_summary(path) for path in journal_paths(saves)]
    assert [(s.header.setup.seed, s.end.results[0].pieces) for s in saved] == rows.select("seed", "pieces").rows()


def test_seeds_are_paired_and_any_game_can_be_played_alone():
    rows = bench(["bag", "nes"], ["beginner", "novice"], games=5, seed=1)
    assert rows.group_by("game").agg(pl.col("seed").n_unique())["seed"].to_list() == [1] * 5
    assert not set(rows["seed"]) & set(bench("bag", "beginner", games=5, seed=2)["seed"])
    assert_frame_equal(bench("nes", "novice", games=1, seed=rows["seed"][-1]).drop("game"), rows[-1].drop("game"))


def test_json_has_the_promised_shape_and_repeats_itself(cli):
    arguments = (*QUICK, "--dealer", "nes", "--bot", "beginner", "--bot", "master", "--games", 12, "--max-pieces", 400)
    found = json.loads(cli(*arguments, "--preview", 2, "--no-hold", "--json", "-o", "rows.csv").out)
    rows = pl.read_csv("rows.csv")
    beginner, master = found["rows"][:2]
    own = rows.filter(dealer="bag", bot="beginner")
    assert (beginner["games"], beginner["median_pieces"]) == (12, own["pieces"].median())
    assert (beginner["mean_lines"], beginner["on_target"]) == pytest.approx(
        (own["lines"].mean(), own["on_target"].mean())
    )
    assert (master["stopped"], master["median_pieces_bound"]) == (12, "at_least")
    assert master["median_pieces_interval"] == [400, None]
    assert found["skill_gap"]["bag"] == 400 / beginner["median_pieces"]
    assert found["dealers"][0]["breach_rate"] == 0 < found["dealers"][1]["breach_rate"]
    assert found["differences"][1]["median_pieces"] is None  # The cap hides both masters' medians.
    assert found["pieces_played"] == rows["pieces"].sum()
    assert found["pieces_per_second"] > 0 < found["deal_times"]["nes"]["p99_ms"]
    again = json.loads(cli(*shlex.split(found["command"])[1:], "--jobs", 1, "--json").out)
    assert (again["rows"], again["differences"]) == (found["rows"], found["differences"])


def test_the_tables_fit_a_plain_terminal_and_mark_what_the_cap_hides(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    text = re.sub(r"\x1b\[[0-9;]*m", "", cli(*QUICK, "--dealer", "uniform", "--bot", "ladder", "--games", 12).out)
    assert max(len(line) for line in text.splitlines()[:-1]) <= 80
    assert re.search(r"master +≥5,000 +≥[\d,]+ .*0 %", text) and re.search(r"master +≥1,66\d \(", text)
    assert re.search(r"bag +≥\d\d\.\d\d \(.* or more\)\s+\d+ to ≥5,000", text)


@pytest.mark.parametrize("mode", ["survival", "stages", "flow"])
def test_one_game_is_enough_for_a_table_and_a_report(cli, mode):
    assert (
        "novice" in cli(*QUICK, "--dealer", "nes", "--bot", "novice", "--mode", mode, "--games", 1, "-o", "r.csv").out
    )
    assert pl.read_csv("r.csv")["target"][0] == (0 if mode == "flow" else 4)
    cli("report", "r.csv")


def test_in_stages_each_game_starts_from_the_last(saves):
    rows = bench("greedy", "beginner", mode="stages", games=14, height=12, save_to=saves)
    games = [read_summary(path) for path in journal_paths(saves)]
    for earlier, later in pairwise(games):
        assert later.header.setup.rating == earlier.end.rating
        assert later.header.setup.seats[0].model == earlier.end.results[0].model
    assert rows["level"][1:].to_list() == rows["next_level"][:-1].to_list()
    assert rows["won"].to_list() == [game.end.reason == "finished" for game in games]
    cell = summarise(rows).cells["greedy", "beginner"]
    assert (cell.win_share.value, cell.level.value) == (rows["won"][10:].mean(), rows["level"][10:].mean())
    assert cell.last_level == games[-1].end.rating.level


def test_python_takes_factories_specs_labels_and_measures():
    rows = bench(
        {"squares": partial(SequenceDealer, "O")},
        {"exact": BotSpec(), "weak": 0.1},
        games=2,
        max_pieces=60,
        timings=True,
        measures={"score": lambda game: game.score},
    )
    exact = rows.filter(bot="exact").row(0, named=True)
    assert (exact["dealer"], exact["lines"], exact["dealt_o"], exact["dealt_i"]) == ("squares", 20, 62, 0)
    assert exact["score"] >= 10 * 300
    assert exact["deal_mean_ms"] > 0
    assert rows["bot"].unique(maintain_order=True).to_list() == ["exact", "weak"]


def test_a_plugin_with_global_randomness_is_repeatable_and_disturbs_nobody(capsys):
    class Careless:
        def deal(self, view):
            print("thinking")
            return random.choice("IOT") if np.random.random() < 0.5 else "L"

    before = random.getstate()
    first = bench(Careless, "novice", games=2, max_pieces=40)
    assert random.getstate() == before
    random.random(), np.random.random()
    assert_frame_equal(first, bench(Careless, "novice", games=2, max_pieces=40))
    assert not capsys.readouterr().out


NOISY = """
import atexit, os

os.system("echo loading")
atexit.register(print, "leaving")

class Noisy:
    def deal(self, view):
        if not view.dealt:
            os.system("echo dealing")
        return view.random.choice("SZ")
"""


def test_nothing_that_a_plugin_or_its_children_print_reaches_the_json(tetris, tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    done = tetris("bench", "--dealer", "noisy.py:Noisy", "--bot", "novice", "--games", 1, "--jobs", 1, "--json")
    assert json.loads(done.stdout)["rows"][0]["games"] == 1
    assert done.stderr.split() == ["loading", "dealing", "leaving"]


@pytest.mark.parametrize(
    ("option", "body", "cause"),
    [
        (
            "--dealer",
            "def deal(self, view): return 'I' if view.random.random() > 0.01 else 1 / 0",
            "line 2 (ZeroDivision",
        ),
        ("--dealer", "def deal(self, view): return 'I' if view.random.random() > 0.01 else 'X'", "returned 'X'"),
        (
            "--bot",
            "def choose(self, view): return view.moves()[0] if view.random.random() > 0.02 else 3",
            "not a legal",
        ),
        ("--bot", "def choose(self, view): raise SystemExit(4)", "SystemExit: 4"),
    ],
)
def test_a_failing_plugin_names_a_command_that_fails_alike(cli, option, body, cause):
    Path("my plugin.py").write_text(f"class Flaky:\n    {body}\n")
    others = ("--bot", "novice") if option == "--dealer" else ("--dealer", "bag")
    error = cli(
        "bench", "--jobs", 1, option, "my plugin.py:Flaky", *others, "--games", 99, "--max-pieces", 9, status=1
    ).err
    assert cause in error
    assert error.count("\n") == 1
    command = shlex.split(error.split("`")[-2])
    assert command[command.index("--games") + 1] == "1"
    assert cli(*command[1:], status=1).err == error


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("--dealer", "nope"), "choose from cyclic"),
        (("--dealer", "BAG"), "named twice"),
        (("--dealer", "missing.py:Name"), "cannot load missing.py"),
        (("--dealer", "json:JSONDecoder"), "deal(view)"),
        (("--dealer", "sequence:missing.txt"), "cannot read missing.txt"),
        (("--bot", "1.5"), "from 0 to 1"),
        (("--games", 0), "from 1 to"),
        (("--max-pieces", -3), "from 1 to"),
        (("-o", "rows.xlsx"), ".csv or .jsonl or .parquet"),
        (("-o", "missing/rows.csv"), "cannot write"),
        (("--saves", "file/inside"), "--saves"),
    ],
)
def test_bad_input_gets_one_line_before_anything_is_played(cli, arguments, advice):
    Path("file").touch()
    out, error = cli(*QUICK, *(() if "--games" in arguments else ("--games", 10**7)), *arguments, status=1)
    assert advice in error
    assert (out, error.count("\n")) == ("", 1)


def test_python_refuses_what_would_mislead():
    rows = bench(["bag", "nes"], "beginner", games=3)
    for call in (
        lambda: bench(SequenceDealer("I")),
        lambda: bench("bag", widht=8),
        lambda: bench("bag", measures={"lines": len}),
        lambda: summarise(rows[1:]),
        lambda: summarise(pl.concat([rows, rows])),
        lambda: summarise(rows.clear()),
    ):
        with pytest.raises(OptionError):
            call()


def test_binned_deal_times_match_the_exact_ones():
    seconds, times = np.random.default_rng(0).lognormal(-8, 1, 5000), DealTimes()
    for part in np.array_split(seconds, 3):
        times.add(part)
    assert times.mean == pytest.approx(1000 * seconds.mean())
    assert times.p99 == pytest.approx(1000 * np.quantile(seconds, 0.99), rel=0.02)
