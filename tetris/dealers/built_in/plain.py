"""Dealers that never look at the board."""

from functools import partial

from tetris.dealers.built_in import Entry

_DESCRIPTIONS = {
    "bag": "all seven pieces, shuffled, then again",
    "uniform": "independent draws",
    "nes": "draws again once after a repeat",
    "tgm": "avoids the last four pieces",
}
_FEELS = {
    "bag": "Even and predictable, as in most modern games. You never wait long for a piece.",
    "uniform": "Pure luck. Expect long waits, and runs of one piece.",
    "nes": "Old school. Repeats are rare, but the long piece can stay away for ages.",
    "tgm": "Arcade style. Varied, with few repeats and few long waits.",
}
PLAIN_DEALERS = tuple(_DESCRIPTIONS)  # Kernels know one by its place here.


def plain(number: int) -> object:
    from tetris.dealers.plain import PlainDealer

    return PlainDealer(number)


ENTRIES = [
    Entry(name, description, partial(plain, number), plain=True, cost=0, feel=_FEELS[name])
    for number, (name, description) in enumerate(_DESCRIPTIONS.items())
]
