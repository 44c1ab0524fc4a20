from typing import TYPE_CHECKING

from tetris.modes.figures import CLEARS
from tetris.modes.mode import STANDARD_RULES, TimeTrial

if TYPE_CHECKING:
    from tetris.game.records import Locked
    from tetris.modes.solo import Solo

DEPTH = 0.4  # The share of the well that garbage fills, until the last row has risen.


class Dig(TimeTrial):
    unit, usual_goal = "row", 20
    description = (
        f"Dig through {usual_goal} rows of garbage as fast as you can. New rows rise whenever a piece clears nothing."
    )
    emblem = (
        "..........I..........",
        "..........I..........",
        "##########I##########",
        "######.##############",
        "##############.######",
    )
    menu_place, rules, dealer, adapts = 60, STANDARD_RULES, "bag", False
    shown_live = ("Time", "Pieces", "Pieces/s")
    shown_finally = ("Pieces", "Pieces/s", "Keys/piece", "Faults", *CLEARS)

    def begin(self, session: "Solo") -> None:
        self._raise_rows(session, dug=0, risen=0)

    def locked(self, session: "Solo", lock: "Locked") -> None:
        dug, risen = (int(session.adjustments[0][name]) for name in ("rows", "risen"))
        # Garbage lies lowest and has one gap a row, so any cell put in such a row clears it.
        session.publish(rows=(dug := dug + len({row for _, row in lock.cells if row < risen - dug})))
        if not lock.lines:
            self._raise_rows(session, dug, risen)

    def _raise_rows(self, session: "Solo", dug: int, risen: int) -> None:
        """The seed alone decides the gaps, and no two neighbouring rows share one."""
        from tetris.engine.chance import GARBAGE_STREAM, draw, draw_below

        rules, seed = session.setup.rules, draw(session.setup.seed, GARBAGE_STREAM)
        wanted, hole = min(dug + round(DEPTH * rules.height), self.usual_goal), 0
        for row in range(wanted):
            hole = (hole + 1 + draw_below(seed, row, rules.width - bool(row))) % rules.width
            if row >= risen:
                session.game.add_garbage(1, hole=hole)
        session.publish(rows=dug, risen=wanted)
