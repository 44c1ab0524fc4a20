"""Points and attacks."""

from typing import NamedTuple

from tetris.game.records import Spin

# Indexed by the lines cleared.
_POINTS = {"": (0, 100, 300, 500, 800), "mini": (100, 200, 400, 1600), "full": (400, 800, 1200, 1600)}
_PERFECT_POINTS = (0, 800, 1200, 1800, 2000)
_CHAINED_PERFECT_POINTS = (*_PERFECT_POINTS[:4], 3200)
_ATTACK = {"": (0, 0, 1, 2, 4), "mini": (0, 0, 1, 6), "full": (0, 2, 4, 6)}
_COMBO_ATTACK = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
_PERFECT_ATTACK = 10


class Award(NamedTuple):
    points: int  # Before the speed multiplies them.
    attack: int
    combo: int
    back_to_back: bool


_WITHOUT_LINES = {spin: Award(points[0], 0, 0, False) for spin, points in _POINTS.items()}


class Scorer:
    """Remembers the combo and the back-to-back chain from lock to lock."""

    def __init__(self, perfect_chain: bool = False) -> None:
        self._perfect_chain = perfect_chain
        self._combo = 0
        self._chained = False

    def award(self, lines: int, spin: Spin, perfect: bool) -> Award:
        if not lines:
            self._combo = 0
            return _WITHOUT_LINES[spin]
        self._combo += 1
        points = _POINTS[spin][lines]
        difficult = lines == 4 or bool(spin)
        back_to_back, self._chained = difficult and self._chained, difficult
        bonuses = _CHAINED_PERFECT_POINTS if back_to_back and self._perfect_chain else _PERFECT_POINTS
        points += points // 2 * back_to_back + 50 * (self._combo - 1) + bonuses[lines] * perfect
        attack = _ATTACK[spin][lines] + back_to_back + _COMBO_ATTACK[min(self._combo, len(_COMBO_ATTACK)) - 1]
        return Award(points, _PERFECT_ATTACK if perfect else attack, self._combo, back_to_back)
