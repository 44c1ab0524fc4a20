"""Times each feature through each interface. Run `python -m analysis.speed` on a quiet machine, with the dev extra."""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import click
import gymnasium
import numpy as np

from analysis.environment import ID
from tetris.game.game import Game
from tetris.game.warm_up import warm_up
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

REPEATS = 3

_PLUGINS = """
class Uniform:
    def deal(self, view):
        return view.random.choice("IOTSZJL")

class Lowest:
    def choose(self, view):
        return min(view.moves(), key=lambda move: move.row)
"""
_TUNED_BOT = "[weights]\nlanding_height = -1.3\ncovering_cells = -0.2\nrows_with_holes = -2.4\nholes = -1.7\n"
_LONG = "--dealer bag --bot dellacherie --games 4 --max-pieces 5000000"
_BENCHES = {
    "dellacherie, 12x23": _LONG,
    "dellacherie, 6x8": "--dealer bag --bot dellacherie --width 6 --height 8 --games 10000",
    "dellacherie, 10x20": f"{_LONG} --width 10 --height 20 --games 1",
    "dellacherie, 16x30": f"{_LONG} --width 16 --height 30 --games 1",
    "dellacherie, 30x40": f"{_LONG} --width 30 --height 40 --games 1",
    "a bot file with more features": "--dealer bag --bot tuned.toml --games 1 --max-pieces 5000000",
    "beginner": "--dealer bag --bot beginner --games 20000",
    "intermediate": "--dealer bag --bot intermediate --games 6000",
    "expert, who holds": "--dealer bag --bot expert --games 600",
    "master, who holds": "--dealer bag --bot master --games 400",
    "cyclic, the ladder": "--dealer cyclic --bot ladder --games 4",
    "cyclic, 30x40": "--dealer cyclic --bot expert --games 2 --width 30 --height 40",
    "cyclic, flawless": "--dealer cyclic --bot flawless --games 6",
    "greedy, the ladder": "--dealer greedy --bot ladder --games 8",
    "csa, the ladder": "--dealer csa --bot ladder --games 6",
    "bastet, the ladder": "--dealer bastet --bot ladder --games 10",
    "a plug-in dealer": "--dealer plugins.py:Uniform --bot master --games 10",
    "a plug-in bot": "--dealer bag --bot plugins.py:Lowest --games 300",
}


def _tetris(folder: Path, arguments: str) -> str:
    command = [sys.executable, "-m", "tetris", *arguments.split()]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def _seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def _typical(measure: Callable[[], float]) -> float:
    return median(measure() for _ in range(REPEATS))


def _bench_rate(folder: Path, options: str) -> float:
    return _typical(
        lambda: json.loads(_tetris(folder, f"bench --saves . --jobs 1 --json {options}"))["pieces_per_second"]
    )


def _time_command(folder: Path, what: str, arguments: str) -> None:
    _show(f"tetris {what}", _typical(lambda: _seconds(lambda: _tetris(folder, arguments))), "s")


def _game_rate(dealer: str, pieces: int, **rules: Any) -> float:
    """Random moves end a game in about 25 pieces, so starting games counts too."""

    def play() -> None:
        chance, game = Random(0), Game(dealer, 0, **rules)
        for seed in range(pieces):
            game = Game(dealer, seed, **rules) if game.over else game
            game.play(chance.choice(game.moves()))

    return _typical(lambda: pieces / _seconds(play))


def _copy_rate(dealer: str, copies: int = 2000) -> float:
    game, bot = Game(dealer, 0), Bot(BOTS["expert"])
    while game.pieces < 50:
        game.play(bot.choose(game.view))
    return _typical(lambda: copies / _seconds(lambda: [game.copy().pieces for _ in range(copies)]))


def _environment_rate(dealer: str, steps: int) -> float:
    environment, chance, seconds = gymnasium.make(ID, dealer=dealer), Random(0), 0.0
    _, info = environment.reset(seed=0)
    for _ in range(steps):
        action, started = chance.choice(np.flatnonzero(info["action_mask"]).tolist()), perf_counter()
        _, _, over, stopped, info = environment.step(action)
        seconds += perf_counter() - started
        if over or stopped:
            _, info = environment.reset()
    return steps / seconds


def _time_everything(folder: Path) -> None:
    (folder / "plugins.py").write_text(_PLUGINS)
    (folder / "tuned.toml").write_text(_TUNED_BOT)
    for what, options in _BENCHES.items():
        _show(f"bench: {what}", _bench_rate(folder, options))

    warm_up()
    _show("Game: moves() and play(), bag", _game_rate("bag", 30_000))
    _show("Game: the same on 30x40", _game_rate("bag", 30_000, width=30, height=40))
    _show("Game: moves() and play(), cyclic", _game_rate("cyclic", 3000))
    for dealer, steps in (("bag", 30_000), ("cyclic", 3000)):
        _show(f"Gymnasium: step, {dealer}", _environment_rate(dealer, steps))
        _show(f"Game: copy(), {dealer}", _copy_rate(dealer), "copies/s")

    _tetris(folder, "bench --saves one --save --dealer cyclic --bot expert --games 1")
    (journal,) = (folder / "one").glob("*.jsonl")
    (folder / "many").mkdir()
    for number in range(5000):
        shutil.copy(journal, folder / "many" / f"{number:04}.jsonl")
    _tetris(folder, "bench --saves long --save --dealer bag --bot dellacherie --games 200")
    _time_command(folder, "--help", "--help")
    _time_command(folder, "games, 1 journal", "games --saves one")
    _time_command(folder, "games, 5,000 journals", "games --saves many")
    _time_command(folder, "export, 1 game", "export --saves one")
    _time_command(folder, "export, a million pieces", "export --saves long -o pieces.csv")
    _time_command(folder, "report, 1 game", "report last --saves one -o game.html")


@click.command()
@click.option(
    "--peer",
    "peers",
    multiple=True,
    metavar="NAME=COMMAND",
    help="Time another program in the same run. Its last line starts with its pieces a second.",
)
@click.option("--window/--no-window", default=True, help="Time the window too, which needs a display.")
def speed(peers: tuple[str, ...], window: bool) -> None:
    """Time each feature through each interface. Most figures are the median of three runs."""
    for name, _, command in (peer.partition("=") for peer in peers):
        outputs = (subprocess.check_output(shlex.split(command), text=True) for _ in range(REPEATS))
        _show(f"peer: {name}", median(float(out.splitlines()[-1].split()[0]) for out in outputs))
    with TemporaryDirectory() as folder:
        _time_everything(Path(folder))
    if window:
        subprocess.run([sys.executable, "-m", "tetris.client.timing"], check=True)


def _show(what: str, value: float, unit: str = "pieces/s") -> None:
    click.echo(f"{what:<42}{value:>14,.{2 if unit == 's' else 0}f} {unit}")


if __name__ == "__main__":
    speed()
