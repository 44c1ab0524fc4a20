"""`bastet`."""

from tetris.dealers.built_in import Entry


def bastet() -> object:
    from tetris.dealers.bastet import BastetDealer

    return BastetDealer()


ENTRIES = [Entry("bastet", "always the worst piece", bastet, leaning=1.0, cost=100)]
