"""From the names that a user types to dealers and bots: built-in ones, files of data, and the user's own code."""

import hashlib
import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from tetris.dealers.interface import Dealer
from tetris.dealers.names import DEALERS
from tetris.dealers.plain import SequenceDealer
from tetris.engine.pieces import KIND, LETTERS
from tetris.errors import FileError, OptionError, PluginError, one_of
from tetris.modes.session import Plugins
from tetris.modes.setup import Seat, Setup
from tetris.players.bots import Player
from tetris.players.specs import BOTS, BotSpec, bot_spec
from tetris.storage.files import read_text
from tetris.storage.toml_files import read_toml

SEQUENCE = "sequence:"
MAX_SEQUENCE_BYTES = 1_000_000


def load_dealer(name: str) -> tuple[str, Callable[[], Dealer] | None]:
    """The name to record, and for anything but a built-in dealer, what makes one."""
    if name.lower().startswith(SEQUENCE):
        return name, partial(SequenceDealer, read_sequence(Path(name[len(SEQUENCE) :]).expanduser()))
    if ":" in name or name.endswith(".py"):
        return name, _load_class(name, "deal")
    return one_of("dealer", name, DEALERS), None


def load_bot(name: str) -> tuple[Seat, Callable[[], Player] | None]:
    """The bot's seat, and for a plug-in, what makes one."""
    if name.lower().endswith(".toml"):
        return Seat(name, bot=True, spec=read_toml(Path(name).expanduser(), BotSpec)), None
    if ":" in name or name.endswith(".py"):
        return Seat(name, bot=True), _load_class(name, "choose")
    return Seat(name.lower() if name.lower() in BOTS else name, bot=True, spec=bot_spec(name)), None


def plugins_for_resume(setup: Setup, dealer: str | None, *bots: str | None) -> Plugins:
    """Load only what the user named just now, and only if the game was played with it."""
    needed = [("--dealer", [dealer], setup.dealer)] if setup.dealer not in DEALERS else []
    plugged = {board: seat.player for board, seat in enumerate(setup.seats) if seat.bot and not seat.spec}
    needed_bots = [("--rival" if board else "--bot", list(bots), name) for board, name in plugged.items()]
    for option, given, recorded in needed + needed_bots:
        if recorded not in given:
            raise OptionError(f"this game used {recorded!r}: if you trust that, resume with {option} naming it")
    makers = {board: _load_class(name, "choose") for board, name in plugged.items()}
    return Plugins(load_dealer(dealer)[1] if needed and dealer else None, makers)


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

    def __call__(self) -> Any:
        return getattr(self.module(), self.attribute)()

    def module(self) -> ModuleType:
        return _import_module(self.source) if self.code is None else _import_code(Path(self.source), self.code)

    def fingerprint(self) -> str:
        """It changes when the code does, or the code of a neighbour that it imported."""
        file = Path(self.module().__file__ or ".").resolve()
        folder = file.parents[self.source.count(".") - 1] if self.code is None and "." in self.source else file.parent
        loaded = {Path(name) for m in list(sys.modules.values()) if isinstance(name := getattr(m, "__file__", 0), str)}
        beside = {p for p in loaded if p.is_relative_to(folder) and "site-packages" not in p.relative_to(folder).parts}
        sources = (path.read_bytes() for path in sorted(beside | {file}) if path.suffix == ".py" and path.is_file())
        return hashlib.sha256(b"\0".join([self.attribute.encode(), *sources])).hexdigest()[:16]


def _load_class(name: str, method: str) -> PluginClass:
    source, _, attribute = name.rpartition(":")
    if not source or not attribute.isidentifier():
        raise PluginError(f"{name!r} names no class: write file.py:Name or package.module:Name")
    try:
        if source.endswith(".py"):
            path = Path(source).expanduser().resolve()
            plugin = PluginClass(str(path), attribute, path.read_bytes())
        else:
            plugin = PluginClass(source, attribute)
        found = getattr(plugin.module(), attribute, None)
    except (Exception, SystemExit) as error:  # The user's code may raise anything.
        raise PluginError(
            f"cannot load {source} ({type(error).__name__}: {error}): check the path and the code"
        ) from error
    if not isinstance(found, type) or not callable(getattr(found, method, None)):
        raise PluginError(f"{source} has no class {attribute} with a {method}(view) method: check the name")
    return plugin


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
