"""Checking what a plug-in gives, so that nothing reaches a journal that could not be read back."""

from typing import Any, TypeVar

import msgspec

from tetris.dealers.insight import PlayedGene, Population
from tetris.engine.pieces import KIND, LETTERS
from tetris.errors import PluginError

T = TypeVar("T")
MAX_REPORT_BYTES, MAX_COUNT = 100_000, 10**9


def checked_piece(dealer: object, piece: object) -> str:
    if not isinstance(piece, str) or piece not in KIND:
        raise PluginError(f"{type(dealer).__name__}.deal returned {piece!r}: return one letter of {LETTERS}")
    return LETTERS[KIND[piece]]


def checked_pressure(dealer: object, pressure: Any) -> float:
    try:
        if -1 <= pressure <= 1:
            return float(pressure)
    except (TypeError, ValueError):
        pass
    raise PluginError(f"{type(dealer).__name__}.pressure is {pressure!r}: make it a number from -1 to 1")


def checked_report(dealer: object, report: object, kind: type[T]) -> T | None:
    """The report as a journal would give it back."""
    if report is None:
        return None
    try:
        text = msgspec.json.encode(report, enc_hook=lambda value: value.tolist())  # numpy's numbers and arrays.
        found = msgspec.json.decode(text, type=kind)
        genes = found.genes if isinstance(found, Population) else (found.gene,) if isinstance(found, PlayedGene) else ()
        if not isinstance(report, kind):
            raise ValueError(f"it is a {type(report).__name__}")
        if len(text) > MAX_REPORT_BYTES:
            raise ValueError(f"it takes over {MAX_REPORT_BYTES:,} bytes")
        if not all(gene and not gene.strip(LETTERS) for gene in genes):
            raise ValueError(f"a gene must be letters of {LETTERS}")
        if any(isinstance(value, int) and abs(value) > MAX_COUNT for value in msgspec.to_builtins(found).values()):
            raise ValueError(f"a count is beyond {MAX_COUNT:,}")
    except (ValueError, AttributeError, msgspec.MsgspecError) as error:
        raise PluginError(f"{type(dealer).__name__} reported a bad {kind.__name__} ({error}): mend it") from None
    return found
