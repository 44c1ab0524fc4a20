"""The README's example runs, and the manual points only at what exists."""

import re
import shlex
from pathlib import Path

import pytest

from tetris.cli.main import tetris as commands

CHECKOUT = Path(__file__).parents[1]
README = (CHECKOUT / "README.md").read_text("utf-8")


def test_the_readmes_example_plays_a_whole_game(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    exec(example, names := {})
    assert names["game"].over
    assert capsys.readouterr().out.startswith(f"{names['game'].pieces} ")


def test_the_readme_shows_every_command_with_options_that_it_takes():
    shown = [shlex.split(line) for line in re.findall(r"`tetris (.+?)`", README)]
    assert {name for name, *_ in shown} == set(commands.list_commands(None))
    for name, *arguments in shown:
        commands.get_command(None, name).make_context(name, arguments)


@pytest.mark.parametrize("page", [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.is_file()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_faults_tried_name_real_tests():
    named = re.findall(r"`([\w/]*test_\w+\.py)`: ([^|;]+)", (CHECKOUT / "docs/results.md").read_text("utf-8"))
    assert named
    for file, tests in named:
        for test in re.findall(r"`(\w+)`", tests):
            assert f"def test_{test}" in (CHECKOUT / "tests" / file).read_text("utf-8")
