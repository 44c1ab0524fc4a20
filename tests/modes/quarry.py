"""A mode that the game lacks. A test adds it to the game as it stands here."""

from tetris.engine.rules import Rules
from tetris.modes.mode import Bench, Mode
from tetris.wording import counted


class Quarry(Mode):
    description = "Clear four lines, as garbage rises."
    rules, dealer = Rules(width=6, height=12), "bag"
    unit, usual_goal = "line", 4
    bench = Bench(("nes",), games=2)

    def begin(self, session):
        session.game.add_garbage(2)

    def locked(self, session, lock):
        if lock.n % 3 == 0:
            session.game.add_garbage(1)

    def merit(self, tally):
        return (-tally.pieces,) if tally.ended == "finished" else None

    def achievement(self, tally):
        return f"Out in {counted(tally.pieces, 'piece')}"
