import sys
from typing import NamedTuple

import pytest

from tetris.cli.main import main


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
