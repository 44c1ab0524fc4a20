"""When two spellings are one name."""

from unicodedata import normalize


def tidy_name(name: str) -> str:
    """Without stray spaces, and with each accent joined to its letter."""
    return normalize("NFC", " ".join(name.split()))


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or how their accents are encoded."""
    return tidy_name(normalize("NFD", name).casefold())
