"""Adaptive Tetris. `from tetris import Game` is the way in for programs."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"
__all__ = ["Game"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that commands which play nothing import neither numpy nor numba.
    if name == "Game":
        return import_module("tetris.game.game").Game
    raise AttributeError(f"module 'tetris' has no attribute {name!r}")
