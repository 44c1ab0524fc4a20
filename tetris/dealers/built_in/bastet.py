"""`bastet`."""

from tetris.dealers.built_in import Entry


def bastet() -> object:
    from tetris.dealers.bastet import BastetDealer

    return BastetDealer()


_FEEL = "Cruel. The piece that you need never comes, and games are short."
ENTRIES = [Entry("bastet", "always the worst piece", bastet, leaning=1.0, cost=100, feel=_FEEL)]
