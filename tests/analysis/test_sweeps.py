import json
import shlex
from functools import partial
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analysis.bench import bench, summarise
from analysis.bench.planning import new_plan
from analysis.estimates import GameLengths, mean_estimate
from tetris.engine.rules import Rules
from tetris.errors import OptionError
from tetris.players.specs import LADDER, PEOPLE
from tetris.storage.journal import read_summary
from tetris.storage.listing import journal_paths

SMALL = {"games": 3, "height": 8, "width": 8}
QUICK = ("bench", "--jobs", 1, "--games", 3, "--height", 8, "--width", 8)
BOTS = ["beginner", "novice"]


class Biased:
    def __init__(self, rate=0.5, width=1):
        self.rate = rate

    def deal(self, view):
        return "S" if view.random.random() < self.rate else view.random.choice("IOTZJL")


@pytest.fixture(scope="module")
def swept():
    return bench(["bag", "cyclic"], BOTS, vary={"target": [6, 9], "length": [1, 3]}, **SMALL)


def test_a_sweep_holds_the_games_of_its_plain_runs(swept):
    assert swept.columns[:4] == ["dealer", "bot", "target", "length"]
    assert len(swept) == (2 + 2 * 2) * 2 * 3 and swept.filter(dealer="bag")["length"].is_null().all()
    plain = bench("cyclic:length=3", BOTS, target=9, **SMALL).drop("dealer")
    assert_frame_equal(swept.filter(target=9, length=3).select(plain.columns), plain)
    assert swept.filter(target=9, length=1)["pieces"].to_list() != plain["pieces"].to_list()


def test_an_effect_is_a_paired_mean_over_the_other_settings(swept):
    effects = {(e.setting, e.dealer, e.bot, e.value): e for e in summarise(swept).effects}
    by_seed = [swept.filter(length=n).group_by("game").agg(pl.mean("pieces")).sort("game")["pieces"] for n in (1, 3)]
    longer = effects["length", "cyclic", None, 3]
    assert longer.means["pieces"].value == pytest.approx(by_seed[1].mean())
    assert longer.changes["pieces"][:3] == pytest.approx(mean_estimate(by_seed[1] - by_seed[0])[:3])
    own, par = swept.filter(dealer="cyclic", target=9), Rules(8, 8, target=9).par
    higher = effects["target", "cyclic", None, 9]
    assert higher.means["near_par"].value == pytest.approx(((own["pieces"] / par - 1).abs() <= 0.25).mean())
    assert higher.means["performance"].value == pytest.approx(own["performance"].mean())
    unsteered = effects["target", "bag", "novice", 9]
    assert unsteered.changes["pieces"][:3] == (0, 0, 0) and "performance" not in unsteered.means


def test_dealers_are_compared_under_the_same_settings_and_bots_with_the_first(swept):
    summary = summarise(swept)

    def lines(**where):
        return swept.filter(target=9, **where)["lines"]

    settings = {"target": 9, "length": 3}
    (dealers,) = (d for d in summary.differences if (d.settings, d.bot) == (settings, "novice"))
    ours = lines(length=3, bot="novice")
    assert dealers.mean_lines == pytest.approx(mean_estimate(ours - lines(dealer="bag", bot="novice")))
    (bots,) = (d for d in summary.bot_differences if d.settings == settings)
    assert (bots.bot, bots.baseline) == ("novice", "beginner")
    assert bots.mean_lines == pytest.approx(mean_estimate(ours - lines(length=3, bot="beginner")))
    with pytest.raises(OptionError, match="every combination"):
        summarise(swept.filter((pl.col("target") != 9) | pl.col("length").ne_missing(3)))


def test_tails_and_performance_are_those_of_the_games(cli, saves):
    rows = bench(["greedy", "bag"], "novice", games=12, height=8, width=8, target=8, save_to=saves)
    assert rows["performance"].to_list() == [read_summary(p).end.results[0].performance for p in journal_paths(saves)]
    cli("export", "--per", "game", "-o", "games.parquet")
    assert pl.read_parquet("games.parquet")["performance"].equals(rows["performance"])
    cells, own = summarise(rows).cells, rows.filter(dealer="greedy")
    cell, near = cells["greedy", "novice"], (own["pieces"] / Rules(8, 8, target=8).par - 1).abs() <= 0.25
    assert cell.p10_pieces.value == pytest.approx(own["pieces"].quantile(0.1, "linear"))
    assert 0 < cell.near_par.value == pytest.approx(near.mean()) and not near.all()
    assert cell.performance.value == pytest.approx(own["performance"].mean())
    assert cells["bag", "novice"].performance is None


def test_a_game_stopped_early_may_or_may_not_be_near_par():
    lengths = GameLengths([74, 75, 125, 126], [True] * 4)
    assert (lengths.share_within(75, 125).value, lengths.share_within(75, 125).bound) == (0.5, "exact")
    lengths.add([130], [False])
    known = lengths.share_within(75, 125)
    assert (known.value, known.bound) == (0.4, "exact")
    hidden = GameLengths([74, 75, 125, 126, 50], [True] * 4 + [False]).share_within(75, 125)
    assert (hidden.value, hidden.low, hidden.bound) == (0.4, known.low, "at_least") and hidden.high > known.high


