"""Dealers that never look at the board."""

from functools import partial

from tetris.dealers.built_in import Entry

_DESCRIPTIONS = {
    "bag": "all seven pieces, shuffled, then again",
    "uniform": "independent draws",
    "nes": "draws again once after a repeat",
    "tgm": "avoids the last four pieces",
}
PLAIN_DEALERS = tuple(_DESCRIPTIONS)  # Kernels know one by its place here.


def plain(number: int) -> object:
    from tetris.dealers.plain import PlainDealer

    return PlainDealer(number)


ENTRIES = [
    Entry(name, description, partial(plain, number), plain=True, cost=0)
    for number, (name, description) in enumerate(_DESCRIPTIONS.items())
]
