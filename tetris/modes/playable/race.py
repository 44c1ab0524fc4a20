from typing import TYPE_CHECKING

from tetris.modes.mode import MatchMode, Tally
from tetris.wording import counted, duration

if TYPE_CHECKING:
    from tetris.modes.session import Session


class Race(MatchMode):
    description = (
        "Be the first to the line, against bots, a friend or both. Topping out costs your stack and three seconds."
    )
    emblem = (
        "IIIIIIIIIIIIIIIIII..#",
        "....................O",
        "LLLLLLLLLLLLLLLL....#",
        "....................O",
        "TTTTTTTTTTTTTTTTT...#",
    )
    menu_place, unit, usual_goal, goals = 200, "line", 40, (10, 20, 30, 40, 60, 100)
    balancings = {
        "pieces": "every piece is chosen to keep the race close and the challenge right",
        "circuit": "easy, medium and hard segments, by the published rule",
        "rubber-band": "the leader is slowed, and trailing bots are sped up",
        "easy": "everyone gets helpful pieces",
        "medium": "everyone gets pieces that neither help nor hinder",
        "hard": "everyone gets awkward pieces",
        "none": "everyone gets the same pieces",
    }
    dealt_balancings = ("pieces", "circuit", "easy", "medium", "hard")

    def session(self) -> type["Session"]:
        from tetris.modes.race import RaceSession

        return RaceSession

    def verdict(self, winner: str | None, scores: list[int], tally: Tally) -> tuple[str, str]:
        goal = counted(self.goal(tally.setup), "line")
        if not winner:
            return "A dead heat", f"The leaders reached {goal} at the same instant."
        lead = f", {counted(scores[0] - scores[1], 'line')} ahead" if scores[1:] else ""
        return f"{winner} wins", f"First to {goal}, in {duration(tally.time)}{lead}."
