import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=CHECKOUT, check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_every_module_and_data_file(wheel):
    sources = {
        path.relative_to(CHECKOUT).as_posix()
        for package in ("tetris", "ga", "analysis")
        for path in (CHECKOUT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == sources


@pytest.mark.skipif(sys.platform != "linux", reason="the user's data folder is moved here by an XDG variable")
def test_installed_it_saves_to_the_users_data_folder(wheel, tmp_path):
    site = tmp_path / "site été"
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-index",
        "--no-compile",
        "--target",
        site,
        wheel,
    ]
    subprocess.run(install, check=True, capture_output=True)
    environment = os.environ | {"PYTHONPATH": str(site), "XDG_DATA_HOME": str(tmp_path / "data")}
    del environment["TETRIS_SAVES"]

    def tetris(arguments):
        command = [sys.executable, site / "bin/tetris", *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True, text=True).stdout

    tetris("bench --dealer bag --bot master --games 1 --max-pieces 25 --jobs 1 --save")
    assert len(list((tmp_path / "data/adaptive-tetris").glob("*.jsonl"))) == 1
    assert len(tetris("export").splitlines()) == 1 + 25
    tetris("report last -o game.html")
    assert "<svg" in (tmp_path / "game.html").read_text(encoding="utf-8")
