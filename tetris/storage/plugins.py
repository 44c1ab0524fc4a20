"""From the names that a user types to dealers and bots: built-in ones, files of data, and the user's own code."""

import copyreg
import dataclasses
import hashlib
import importlib
import sys
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from tetris.dealers.built_in import Entry
from tetris.dealers.interface import Dealer
from tetris.dealers.plain import SequenceDealer
from tetris.dealers.registry import DEALERS, PLUGIN, entry_of, find_dealer
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.weights import FEATURES, Weights
from tetris.errors import FileError, OptionError, PluginError
from tetris.modes.session import Plugins
from tetris.modes.setup import Seat, Setup
from tetris.parameters import label_of, name_in, parameters_of, values_in
from tetris.players.bots import Player
from tetris.players.specs import BOTS, BotSpec, bot_spec
from tetris.storage.files import read_text
from tetris.storage.toml_files import read_toml

SEQUENCE = "sequence:"
MAX_SEQUENCE_BYTES = 1_000_000


def load_dealer(label: str) -> tuple[str, Callable[[], Dealer] | None]:
    """The label to record, and for anything but a built-in dealer, what makes one."""
    if label.lower().startswith(SEQUENCE):
        return label, partial(SequenceDealer, read_sequence(Path(label[len(SEQUENCE) :]).expanduser()))
    if _names_code(label, DEALERS):
        return _load_class(label, "deal")
    return find_dealer(label)[0], None


def describe_dealer(label: str) -> Entry:
    label, make = load_dealer(label)
    if isinstance(make, PluginClass):
        return Entry(name_in(label), (make.found().__doc__ or "").strip().partition("\n")[0], make.found())
    return Entry(label, "deals the letters in that file", object) if make else entry_of(label)


def load_bot(label: str) -> tuple[Seat, Callable[[], Player] | None]:
    """The bot's seat, and for a plug-in, what makes one."""
    name = name_in(label)
    if name.lower().endswith(".toml"):
        spec = read_toml(Path(name).expanduser(), BotSpec)
    elif _names_code(label, BOTS):
        label, make = _load_class(label, "choose")
        return Seat(label, bot=True), make
    else:
        name = name.partition(":")[0]
        name, spec = name.lower() if name.lower() in BOTS else name, bot_spec(name)
    values = values_in(name, label, parameters_of(BotSpec) | parameters_of(Weights))
    weights = replace(spec.weights, **{key: value for key, value in values.items() if key in FEATURES})
    spec = replace(spec, weights=weights, **{key: value for key, value in values.items() if key not in FEATURES})
    return Seat(label_of(name, values), bot=True, spec=spec), None


def plugins_for_resume(setup: Setup, dealer: str | None, *bots: str | None) -> Plugins:
    """Load only what the user named just now, and only if the game was played with it."""

    def named(recorded: str, option: str, given: Iterable[str | None], load: Callable[[str], tuple[str, Any]]) -> Any:
        for label, make in (load(text) for text in given if text and name_in(text) == name_in(recorded)):
            if label == recorded:
                return make
        raise OptionError(f"this game used {recorded!r}: if you trust that, resume with {option} naming it")

    make_dealer = named(setup.dealer, "--dealer", [dealer], load_dealer) if entry_of(setup.dealer) is PLUGIN else None
    makers = {
        board: named(seat.player, "--rival" if board else "--bot", bots, partial(_load_class, method="choose"))
        for board, seat in enumerate(setup.seats)
        if seat.bot and not seat.spec
    }
    return Plugins(make_dealer, makers)


def _names_code(label: str, built_in: Container[str]) -> bool:
    """`greedy:Mine` is a class in a module of the user's if there is such a module, and otherwise a slip."""
    source, colon, attribute = name_in(label).partition(":")
    if colon and source.lower() in built_in:
        return attribute.isidentifier() and bool(PathFinder.find_spec(source, [*sys.path, str(Path.cwd())]))
    return bool(colon) or source.endswith(".py")


