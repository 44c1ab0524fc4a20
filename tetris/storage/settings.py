"""The window's settings, kept in a TOML file that people may edit."""

from collections.abc import MutableMapping
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr, replace

from tetris.dealers.registry import DEALERS
from tetris.engine.rules import LIMITS, MAX_HEIGHT, MAX_WIDTH, Fairness
from tetris.errors import FileError, OptionError, one_of
from tetris.game.handling import MAX_SPEED, MIN_SPEED, Handling
from tetris.modes.mode import STANDARD_RULES, MatchMode, Mode
from tetris.modes.setup import MODES
from tetris.parameters import plain_name
from tetris.storage.files import MAX_TEXT_BYTES, read_text, replacing
from tetris.storage.names import is_printable, name_key, tidy_name
from tetris.storage.toml_files import read_toml

SETTINGS_FILE = "settings.toml"
MAX_NAME_LENGTH = 20

PERSONAL_SECTIONS = ("handling", "keys", "pad")
CUSTOM_MODES = tuple(name for name, mode in MODES.items() if not mode.daily)

Names = tuple[str, ...]
Previews = Annotated[int, Meta(ge=0, le=LIMITS["preview"][1])]
WholeSpeed = Annotated[int, Meta(ge=MIN_SPEED, le=MAX_SPEED)]


class PlaySettings(Struct, frozen=True):
    previews: Previews = 1
    ghost: bool = True
    speed: WholeSpeed = 1
    tempo: bool = True
    fairness: Fairness = "normal"
    rules: Literal["roomy", "standard"] = "roomy"

    def rule_changes(self, mode: Mode) -> dict[str, Any]:
        """What these settings make of a mode's own rules."""
        if self.rules == "standard" and (mode.adapts or isinstance(mode, MatchMode)):
            standard = STANDARD_RULES
            return {"width": standard.width, "height": standard.height, "preview": standard.preview, "fairness": "bag"}
        return {"preview": self.previews, "fairness": self.fairness} if mode.adapts else {}


class Custom(Struct, frozen=True):
    """The custom game, as it was last set up."""

    mode: str = "survival"
    width: Annotated[int, Meta(ge=LIMITS["width"][0], le=MAX_WIDTH)] = 10
    height: Annotated[int, Meta(ge=LIMITS["height"][0], le=MAX_HEIGHT)] = 20
    previews: Previews = 3
    hold: bool = True
    fairness: Fairness = "normal"
    dealer: str = "cyclic"  # Built in: a settings file never loads code.
    speed: WholeSpeed = 1

    def __post_init__(self) -> None:
        force_setattr(self, "mode", one_of("custom.mode", self.mode, CUSTOM_MODES))
        force_setattr(self, "dealer", one_of("custom.dealer", self.dealer, DEALERS))


class Look(Struct, frozen=True):
    palette: Literal["standard", "colour_blind"] = "standard"
    reduced_motion: bool = False
    dealer_character: bool = True
    full_screen: bool = False
    frame_rate: Annotated[int, Meta(ge=30, le=240)] = 120
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    music: Annotated[int, Meta(ge=0, le=100)] = 100  # As a share of `volume`, as the next is.
    effects: Annotated[int, Meta(ge=0, le=100)] = 100


class Moves(Struct, frozen=True):
    """The keys that play a board."""

    left: Names = ("left",)
    right: Names = ("right",)
    soft_drop: Names = ("down",)
    hard_drop: Names = ("space",)
    turn_right: Names = ("up", "x")
    turn_left: Names = ("z",)
    half_turn: Names = ("a",)
    hold: Names = ("c", "lshift")


class LeftKeys(Moves, frozen=True):
    """With two people at one keyboard."""

    left: Names = ("a",)
    right: Names = ("d",)
    soft_drop: Names = ("s",)
    turn_right: Names = ("w",)
    turn_left: Names = ("q",)
    half_turn: Names = ("e",)
    hold: Names = ("lshift",)


class RightKeys(Moves, frozen=True):
    hard_drop: Names = ("enter",)
    turn_right: Names = ("up",)
    turn_left: Names = ("period",)
    half_turn: Names = ("comma",)
    hold: Names = ("rshift",)


class Keys(Moves, frozen=True):
    pause: Names = ("p",)
    restart: Names = ("r",)
    insight: Names = ("tab",)


class Pad(Keys, frozen=True):
    left: Names = ("dpleft", "stick_left")
    right: Names = ("dpright", "stick_right")
    soft_drop: Names = ("dpdown", "stick_down")
    hard_drop: Names = ("dpup",)
    turn_right: Names = ("b",)
    turn_left: Names = ("a",)
    half_turn: Names = ("y",)
    hold: Names = ("leftshoulder", "rightshoulder")
    pause: Names = ("start",)
    restart: Names = ()
    insight: Names = ("back",)


