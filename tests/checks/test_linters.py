"""The linters run as tests, so that one command checks everything, on every core."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.mark.parametrize("command", ["mypy", "ruff check", "ruff format --check", "lint-imports"])
def test_it_finds_nothing(command):
    name, *arguments = command.split()
    program = shutil.which(name, path=sysconfig.get_path("scripts"))
    assert program, f"{name} comes with the dev extra"
    done = subprocess.run([program, *arguments], cwd=Path(__file__).parents[2], capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
