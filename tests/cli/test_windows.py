"""Pipes, folders and open files, refused as Windows refuses them."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.storage.test_journals import record_game

DENIED = PermissionError(errno.EACCES, "Permission denied")


def test_a_closed_pipe_is_no_error_to_report():
    program = """
import errno, sys, tetris.cli.main as cli
def write(**options):
    sys.platform = "win32"
    raise OSError(errno.EINVAL, "Invalid argument")
cli.tetris.main = write
cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_saves_folder_that_denies_writing_is_tried_once(cli, saves, monkeypatch):
    tries, usual_open = [], os.open

    def deny(path, *arguments):
        if not Path(path).is_relative_to(saves):
            return usual_open(path, *arguments)
        tries.append(path)
        raise DENIED

    monkeypatch.setattr(os, "open", deny)
    assert "choose another folder with --saves" in cli("play", status=1).err and len(tries) == 1


@pytest.mark.parametrize("refused", ["open", "replace"])
def test_a_table_that_is_open_in_a_spreadsheet_is_kept_with_advice_to_close_it(cli, saves, monkeypatch, refused):
    record_game(saves, "bag")
    cli("export", "-o", "log.csv")
    before, usual = Path("log.csv").read_bytes(), getattr(Path, refused)

    def deny(*arguments, **options):
        if any(str(argument).endswith("log.csv") for argument in arguments):
            raise DENIED
        return usual(*arguments, **options)

    with monkeypatch.context() as in_use:
        in_use.setattr(Path, refused, deny)
        assert "close it if another program has it open" in cli("export", "-o", "log.csv", status=1).err
    assert Path("log.csv").read_bytes() == before and not list(Path().glob("*.partial"))
