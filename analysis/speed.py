"""Times each feature through each interface. Run `python -m analysis.speed` on a quiet machine, with the dev extra."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

import click
import gymnasium
import numpy as np

from analysis.environment import ID
from tetris.game.game import Game
from tetris.game.warm_up import warm_up
from tetris.players.bots import Bot
from tetris.players.specs import BOTS, PEOPLE
from tetris.sitting.review.review import review_game
from tetris.storage.journal import read_journal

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
_LONG = "--dealer bag --bot dellacherie --games 1 --max-pieces 3000000"
_BENCHES = {
    "dellacherie, 12x23": _LONG,
    "dellacherie, 6x8": "--dealer bag --bot dellacherie --width 6 --height 8 --games 10000",
    "dellacherie, 10x20": f"{_LONG} --width 10 --height 20",
    "dellacherie, 16x30": f"{_LONG} --width 16 --height 30",
    "dellacherie, 30x40": f"{_LONG} --width 30 --height 40",
    "a bot file with more features": "--dealer bag --bot tuned.toml --games 1 --max-pieces 3000000",
    "beginner": "--dealer bag --bot beginner --games 20000",
    "intermediate": "--dealer bag --bot intermediate --games 6000",
    "expert, who holds": "--dealer bag --bot expert --games 600",
    "master, who holds": "--dealer bag --bot master --games 400",
    "cyclic, the ladder": "--dealer cyclic --bot ladder --games 4",
    "cyclic, 30x40": "--dealer cyclic --bot expert --games 2 --width 30 --height 40",
    "cyclic, flawless": "--dealer cyclic --bot flawless --games 6",
    "cyclic, five previews and bags": "--dealer cyclic --bot expert --games 2 --preview 5 --fairness bag",
    "greedy, the ladder": "--dealer greedy --bot ladder --games 8",
    "csa, the ladder": "--dealer csa --bot ladder --games 6",
    "bastet, the ladder": "--dealer bastet --bot ladder --games 10",
    "a plug-in dealer": "--dealer plugins.py:Uniform --bot master --games 10",
    "a plug-in bot": "--dealer bag --bot plugins.py:Lowest --games 300",
}
_SWEPT = "--dealer cyclic --bot novice --games 2"
_TARGETS = ("4", "6", "8")


class Timing(NamedTuple):
    value: float
    unit: str = "pieces/s"
    decimals: int = 0


class Workspace:
    """A folder to run commands in. Each set of saved games is made when a row first needs it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (folder / "plugins.py").write_text(_PLUGINS)
        (folder / "tuned.toml").write_text(_TUNED_BOT)

    def tetris(self, arguments: str) -> str:
        command = [sys.executable, "-m", "tetris", *arguments.split()]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def bench(self, options: str, figure: str = "pieces_per_second") -> float:
        return float(json.loads(self.tetris(f"bench --saves . --jobs 1 --json {options}"))[figure])

    @cached_property
    def one_game(self) -> str:
        self.tetris("bench --saves one --save --dealer cyclic --bot expert --games 1 --max-pieces 400")
        return "one"

    @property
    def journal(self) -> Path:
        (path,) = (self.folder / self.one_game).glob("*.jsonl")
        return path

    @cached_property
    def many_games(self) -> str:
        journal = self.journal
        (self.folder / "many").mkdir()
        for number in range(5000):
            shutil.copy(journal, self.folder / "many" / f"{number:04}.jsonl")
        return "many"

    @cached_property
    def million_pieces(self) -> str:
        self.tetris("bench --saves million --save --dealer bag --bot dellacherie --games 200")
        return "million"

    @cached_property
    def twenty_games(self) -> str:
        self.tetris("bench --saves twenty --save --dealer bag --bot person-9 --games 20")
        return "twenty"

    @cached_property
    def study(self) -> str:
        self.tetris("study new study.toml")
        self.tetris("study dry-run study.toml --saves study")
        return "study/dry-runs"

    @cached_property
    def people_rates(self) -> dict[str, float]:
        return {person: self.bench(f"--dealer bag --bot {person} --games 500 --max-pieces 500") for person in PEOPLE}


_COMMANDS = {  # The braces name folders of a `Workspace`.
    "--help": "--help",
    "games, 1 journal": "games --saves {0.one_game}",
    "games, 5,000 journals": "games --saves {0.many_games}",
    "export, 1 game": "export --saves {0.one_game}",
    "export, a million pieces": "export --saves {0.million_pieces} -o pieces.csv",
    "export, 20 games with boards": "export --saves {0.twenty_games} --boards -o boards.csv",
    "report, 1 game": "report last --saves {0.one_game} -o game.html",
    "report, a study of 12": "report --study cyclic-vs-bag-dry-run --saves {0.study} -o study.html",
    "twin, from 20 games": "twin --player person-9 --saves {0.twenty_games} -o twin.toml",
}


def _seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def _typical(measure: Callable[[], float]) -> float:
    return median(measure() for _ in range(REPEATS))


def _duration(work: Callable[[], object]) -> Timing:
    return Timing(_typical(partial(_seconds, work)), "s", 2)


def _bench_rate(space: Workspace, options: str) -> Timing:
    return Timing(_typical(partial(space.bench, options)))


def _command_time(space: Workspace, arguments: str) -> Timing:
    return _duration(partial(space.tetris, arguments.format(space)))


def _slowest_person(space: Workspace) -> Timing:
    rate, person = min((rate, person) for person, rate in space.people_rates.items())
    return Timing(rate, f"pieces/s, {person}")


