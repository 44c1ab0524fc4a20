"""Random numbers without state: a draw is a function of a seed and a count.

So games cannot disturb each other, and a resumed game draws what an unbroken one would.
"""

import numpy as np

from tetris.engine.compiled import inline, kernel

DEALER_STREAM, BOT_STREAM, GARBAGE_STREAM = range(3)


@kernel
def draw(seed: int, count: int) -> int:
    """63 random bits: output number `count` of the SplitMix64 generator."""
    bits = np.uint64(seed) + np.uint64(count + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def draw_below(seed: int, count: int, limit: int) -> int:
    return (draw(seed, count) >> 31) * limit >> 32


@inline
def draw_share(seed: int, count: int) -> float:
    return (draw(seed, count) >> 10) / 2.0**53
