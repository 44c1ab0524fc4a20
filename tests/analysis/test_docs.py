"""The manual's tables match the code, and its examples run."""

import re
import shlex
from pathlib import Path

import pytest
from msgspec.structs import replace

from analysis.bench.results import MATCH_RESULTS, MATCH_TERMS, OPTIONS, PERFORMANCE, RESULTS, TIMINGS, VARIED
from analysis.export import search
from analysis.export.answers import ANSWER
from analysis.export.columns import BOARDS, GAME, GENE, PIECE, RULES, SEAT, TOTALS
from analysis.study.outcomes import MEASURED
from tests.analysis.support import column_table, save, solo
from tetris.dealers.built_in.cyclic import LENGTH
from tetris.dealers.custom import Demand
from tetris.dealers.registry import DEALERS
from tetris.engine.rules import Rules
from tetris.engine.view import Lock, Move
from tetris.modes.protocol import GOAL_MEASURES, LEVEL_MEASURES, MEASURES
from tetris.modes.setup import Trial
from tetris.parameters import parameters_of, spelled
from tetris.players.model import PlayerModel
from tetris.storage.study import Study
from tetris.storage.study_design import Condition, StudyDesign, williams_orders

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def test_every_column_is_documented_with_its_unit():
    for columns in ((GAME, *SEAT), PIECE, BOARDS, GENE, TOTALS, ANSWER, RULES):
        assert f"\n\n{column_table(columns)}\n\n" in page("exports.md")
    for columns in (search.WHICH_DEAL, [search.GENERATION], search.SURVIVORS, search.WORK, search.CANDIDATE):
        assert f"\n\n{column_table(columns)}\n\n" in page("exports.md")
    for columns in ((*RESULTS, PERFORMANCE, *TIMINGS, VARIED, *OPTIONS), (*MATCH_RESULTS, *MATCH_TERMS)):
        assert column_table([column for column in columns if column not in RULES]) in page("benchmarking.md")
    assert tuple(rule.name for rule in RULES) == Rules.__struct_fields__


def test_the_study_page_has_every_key_and_the_true_orders():
    for key in (*StudyDesign.__struct_fields__, *Condition.__struct_fields__):
        assert re.search(rf"`\[*{key}\]*`", page("studies.md"))
    assert set(MEASURED) == {*MEASURES, *GOAL_MEASURES, *LEVEL_MEASURES}
    assert all(f"| `{name}` |" in page("studies.md") for name in MEASURED)
    for count in (2, 3, 4):
        orders = ", ".join("".join("ABCD"[i] for i in order) for order in williams_orders(count))
        assert f"| {count} | {orders} |" in page("studies.md")


@pytest.mark.parametrize("name", ["benchmarking.md", "dealers.md", "exports.md", "studies.md"])
def test_the_examples_run(cli, saves, name, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for seed, trial in enumerate((Trial("pilot", "control", 1), None)):
        save(saves, f"game{seed}", replace(solo(dealer="cyclic", seed=seed), trial=trial))
    run_examples(cli, page(name), tmp_path)


def test_the_tutorial_leads_to_a_figure_and_an_answer(cli, tmp_path, capsys):
    run_examples(cli, page("tutorial.md").replace("--games 30", "--games 2 --max-pieces 60"), tmp_path)
    assert Path("genes/length.pdf").read_bytes().startswith(b"%PDF")
    assert any("expert:hold=false" in table.read_text("utf-8") for table in Path("genes").glob("*.tex"))
    assert re.fullmatch(r"Extra gain against hold: [-+][\d.]+% \(.*\d%\)\n", capsys.readouterr().out)


def run_examples(cli, text, tmp_path):
    examples = re.findall(r"```(sh|python|toml)\n(.*?)```", text, re.DOTALL)
    assert examples
    for language, code in examples:
        if file := re.match(r"# (\S+\.(py|toml))\n", code):
            Path(file[1]).write_text(code, "utf-8")
            assert language == "python" or Study(Path(file[1])).next_step("P01", tmp_path / "unused", pytest.fail)
        elif language == "python":
            exec(code, {})
        else:
            for line in code.splitlines():
                _, command, *arguments = shlex.split(line)
                cli(command, *arguments, *(("--jobs", 1) if command == "bench" else ()))
                assert "-o" not in arguments or Path(arguments[arguments.index("-o") + 1]).stat().st_size


def test_the_dealers_page_has_the_true_defaults_and_every_field():
    ours, published = (parameters_of(DEALERS[name].factory) for name in ("cyclic", "csa"))
    for name, parameter in ours.items():
        theirs = f" {published[name].default} " if name in published else " "
        default = LENGTH if name == "length" else spelled(parameter.default)
        assert f"| `{name}` | {default} |{theirs}|" in page("dealers.md")
    for field in (*Lock._fields, *Move._fields, *Demand._fields, *PlayerModel.__struct_fields__):
        assert f"`{field}`" in page("dealers.md")
