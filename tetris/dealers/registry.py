"""The built-in dealers, by name. Importing this compiles nothing."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from tetris.dealers import built_in
from tetris.dealers.built_in import Entry
from tetris.errors import OptionError, one_of
from tetris.parameters import label_of, name_in, parameters_of, values_in

PLUGIN = Entry("plug-in", "not a built-in one", object)


def discover() -> dict[str, Entry]:
    """Those that steer come first, and then those that think hardest."""
    modules = [import_module(found.name) for found in iter_modules(built_in.__path__, f"{built_in.__name__}.")]
    entries = [entry for module in modules for entry in module.ENTRIES]
    return {entry.name: entry for entry in sorted(entries, key=lambda entry: (not entry.steers, -entry.cost))}


DEALERS = discover()


def entry_of(label: str) -> Entry:
    """What is known of the dealer that a setup names, without running it."""
    return DEALERS.get(name_in(label), PLUGIN)


@lru_cache
def find_dealer(label: str) -> tuple[str, Callable[[], Any]]:
    """A built-in dealer's label in its one spelling, and what makes that dealer."""
    if ".py:" in label:
        raise OptionError(f"{label!r} is not a built-in dealer: import your class, and give an instance of it")
    entry = DEALERS[one_of("dealer", label.partition(":")[0], DEALERS)]
    values = values_in(entry.name, label, parameters_of(entry.factory))
    return label_of(entry.name, values), partial(entry.factory, **values)


def as_recorded(label: str) -> str:
    """A built-in dealer's label in its one spelling. Any other stays as it is, so no code is loaded."""
    return label if entry_of(label.lower()) is PLUGIN else find_dealer(label)[0]
