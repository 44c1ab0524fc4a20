"""The window's settings, kept in a TOML file that people may edit."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from tetris.engine.rules import LIMITS, Fairness
from tetris.errors import OptionError
from tetris.game.handling import MAX_SPEED, MIN_SPEED, Handling
from tetris.modes.mode import STANDARD_RULES, MatchMode, Mode
from tetris.parameters import plain_name
from tetris.storage.files import read_text, replacing
from tetris.storage.names import is_printable, name_key, tidy_name
from tetris.storage.toml_files import read_toml

SETTINGS_FILE = "settings.toml"
MAX_NAME_LENGTH = 20

Names = tuple[str, ...]


class PlaySettings(Struct, frozen=True):
    previews: Annotated[int, Meta(ge=0, le=LIMITS["preview"][1])] = 1
    ghost: bool = True
    speed: Annotated[int, Meta(ge=MIN_SPEED, le=MAX_SPEED)] = 1
    tempo: bool = True
    fairness: Fairness = "normal"
    rules: Literal["roomy", "standard"] = "roomy"

    def rule_changes(self, mode: Mode) -> dict[str, Any]:
        """What these settings make of a mode's own rules."""
        if self.rules == "standard" and (mode.adapts or isinstance(mode, MatchMode)):
            standard = STANDARD_RULES
            return {"width": standard.width, "height": standard.height, "preview": standard.preview, "fairness": "bag"}
        return {"preview": self.previews, "fairness": self.fairness} if mode.adapts else {}


class Look(Struct, frozen=True):
    palette: Literal["standard", "colour_blind"] = "standard"
    reduced_motion: bool = False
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


class Settings(Struct, frozen=True):
    player: str = "Player"
    second_player: str = "Player 2"
    keys_by_place: bool = False  # Whether changed keys are named by their place, as the usual ones always are.
    handling: Handling = Handling()
    play: PlaySettings = PlaySettings()
    look: Look = Look()
    keys: Keys = Keys()
    pad: Pad = Pad()
    left_keys: LeftKeys = LeftKeys()
    right_keys: RightKeys = RightKeys()

    def __post_init__(self) -> None:
        for key in ("player", "second_player"):
            force_setattr(self, key, check_name(getattr(self, key), key))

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
    """`changes` are under dotted names, such as "look.volume"."""
    table = msgspec.to_builtins(settings)
    _apply(table, changes)
    return msgspec.convert(table, Settings)


def save_changes(folder: Path, changes: dict[str, Any]) -> None:
    """Alter only these values, keeping the owner's comments and spelling. A file with a mistake is left alone."""
    import tomlkit  # Only a change of settings needs it, and the first frame should not wait for it.

    path = folder / SETTINGS_FILE
    if path.exists():
        read_settings(folder)
        text = read_text(path)
    else:
        text = "# Settings for Adaptive Tetris. Times are in milliseconds. Edit this while the game is closed.\n"
        text += tomlkit.dumps(msgspec.to_builtins(Settings()))
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    _apply(document, changes)
    with replacing(path) as draft:
        draft.write_text(tomlkit.dumps(document), encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n")


def _apply(root: MutableMapping[str, Any], changes: dict[str, Any]) -> None:
    for dotted, value in changes.items():
        section, _, key = dotted.rpartition(".")
        table = root
        if section:
            section = _as_written(root, section)
            if section not in root:
                root[section] = {}
            table = root[section]
        table[_as_written(table, key)] = value


def _as_written(table: MutableMapping[str, Any], name: str) -> str:
    return next((written for written in table if plain_name(written) == name), name)