def _sweep_cost(space: Workspace) -> Timing:
    def ratio() -> float:
        plainly = sum(space.bench(f"{_SWEPT} --target {target}", "seconds") for target in _TARGETS)
        return space.bench(f"{_SWEPT} --vary target={','.join(_TARGETS)}", "seconds") / plainly

    return Timing(_typical(ratio), "times as long", 2)


def _play_on(game: Game, bot: str, pieces: int) -> Game:
    player = Bot(BOTS[bot])
    while not game.over and game.pieces < pieces:
        game.play(player.choose(game.view))
    return game


def _slowest_deal() -> Timing:
    """A deal's time includes learning from the lock before it."""

    def mean_seconds(bot: str) -> float:
        seconds: list[float] = []
        for seed in range(REPEATS):
            game = Game("cyclic", seed)
            game.deal_seconds = seconds
            _play_on(game, bot, 1000)
        return sum(seconds) / len(seconds)

    seconds, bot = max((mean_seconds(bot), bot) for bot in BOTS)
    return Timing(1000 * seconds, f"ms, against {bot}", 3)


def _game_rate(dealer: str, pieces: int, **rules: Any) -> Timing:
    """Random moves end a game in about 25 pieces, so starting games counts too."""

    def play() -> None:
        chance, game = Random(0), Game(dealer, 0, **rules)
        for seed in range(pieces):
            game = Game(dealer, seed, **rules) if game.over else game
            game.play(chance.choice(game.moves()))

    return Timing(pieces / _duration(play).value)


def _copy_rate(dealer: str, copies: int = 2000) -> Timing:
    game = _play_on(Game(dealer, 0), "expert", 50)
    return Timing(copies / _duration(lambda: [game.copy().pieces for _ in range(copies)]).value, "copies/s")


def _environment_rate(dealer: str, steps: int) -> Timing:
    environment, chance, seconds = gymnasium.make(ID, dealer=dealer), Random(0), 0.0
    _, info = environment.reset(seed=0)
    for _ in range(steps):
        action, started = chance.choice(np.flatnonzero(info["action_mask"]).tolist()), perf_counter()
        _, _, over, stopped, info = environment.step(action)
        seconds += perf_counter() - started
        if over or stopped:
            _, info = environment.reset()
    return Timing(steps / seconds)


def _review_time(space: Workspace) -> Timing:
    journal = read_journal(space.journal)
    return _duration(partial(review_game, journal.header.setup.rules, journal.records))


def _cold_compile(space: Workspace) -> Timing:
    command = [sys.executable, "-c", "from tetris.game.warm_up import warm_up; warm_up()"]
    environment = os.environ | {"TETRIS_CACHE": str(space.folder / "cache")}
    return Timing(_seconds(partial(subprocess.run, command, env=environment, check=True)), "s", 2)


def _peer_rate(command: str) -> Timing:
    def rate() -> float:
        return float(subprocess.check_output(shlex.split(command), text=True).splitlines()[-1].split()[0])

    return Timing(_typical(rate))


def _rows(space: Workspace) -> dict[str, Callable[[], Timing]]:
    return {
        **{f"bench: {what}": partial(_bench_rate, space, options) for what, options in _BENCHES.items()},
        "bench: people, the median": lambda: Timing(median(space.people_rates.values())),
        "bench: people, the slowest": partial(_slowest_person, space),
        "bench: a sweep, against its plain runs": partial(_sweep_cost, space),
        "a cyclic deal, the slowest bot's mean": _slowest_deal,
        "Game: moves() and play(), bag": partial(_game_rate, "bag", 30_000),
        "Game: the same on 30x40": partial(_game_rate, "bag", 30_000, width=30, height=40),
        "Game: moves() and play(), cyclic": partial(_game_rate, "cyclic", 3000),
        "Game: copy(), bag": partial(_copy_rate, "bag"),
        "Game: copy(), cyclic": partial(_copy_rate, "cyclic"),
        "Gymnasium: step, bag": partial(_environment_rate, "bag", 30_000),
        "Gymnasium: step, cyclic": partial(_environment_rate, "cyclic", 3000),
        "review, 400 pieces": partial(_review_time, space),
        **{f"tetris {what}": partial(_command_time, space, arguments) for what, arguments in _COMMANDS.items()},
        "compile, from an empty cache": partial(_cold_compile, space),
    }


@click.command()
@click.option(
    "--peer",
    "peers",
    multiple=True,
    metavar="NAME=COMMAND",
    help="Time another program in the same run. Its last line starts with its pieces a second.",
)
@click.option("--only", multiple=True, metavar="TEXT", help="Time only the rows whose names contain this. Repeatable.")
@click.option("--window/--no-window", default=True, help="Time the window too, which needs a display.")
def speed(peers: tuple[str, ...], only: tuple[str, ...], window: bool) -> None:
    """Time each feature through each interface. Most figures are the median of three runs."""

    def is_wanted(name: str) -> bool:
        return not only or any(text.lower() in name.lower() for text in only)

    with TemporaryDirectory() as folder:
        rows = {name: measure for name, measure in _rows(Workspace(Path(folder))).items() if is_wanted(name)}
        window = window and is_wanted("window")
        if not rows and not window:
            raise click.BadParameter("no row's name contains that: try cyclic, export or window", param_hint="--only")
        for name, _, command in (peer.partition("=") for peer in peers):
            _show(f"peer: {name}", _peer_rate(command))
        warm_up()
        for name, measure in rows.items():
            _show(name, measure())
    if window:
        subprocess.run([sys.executable, "-m", "tetris.client.timing"], check=True)


def _show(what: str, timing: Timing) -> None:
    click.echo(f"{what:<42}{timing.value:>14,.{timing.decimals}f} {timing.unit}")


if __name__ == "__main__":
    speed()
