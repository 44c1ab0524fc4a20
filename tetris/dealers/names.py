"""The built-in dealers' descriptions, by name."""

from tetris.dealers import registry
from tetris.dealers.built_in.plain import PLAIN_DEALERS

__all__ = ["DEALERS", "PLAIN_DEALERS"]
DEALERS = {name: entry.description for name, entry in registry.DEALERS.items()}
