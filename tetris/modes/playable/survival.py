from itertools import accumulate
from typing import TYPE_CHECKING

from tetris.modes.mode import Bench, GoalCard, Mode, Ranking, Tally
from tetris.wording import counted

if TYPE_CHECKING:
    from tetris.game.records import Locked
    from tetris.modes.setup import Setup
    from tetris.modes.solo import Solo

OVERTIME_FROM_PAR = 1.5
OVERTIME_WARNING = 15  # Pieces.
FIRST_GAP, LAST_GAP = 10, 2  # Pieces between garbage rows; each gap is one less.
_EARLY_ROWS = tuple(accumulate(range(FIRST_GAP, LAST_GAP, -1), initial=0))


def overtime_start(setup: "Setup") -> int | None:
    """The piece after which garbage starts to rise, because a flawless player outlasts any fair dealer.

    A study has none: it would follow the target, and so tell conditions apart.
    """
    par = setup.timed and not setup.trial and setup.rules.par
    return round(OVERTIME_FROM_PAR * par) if par else None


class Survival(Mode):
    description = (
        "Last as long as you can. The dealer helps when you struggle and hinders when you cruise, "
        "so the tension rises slowly. Well after par, garbage starts to rise."
    )
    emblem = (
        "..................ZZZ",
        ".............LLLLLZ.Z",
        "........OOOOOL.LLLZZZ",
        "....SSSSOO.OOLLL.L.ZZ",
        "IIIIS.SSOOO.OL.LLLZZ.",
    )
    menu_place, record_unit, in_studies = 20, "piece", True
    presets = {"normal": {"target": 4.0}, "long": {"target": 2.5}, "short": {"target": 7.0}}
    bench = Bench(("bag", "csa", "cyclic"), until_top_out=True, compiled=True)

    def locked(self, session: "Solo", lock: "Locked") -> None:
        if start := overtime_start(session.setup):
            late = lock.n - start - _EARLY_ROWS[-1]
            if lock.n - start in _EARLY_ROWS or (late > 0 and late % LAST_GAP == 0):
                session.publish(overtime=1)
                session.game.add_garbage(1)

    def merit(self, tally: Tally) -> tuple[int, ...]:
        """A dealer that steers decides how long a game lasts, so there the performance counts first."""
        return round(10 * (tally.performance or 0)), tally.pieces

    def achievement(self, tally: Tally) -> str:
        return f"Performance {tally.performance:.1f}" if tally.performance else super().achievement(tally)

    def rankings(self) -> dict[str, Ranking]:
        """The longest games keep their places too, since those of version 0.1.0 have no performance."""
        return super().rankings() | {"Longest": Ranking(super().merit, super().achievement)}

    def briefing(self, setup: "Setup") -> dict[str, str]:
        return {"Par": counted(setup.rules.par or 0, "piece")}

    def expected_pieces(self, setup: "Setup") -> int | None:
        return setup.rules.par

    def progress(self, tally: Tally) -> GoalCard:
        pieces, par, overtime = tally.pieces, tally.setup.rules.par, overtime_start(tally.setup)
        if not par:
            return super().progress(tally)
        if overtime and pieces >= overtime:
            return GoalCard("Overtime", f"+{pieces - par}", "Garbage is rising", 1, "danger")
        if overtime and pieces >= overtime - OVERTIME_WARNING:
            return GoalCard("Overtime in", str(overtime - pieces), "Garbage will rise", 1, "danger")
        return GoalCard(
            "Pieces", f"{pieces:,}", f"Par is {par:,}", pieces / par, "usual" if pieces < par else "reached"
        )

    def milestone(self, setup: "Setup", lock: "Locked") -> str:
        if not (overtime := overtime_start(setup)):
            return ""
        news = {setup.rules.par: "Par reached", overtime - OVERTIME_WARNING: "Overtime soon", overtime: "Overtime"}
        return news.get(lock.n, "")

    def result(self, tally: Tally) -> str:
        if not (par := tally.setup.rules.par):
            return super().result(tally)
        if tally.performance:
            return self.achievement(tally)
        margin = tally.pieces - par
        return f"{abs(margin):,} {'past' if margin > 0 else 'short of'} par ({par:,})" if margin else "Exactly par"
