"""Studies with people: the file that describes one, the order of its conditions, and where each player has got to.

Nothing is stored but journals, so a study survives any interruption.
"""

import ast
import hashlib
import json
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import chdir
from itertools import cycle
from operator import ne
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from tetris.engine.rules import LIMITS, MAX_TARGET, Fairness
from tetris.errors import FileError, OptionError, TetrisError, one_of
from tetris.game.handling import Speed
from tetris.game.records import Dealt
from tetris.modes.records import Record
from tetris.modes.session import Plugins, Session
from tetris.modes.setup import MODES, Seat, Setup, Trial, mode_rules, new_setup
from tetris.parameters import plain_name
from tetris.storage.journal import JournalSummary, stream_records
from tetris.storage.listing import journal_paths, summaries
from tetris.storage.names import name_key, tidy_name
from tetris.storage.plugins import SEQUENCE, PluginClass, load_dealer, read_sequence
from tetris.storage.recorder import Recorder, resume
from tetris.storage.toml_files import read_toml

PRACTICE = "practice"
MAX_CONDITIONS, MAX_NAME = 12, 64

Seconds = Annotated[float, Meta(ge=1, le=14_400)]
Target = Annotated[float, Meta(ge=0, le=MAX_TARGET)]


class Condition(Struct, frozen=True):
    """Conditions may differ only in what a player cannot see."""

    name: str
    dealer: str
    target: Target | None = None
    fairness: Fairness | None = None


class Practice(Struct, frozen=True):
    dealer: str = "bag"
    seconds: Seconds | None = None  # As for the other games, unless given.


class StudyDesign(Struct, frozen=True):
    """A study's file."""

    name: str
    seconds: Seconds  # Each game's time cap.
    conditions: list[Condition]
    practice: Practice | None = None
    repeats: Annotated[int, Meta(ge=1, le=20)] = 1
    mode: str = "survival"
    speed: Speed = 1.0
    seed: Annotated[int, Meta(ge=0)] = 0
    width: Annotated[int, Meta(ge=LIMITS["width"][0], le=LIMITS["width"][1])] | None = None
    height: Annotated[int, Meta(ge=LIMITS["height"][0], le=LIMITS["height"][1])] | None = None
    preview: Annotated[int, Meta(ge=LIMITS["preview"][0], le=LIMITS["preview"][1])] | None = None
    hold: bool | None = None

    def __post_init__(self) -> None:
        usable = (name for name, mode in MODES.items() if mode.in_studies)
        force_setattr(self, "mode", one_of("mode for a study", plain_name(self.mode), usable))
        if not 1 <= len(self.conditions) <= MAX_CONDITIONS:
            raise OptionError(f"a study takes from 1 to {MAX_CONDITIONS} conditions, not {len(self.conditions)}")
        _check_name("the study's name", self.name)
        taken = {PRACTICE}
        for condition in self.conditions:
            _check_name("a condition's name", condition.name)
            if name_key(condition.name) in taken:
                raise OptionError(f"the name {condition.name!r} is taken: give each condition its own")
            taken.add(name_key(condition.name))


class StudyStep(NamedTuple):
    """What a player has to do next."""

    need: Literal["play", "resume", "answer"]  # Start `setup`, go on with `journal`, or answer its closing question.
    setup: Setup  # Its trial's order is 0 for practice, and otherwise runs from 1 to `games`.
    plugins: Plugins
    games: int
    journal: Path | None


def _check_name(what: str, name: str) -> None:
    controls = any(unicodedata.category(mark) in ("Cc", "Cs") for mark in name)
    if controls or not name.strip() or len(name) > MAX_NAME:
        raise OptionError(f"{what} must be 1 to {MAX_NAME} printable characters, not {name[:MAX_NAME]!r}")


