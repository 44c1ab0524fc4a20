import gc
import os
import subprocess
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tetris.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The tests already fill the cores, so these libraries' threads would only spin while they wait for each other.
os.environ.update(OPENBLAS_NUM_THREADS="1", LP_NUM_THREADS="0")
# With so many libraries loaded, searching for garbage as often as Python does takes several seconds.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Every test, and every process that it starts, has a saves folder of its own."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("TETRIS_SAVES", str(folder))
    return folder


@pytest.fixture
def tetris(tmp_path):
    """Runs the real command in a scratch folder, and checks its exit status."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, "-m", "tetris", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=240, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


class Printed(NamedTuple):
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, which saves loading the kernels each time."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["tetris", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = Printed(*capsys.readouterr())
        assert (stopped.value.code or 0) == status, printed.err
        return printed

    return run
