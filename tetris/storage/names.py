"""When two spellings are one name."""

from functools import lru_cache
from unicodedata import category, normalize

_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling of Persian names and of emoji.


def is_printable(name: str) -> bool:
    """Any kind of space counts, such as the non-breaking one that comes with pasted text."""
    return all(mark.isprintable() or category(mark) == "Zs" or mark in _JOINERS for mark in name)


def tidy_name(name: str) -> str:
    """Without stray spaces, and with each accent joined to its letter."""
    return normalize("NFC", " ".join(name.split()))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or how their accents are encoded."""
    return tidy_name(normalize("NFD", name).casefold())
