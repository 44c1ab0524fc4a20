"""The benchmark: bots play dealers on shared seeds. `from analysis.bench import bench, summarise` is the way in."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.bench.run import bench
    from analysis.bench.summary import summarise

__all__ = ["bench", "summarise"]
_HOMES = {"bench": "run", "summarise": "summary"}


def __getattr__(name: str) -> Any:
    # Loaded on first use, because a worker needs neither polars nor scipy.
    if name in _HOMES:
        return getattr(import_module(f"analysis.bench.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'analysis.bench' has no attribute {name!r}")
