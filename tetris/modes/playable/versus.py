from typing import TYPE_CHECKING

from tetris.modes.mode import MatchMode, Tally
from tetris.wording import counted, duration

if TYPE_CHECKING:
    from tetris.modes.session import Session


class Versus(MatchMode):
    description = "Clear lines to send garbage, and outlast a friend or a bot. The game can help whoever is behind."
    emblem = (
        "II.................ZZ",
        "IIII.....O.O.....ZZZZ",
        "IIIIIII...O...ZZZZZZZ",
        "###.###..O.O..#.#####",
        "###.###.......#.#####",
    )
    menu_place, unit, usual_goal, goals, duel = 210, "round", 3, (1, 2, 3, 4, 5, 7), True
    balancings = {
        "full": "garbage, gravity and the pieces all adapt",
        "physics": "garbage and gravity adapt; both get the same pieces",
        "none": "nothing adapts; both get the same pieces",
    }
    dealt_balancings, scored_unit = ("full",), "win"

    def session(self) -> type["Session"]:
        from tetris.modes.versus import VersusSession

        return VersusSession

    def verdict(self, winner: str | None, scores: list[int], tally: Tally) -> tuple[str, str]:
        if not winner:
            return "A draw", f"The rounds ran out at {scores[0]} each: in the rest, both topped out."
        margin = f"{counted(scores[0], 'round')} to {scores[1]}"
        return f"{winner} wins", f"The last one standing, by {margin}, in {duration(tally.time)}."
