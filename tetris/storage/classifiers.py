"""A trained challenge classifier as a TOML file."""

from pathlib import Path

import msgspec

from tetris.modes.classifier import SHIPPED, Classifier
from tetris.storage.toml_files import read_toml

FILE_NAME = "classifier.toml"


def load_classifier(saves: Path) -> Classifier:
    """The one in the saves folder, or else the one that ships."""
    path = saves / FILE_NAME
    return read_toml(path, Classifier) if path.exists() else SHIPPED


def classifier_text(classifier: Classifier) -> str:
    import tomlkit  # Slow to load, and only training writes.

    return tomlkit.dumps(msgspec.to_builtins(classifier))