def test_the_command_that_a_sweep_prints_and_the_one_in_its_report_repeat_it(cli):
    Path("my dealers").mkdir()
    Path("my dealers/one.py").write_text(Path(__file__).read_text("utf-8").partition("@pytest")[0])
    sweep = ("--dealer", "my dealers/one.py:Biased", "--vary", "rate=0.1,0.6", "--vary", "hold=true,false")
    found = json.loads(cli(*QUICK, *sweep, "--bot", "0.7", "--json", "-o", "first.csv").out)
    assert '"my dealers/one.py:Biased"' in found["command"] and "'" not in found["command"]
    assert "The effect of rate" in cli(*shlex.split(found["command"])[1:], "--jobs", 1, "-o", "again.csv").out
    assert Path("again.csv").read_bytes() == Path("first.csv").read_bytes()
    cli("report", "first.csv", "--figures", "svg")
    assert found["command"].replace('"', "&#34;") in Path("report.html").read_text("utf-8")
    assert {path.stem for path in Path("report").iterdir()} == {"rate", "hold"}


@pytest.mark.parametrize("name", ["a b", r"bots\mine.toml", r"\\share\a", "it's", "a&b;(c)", '$(a) `b` "c"', "é"])
def test_a_printed_command_keeps_any_name_as_one_word(name):
    command = new_plan("bag", {name: "novice"}).command_for(0)
    assert shlex.split(command)[4:6] == ["--bot", name]
    assert ("--bot '" in command) == name.startswith(("$", "\\"))


def test_python_sweeps_a_factorys_parameters_and_tells_them_from_rules():
    rows = bench(partial(Biased, rate=1), "novice", vary={"dealer.width": [1, 2], "rule.width": [6, 7]}, games=1)
    assert rows.select("dealer.width", "width").rows() == [(1, 6), (1, 7), (2, 6), (2, 7)]
    assert rows["dealt_i"].sum() == 0
    with pytest.raises(OptionError, match=r"rule\.width"):
        bench(Biased, "novice", vary={"width": [6, 7]})


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--vary lenght=3,5", "choose from width"),
        ("--vary length", "no values"),
        ("--vary length=3,99", "12"),
        ("--vary target=2,2.0", "twice"),
        ("--vary target=2 --vary target=4", "varied twice"),
        ("--vary target=2,4 --target 3", "both set and varied"),
        ("--vary slip=0,0.1", "novice:slip=0"),
        (f"--vary garbage={','.join(map(str, range(200)))}", "over the limit"),
        ("--rival novice", "--mode race or versus"),
        ("--mode versus --rival novice --rival expert", "at most 1"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_is_played(cli, arguments, advice):
    out, error = cli("bench", "--games", 10**7, *arguments.split(), status=1)
    assert advice in error and (out, error.count("\n")) == ("", 1)


def test_populations_are_the_default_and_take_parameters():
    assert new_plan().options()["bots"] == [*LADDER, *PEOPLE]
    assert (new_plan().games, new_plan(bots="ladder").games, new_plan(bots=0).games) == (10, 20, 20)
    assert {bot.seat.spec.slip for bot in new_plan(bots="people:slip=0.3").bots} == {0.3}
    assert "--bot ladder --games" in new_plan(bots=list(LADDER)).command_for(0)


def test_each_population_has_its_own_skill_gap():
    rows = bench("bag", games=6, height=6, max_pieces=100)
    gaps = summarise(rows).dealers["bag"].population_gaps
    for name, bots in (("ladder", LADDER), ("people", PEOPLE)):
        alone = summarise(rows.filter(pl.col("bot").is_in(list(bots)))).dealers["bag"]
        assert (gaps[name], alone.population_gaps) == (alone.skill_gap, {})


@pytest.mark.parametrize(("mode", "goal"), [("race", 3), ("versus", 1)])
def test_a_matchs_rows_agree_with_its_journals_and_are_reported(cli, saves, mode, goal):
    match = ("--mode", mode, "--goal", goal, "--dealer", "bag", "--balancing", "none", "--bot", "expert")
    assert "How the matches ended" in cli(*QUICK, *match, "--vary", "rival=0,flawless", "--save", "-o", "r.csv").out
    rows, ends = pl.read_csv("r.csv"), [read_summary(path).end for path in journal_paths(saves)]
    assert rows.select("won", "seconds").rows() == [(end.winner == 0, end.time / 1000) for end in ends]
    assert rows["won"].to_list() == (rows["margin"] > 0).to_list() and 0 < rows["won"].sum() < len(rows)
    cli("report", "r.csv")
    assert "The effect of rival" in Path("report.html").read_text("utf-8")


def test_a_sweep_is_as_unsure_of_near_par_as_the_cap_leaves_it():
    summary = summarise(bench("bag", "novice", vary={"target": [4, 8]}, games=12, max_pieces=10))
    first, second = (effect for effect in summary.effects if effect.bot)
    assert first.means["near_par"] == summary.cells["bag (target=4)", "novice"].near_par
    assert first.means["near_par"][:3] == pytest.approx((0, 0, 1))
    assert second.changes["near_par"].interval == (-1, 1)


def test_bots_are_compared_on_lines_which_is_what_tuning_raises(cli):
    out = cli(*QUICK, "--dealer", "bag", "--bot", "beginner", "--bot", "novice", "-o", "rows.csv").out
    lines = dict(pl.read_csv("rows.csv").group_by("bot").agg(pl.mean("lines")).rows())
    against = out.partition("Against beginner")[2].partition("Fairness")[0].replace("−", "-")
    assert "mean lines" in against and f" {lines['novice'] - lines['beginner']:+.0f} (" in against
    assert "Unbounded: too few games" in against