def read_sequence(path: Path) -> str:
    """Letters in any case. Spaces, commas, semicolons, quotes and `#` comments are ignored."""
    letters = []
    for number, line in enumerate(read_text(path, MAX_SEQUENCE_BYTES).splitlines(), 1):
        for mark in "".join(line.partition("#")[0].split()):
            if mark.upper() in KIND:
                letters.append(mark.upper())
            elif mark not in ",;\"'":
                raise FileError(f"{path}, line {number}: {mark!r} is not a piece: use the letters {LETTERS}")
    if not letters:
        raise FileError(f"{path} has no pieces: write some of the letters {LETTERS}")
    return "".join(letters)


@dataclass(frozen=True)
class PluginClass:
    """Calling it makes an instance. It carries a file's code along, so that every worker plays the same version."""

    source: str  # A module's name, or a file's absolute path.
    attribute: str
    code: bytes | None = field(default=None, repr=False)
    values: tuple[tuple[str, Any], ...] = ()  # Of its parameters.

    def __call__(self) -> Any:
        return self.found()(**dict(self.values))

    def found(self) -> Any:
        found = getattr(self.module(), self.attribute, None)
        if self.code is not None:  # Another process could not import the class, so a pickle carries the code too.
            copyreg.pickle(found, self._reduce)  # type: ignore[arg-type]
        return found

    def _reduce(self, instance: Any) -> tuple[Any, ...]:
        make, arguments, *state = instance.__reduce_ex__(4)
        return (self._blank, (), *state) if arguments == (type(instance),) else (make, arguments, *state)

    def _blank(self) -> Any:
        return (found := self.found()).__new__(found)

    def module(self) -> ModuleType:
        return _import_module(self.source) if self.code is None else _import_code(Path(self.source), self.code)

    def fingerprint(self) -> str:
        """It changes when the code does, or the code of a neighbour that it imported."""
        file = Path(self.module().__file__ or ".").resolve()
        folder = file.parents[self.source.count(".") - 1] if self.code is None and "." in self.source else file.parent
        loaded = {Path(name) for m in list(sys.modules.values()) if isinstance(name := getattr(m, "__file__", 0), str)}
        beside = {p for p in loaded if p.is_relative_to(folder) and "site-packages" not in p.relative_to(folder).parts}
        sources = (path.read_bytes() for path in sorted(beside | {file}) if path.suffix == ".py" and path.is_file())
        return hashlib.sha256(b"\0".join([f"{self.attribute}{self.values}".encode(), *sources])).hexdigest()[:16]


def _load_class(label: str, method: str) -> tuple[str, PluginClass]:
    name = name_in(label)
    source, _, attribute = name.rpartition(":")
    if not source or not attribute.isidentifier():
        raise PluginError(f"{name!r} names no class: write file.py:Name or package.module:Name")
    try:
        if source.endswith(".py"):
            path = Path(source).expanduser().resolve()
            plugin = PluginClass(str(path), attribute, path.read_bytes())
        else:
            plugin = PluginClass(source, attribute)
        found = plugin.found()
    except (Exception, SystemExit) as error:  # The user's code may raise anything.
        raise PluginError(
            f"cannot load {source} ({type(error).__name__}: {error}): check the path and the code"
        ) from error
    if not isinstance(found, type) or not callable(getattr(found, method, None)):
        raise PluginError(f"{source} has no class {attribute} with a {method}(view) method: check the name")
    values = values_in(name, label, parameters_of(found)) if name != label else {}
    return label_of(name, values), dataclasses.replace(plugin, values=tuple(sorted(values.items())))


def _import_module(name: str) -> ModuleType:
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)  # As for `python -m`, a package in the current folder needs no install.
    return importlib.import_module(name)


def _import_code(path: Path, code: bytes) -> ModuleType:
    name = "tetris_plugin_" + hashlib.sha256(bytes(path) + code).hexdigest()[:12]
    if name not in sys.modules:
        module = ModuleType(name)
        module.__file__ = str(path)
        if (beside := str(path.parent)) not in sys.path:
            sys.path.append(beside)  # As for a script, it may import its neighbours.
        sys.modules[name] = module
        try:
            exec(compile(code, path, "exec"), module.__dict__)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