def williams_orders(conditions: int) -> list[list[int]]:
    """Orders in which each condition comes in each place, and straight after each other one, equally often."""
    first = [(place + 1) // 2 if place % 2 else -place // 2 % conditions for place in range(conditions)]
    orders = [[(condition + shift) % conditions for condition in first] for shift in range(conditions)]
    return orders + [order[::-1] for order in orders] if conditions % 2 and conditions > 1 else orders


class Study:
    def __init__(self, path: Path) -> None:
        """Reads the file and loads its dealers, so that a mistake shows before anyone sits down to play."""
        self.path, self._digest = path.resolve(), ""
        self.design = design = read_toml(path, StudyDesign)
        self._conditions = {condition.name: condition for condition in design.conditions}
        if design.practice:
            self._conditions[PRACTICE] = Condition(PRACTICE, design.practice.dealer)
        try:
            with chdir(self.path.parent):  # Paths in the file start from its own folder.
                self._dealers = {name: load_dealer(condition.dealer) for name, condition in self._conditions.items()}
                self._contents = {name: _content(*dealer) for name, dealer in self._dealers.items()}
        except TetrisError as error:
            raise FileError(f"{path}: {error}") from error
        games = [
            (name, _terms(self._setup("", name, int(name != PRACTICE))), content)
            for name, content in self._contents.items()
        ]
        self._digest = hashlib.sha256(json.dumps([design.repeats, games]).encode()).hexdigest()[:16]

    def schedules(self) -> list[list[str]]:
        """For each group of players, their conditions in order. A repeat takes the next group's order."""
        names, orders = (
            [condition.name for condition in self.design.conditions],
            williams_orders(len(self.design.conditions)),
        )
        return [
            [names[i] for repeat in range(self.design.repeats) for i in orders[(group + repeat) % len(orders)]]
            for group in range(len(orders))
        ]

    def next_step(self, player: str, saves: Path, on_damage: Callable[[FileError], object]) -> StudyStep | None:
        """None once the player has finished. Call it again after each game and each answer."""
        _check_name("a player's ID", player)
        player = tidy_name(player)
        played = self._played(saves, on_damage)
        own = played.get(name_key(player), {})
        player = next((summary.header.setup.seats[0].player for summary in own.values()), player)
        schedule = self._schedule(player, played)
        for order, condition in enumerate([PRACTICE, *schedule]):
            if order or self.design.practice:
                plugins, summary = Plugins(self._dealers[condition][1]), own.get(order)
                if not summary:
                    return StudyStep("play", self._setup(player, condition, order), plugins, len(schedule), None)
                if not summary.answers:
                    need: Literal["resume", "answer"] = "answer" if summary.end else "resume"
                    return StudyStep(need, summary.header.setup, plugins, len(schedule), summary.path)
        return None

    def resume(self, step: StudyStep) -> tuple[Session, Recorder, list[Record]]:
        """As `recorder.resume`, with the dealer that the study's file names."""
        assert step.journal and step.setup.trial
        journal = step.journal.resolve()
        with chdir(self.path.parent):
            return resume(journal, self._dealers[step.setup.trial.condition][0])

    def _setup(self, player: str, condition: str, order: int) -> Setup:
        design, chosen = self.design, self._conditions[condition]
        shared = {name: getattr(design, name) for name in ("width", "height", "preview", "hold")}
        seconds = (design.practice and not order and design.practice.seconds) or design.seconds
        digest = hashlib.sha256(f"{design.name}\n{design.seed}\n{player.casefold()}\n{order}".encode()).digest()
        return new_setup(
            design.mode,
            (Seat(player),),
            self._dealers[condition][0],
            int.from_bytes(digest[:4]),
            mode_rules(design.mode, **shared, target=chosen.target, fairness=chosen.fairness),
            speed=float(design.speed),
            time_limit=round(1000 * seconds),
            trial=Trial(design.name, condition, order, self._digest),
        )

    def _played(self, saves: Path, on_damage: Callable[[FileError], object]) -> dict[str, dict[int, JournalSummary]]:
        """This study's journals by player, in the order in which they joined, and then by order."""
        played: dict[str, dict[int, JournalSummary]] = {}
        for summary in summaries(journal_paths(saves), on_damage):
            setup = summary.header.setup
            if setup.trial and name_key(setup.trial.study) == name_key(self.design.name):
                if not self._would_give(summary, setup.trial):
                    raise self._changed(summary)
                played.setdefault(name_key(setup.seats[0].player), {})[setup.trial.order] = summary
        for player in played:
            self._schedule(player, played)
        return played

    def _would_give(self, summary: JournalSummary, trial: Trial) -> bool:
        """Whether the study as it is now would have set this game. Without a digest, the game itself has to tell."""
        if trial.design or trial.condition not in self._conditions:
            return trial.design == self._digest
        setup = summary.header.setup
        if setup.dealer.lower().startswith(SEQUENCE):
            dealt = (record.piece for record in stream_records(summary.path) if isinstance(record, Dealt))
            if any(map(ne, dealt, cycle(self._contents[trial.condition]))):
                return False
        return _terms(setup) == _terms(self._setup(setup.seats[0].player, trial.condition, trial.order))

    def _schedule(self, player: str, played: dict[str, dict[int, JournalSummary]]) -> list[str]:
        """An ID's number gives its group, on any machine; without one, players take the groups as they come."""
        schedules, own = self.schedules(), played.get(key := name_key(player), {})
        number = re.search(r"[0-9]+$", key)
        group = int(number[0]) - 1 if number else [*played, key].index(key)
        done = {order: trial.condition for order, game in own.items() if order and (trial := game.header.setup.trial)}
        # Without a number, what was played outranks the group, which shifts if an earlier player's journals go.
        for shift in range(1 if number else len(schedules)):
            schedule = schedules[(group + shift) % len(schedules)]
            if done.items() <= dict(enumerate(schedule, 1)).items():
                return schedule
        raise self._changed(own[max(own)])

    def _changed(self, summary: JournalSummary) -> FileError:
        return FileError(
            f"{self.path.name}, or a file that it names, has changed since game {summary.game} was played: "
            "undo the change, or give the study a new name"
        )


def _terms(setup: Setup) -> tuple[object, ...]:
    """Journals keep a digest of these, so the list is spelled out: a new rule must not change it."""
    rules = setup.rules
    shape = rules.width, rules.height, rules.preview, rules.hold, rules.target, rules.fairness
    return setup.mode, *shape, setup.dealer, setup.speed, setup.time_limit, setup.seed


def _content(dealer: str, make: object) -> str:
    """A sequence's letters, or a plug-in's code with that of the neighbours it imports. Line ends do not count."""
    if dealer.lower().startswith(SEQUENCE):
        return read_sequence(Path(dealer[len(SEQUENCE) :]).expanduser())
    if not isinstance(make, PluginClass):
        return ""
    files = [Path(make.module().__file__ or "")]
    for file in files:
        files += sorted(set(_neighbours(file)).difference(files))
    return repr([file.read_bytes().strip().removeprefix(BOM_UTF8).splitlines() for file in files])


def _neighbours(file: Path) -> Iterator[Path]:
    """The source files beside `file`, or in the current folder, that it imports. The game's own are left out."""
    for node in ast.walk(ast.parse(file.read_bytes() if file.suffix == ".py" else "")):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or ""
            for name in (module, *(f"{module}.{alias.name}".lstrip(".") for alias in node.names)):
                if name and name.partition(".")[0] not in ("tetris", "ga", "analysis"):
                    stems = (folder / name.replace(".", "/") for folder in (file.parent, Path.cwd()))
                    paths = (path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py"))
                    yield from filter(Path.is_file, paths)
