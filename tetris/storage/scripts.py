"""Race scripts: the shipped ones by name, and anyone's own by path."""

from pathlib import Path

from tetris.errors import OptionError
from tetris.modes.script import Script

SCRIPTS = ("fitted", "relaxed", "normal", "tough")
DEFAULT_SCRIPT = "fitted"
SHIPPED_FOLDER = Path(__file__).with_name("race_scripts")


def load_script(name: str | Path = DEFAULT_SCRIPT) -> Script:
    from tetris.storage.toml_files import read_toml  # `tetris --help` needs only the names above.

    if isinstance(name, str) and name.lower() in SCRIPTS:
        return read_toml(SHIPPED_FOLDER / f"{name.lower()}.toml", Script)
    if isinstance(name, str) and name.isalnum():
        raise OptionError(f"unknown race script {name!r}: choose from {', '.join(SCRIPTS)}, or name a .toml file")
    return read_toml(Path(name), Script)
