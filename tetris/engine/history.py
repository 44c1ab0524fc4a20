"""The pieces dealt lately, as bit masks: bit i of a kind's item is set if the piece i deals ago was of that kind."""

from typing import Annotated

import numpy as np

from tetris.engine.compiled import inline, kernel
from tetris.engine.machine import Ints
from tetris.engine.pieces import Kind

KINDS = 7
DEALT = KINDS  # The last item counts all the pieces dealt.
_REMEMBERED = (1 << 32) - 1

History = Annotated[Ints, range(KINDS + 1, KINDS + 2)]


def empty_history() -> History:
    return np.zeros(KINDS + 1, np.int64)


@kernel
def remember(history: History, kind: Kind) -> None:
    for other in range(KINDS):
        history[other] = (history[other] << 1 | (other == kind)) & _REMEMBERED
    history[DEALT] += 1


@inline
def kinds_among_last(history: History, count: int) -> int:
    """A mask with bit k set if kind k is among the last `count` pieces."""
    kinds = 0
    for kind in range(KINDS):
        kinds |= (history[kind] & (1 << count) - 1 != 0) << kind
    return kinds
