"""A lobby's rows for evening a match by hand: a head start for one side, and a handicap."""

from functools import partial

from tetris.client.scenes.menu import Item
from tetris.engine.rules import Rules
from tetris.modes.mode import MatchMode
from tetris.sitting.choice import MatchChoice
from tetris.wording import counted

_HELP = {
    "Head start": "One side starts with this many {unit}s. ← gives them to the left board, and → to the right.",
    "Handicap": "One side starts each round on this many rows of garbage. ← for the left board, and → for the right.",
}


class Odds:
    def __init__(self, mode: MatchMode, rules: Rules) -> None:
        self._unit, self._most_handicap = mode.unit, mode.most_handicap(rules)
        self._given = dict.fromkeys(_HELP, 0)  # Below 0 to the left board, and above to the right.

    def items(self, names: tuple[str, str], goal: int) -> list[Item]:
        rows = []
        for label, most in self._limits(goal).items():
            left, right = self._by_board(label, most) or (0, 0)
            amount = f" +{left + right}" if label == "Head start" else f": {counted(left + right, 'row')}"
            value = names[right > 0] + amount if left + right else "None"
            about = _HELP[label].format(unit=self._unit)
            rows += [Item(label, None, value, partial(self._shift, label, most), about)] * bool(most)
        return rows

    def applied(self, match: MatchChoice, goal: int) -> MatchChoice:
        head_starts, handicaps = (self._by_board(*limit) for limit in self._limits(goal).items())
        return match._replace(head_starts=head_starts, handicaps=handicaps)

    def _limits(self, goal: int) -> dict[str, int]:
        return dict(zip(_HELP, (goal - 1, self._most_handicap), strict=True))

    def _within(self, label: str, most: int) -> int:
        return min(max(self._given[label], -most), most)

    def _by_board(self, label: str, most: int) -> tuple[int, ...]:
        given = self._within(label, most)
        return (max(-given, 0), max(given, 0)) if given else ()

    def _shift(self, label: str, most: int, step: int) -> None:
        self._given[label] = self._within(label, most) + step