class Personal(Struct, frozen=True):
    """One player's own tables, each of which replaces the shared one."""

    name: str
    handling: Handling | None = None
    keys: Keys | None = None
    pad: Pad | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "name", check_name(self.name, "name"))


class Settings(Struct, frozen=True):
    player: str = "Player"
    second_player: str = "Player 2"
    keys_by_place: bool = False  # Whether changed keys are named by their place, as the usual ones always are.
    handling: Handling = Handling()
    play: PlaySettings = PlaySettings()
    custom: Custom = Custom()
    look: Look = Look()
    keys: Keys = Keys()
    pad: Pad = Pad()
    left_keys: LeftKeys = LeftKeys()
    right_keys: RightKeys = RightKeys()
    players: tuple[Personal, ...] = ()

    def __post_init__(self) -> None:
        for key in ("player", "second_player"):
            force_setattr(self, key, check_name(getattr(self, key), key))
        for (name, _), (again, written) in pairwise(sorted((name_key(own.name), own.name) for own in self.players)):
            if name == again:
                raise OptionError(f"players has {written!r} twice: remove one")

    def of(self, player: str) -> "Settings":
        """With this player's own handling, keys and buttons in place of the shared ones."""
        entries = [own for own in self.players if name_key(own.name) == name_key(player)]
        tables = {section: getattr(own, section) for own in entries for section in PERSONAL_SECTIONS}
        return replace(self, **{section: table for section, table in tables.items() if table})

    @property
    def pair(self) -> tuple[str, str]:
        """Who plays when two do. One name on both boards would muddle that player's model."""
        names = (self.second_player, "Player 2", "Player 1")
        return self.player, next(name for name in names if name_key(name) != name_key(self.player))


def check_name(name: str, key: str = "player") -> str:
    if not (0 < len(tidy_name(name)) <= MAX_NAME_LENGTH and is_printable(name)):
        raise OptionError(f"{key} must be a name of 1 to {MAX_NAME_LENGTH} printable characters, not {name[:40]!r}")
    return tidy_name(name)


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    return read_toml(path, Settings) if path.exists() else Settings()


def changed(settings: Settings, changes: dict[str, Any]) -> Settings:
    """`changes` are under dotted names, such as "look.volume". Under "players" are such changes by player."""
    table = msgspec.json.decode(msgspec.json.encode(settings))
    _apply(table, changes)
    return msgspec.convert(table, Settings)


def made_personal(settings: Settings, changes: dict[str, Any], player: str) -> dict[str, Any]:
    """The same changes, with those to handling, keys and buttons made for this player alone."""
    touched = {name.partition(".")[0] for name in changes}
    tables = {section: getattr(settings.of(player), section) for section in PERSONAL_SECTIONS if section in touched}
    own = {f"{section}.{key}": value for section, table in tables.items() for key, value in asdict(table).items()}
    shared = {name: value for name, value in changes.items() if name not in own}
    return shared | {"players": {player: {name: changes.get(name, own[name]) for name in own}}} if own else shared


def save_changes(folder: Path, changes: dict[str, Any]) -> None:
    """Alter only these values, keeping the owner's comments and spelling. A file with a mistake is left alone."""
    import tomlkit  # Only a change of settings needs it, and the first frame should not wait for it.

    path = folder / SETTINGS_FILE
    if path.exists():
        read_settings(folder)
        text = read_text(path)
    else:
        text = "# Settings for Adaptive Tetris. Times are in milliseconds. Edit this while the game is closed.\n"
        defaults = msgspec.to_builtins(Settings())
        del defaults["players"]
        text += tomlkit.dumps(defaults)
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    _apply(document, changes)
    with replacing(path) as draft:
        draft.write_text(tomlkit.dumps(document), encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n")
        if draft.stat().st_size > MAX_TEXT_BYTES:
            raise FileError(f"{path} is full, so this change is not saved: remove the entries of players who have left")


def _apply(root: MutableMapping[str, Any], changes: dict[str, Any]) -> None:
    for dotted, value in changes.items():
        if dotted == "players":
            for player, own in value.items():
                _apply(_entry_of(root, player), own)
            continue
        section, _, key = dotted.rpartition(".")
        table = root
        if section:
            section = _as_written(root, section)
            if root.get(section) is None:
                root[section] = {}
            table = root[section]
        table[_as_written(table, key)] = value


def _entry_of(root: MutableMapping[str, Any], player: str) -> Any:
    key = _as_written(root, "players")
    for entry in root.get(key, ()):
        if name_key(entry[_as_written(entry, "name")]) == name_key(player):
            return entry
    if root.get(key):
        root[key].append({"name": player})
    else:
        root[key] = [{"name": player}]
    return root[key][-1]


def _as_written(table: MutableMapping[str, Any], name: str) -> str:
    return next((written for written in table if plain_name(written) == name), name)
