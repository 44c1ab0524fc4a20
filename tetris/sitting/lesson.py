"""A newcomer's first minute: move, drop, turn, clear a row and hold, one piece at a time."""

from typing import NamedTuple

from tetris.engine.pieces import KIND, SHAPES, Cells, position_of
from tetris.engine.rules import Rules
from tetris.game.records import Action, Locked
from tetris.sitting.host import Host
from tetris.sitting.persona import Feeling
from tetris.sitting.position import Position
from tetris.sitting.rehearsal import Rehearsal

RULES = Rules(width=10, height=10, preview=1)
REST_SECONDS = 1.3  # To see what a piece did, before the next exercise or the next try.
_TARGET = "*"


class Exercise(NamedTuple):
    name: str
    idea: str
    praise: str
    pieces: str
    picture: str  # From the top row down. Stars mark where the piece should land.
    holds: bool = False  # The second piece is the one to place.

    @property
    def rows(self) -> list[str]:
        return self.picture.split()[::-1]

    @property
    def piece(self) -> str:
        return self.pieces[self.holds]

    @property
    def target(self) -> Cells:
        return tuple(sorted((x, y) for y, row in enumerate(self.rows) for x, cell in enumerate(row) if cell == _TARGET))


EXERCISES = (
    Exercise(
        "Move and drop",
        "Pieces fall one at a time. The outline at the bottom shows where this one will land.",
        "That's it!",
        "IT",
        "J......... J****ZZ..L",
    ),
    Exercise(
        "Turn",
        "Turn a piece so that it fits, and leaves no gap under it.",
        "A snug fit!",
        "TL",
        "JOO...***L JOOZZ.S*SL",
    ),
    Exercise(
        "Clear a row",
        "Fill a row from wall to wall, and it vanishes. That is how you keep the stack from reaching the top.",
        "The row is gone!",
        "LS",
        "...*...... J***ZZTTTL",
    ),
    Exercise(
        "Hold",
        "When a piece fits nowhere, hold keeps it for later and brings you the next one.",
        "Four rows at once!",
        "SIO",
        "JJOOLLTZ*Z JSOOLTTZ*Z JSSZLLTJ*J IIIIOOLL*J",
        holds=True,
    ),
)


class Cue(NamedTuple):
    """What to do now."""

    text: str
    actions: tuple[Action, ...] = ()
    feeling: Feeling = "kind"  # The dealer's, as it says so.


class Lesson(Rehearsal):
    def __init__(self, host: Host) -> None:
        super().__init__(host, RULES)
        self.passed = 0  # Exercises.
        self._rest: tuple[float, Cue] | None = None  # Until when, and what to say meanwhile.
        self._begin()

    @property
    def resting(self) -> bool:
        return self._rest is not None

    @property
    def over(self) -> bool:
        return self.passed == len(EXERCISES) and not self.resting

    @property
    def cue(self) -> Cue:
        exercise, falling = self.exercise, self.live.falling
        if self._rest or not falling:
            return self._rest[1] if self._rest else Cue("")
        if falling.piece != exercise.piece:
            return Cue("Hold this piece", ("hold",))
        rotation, column, _ = position_of(KIND[exercise.piece], exercise.target) or (0, 0, 0)
        if SHAPES[falling.kind][falling.rotation] != SHAPES[falling.kind][rotation]:
            return Cue("Turn it to match the gold dots", ("turn_right",))
        if falling.column != column:
            way: Action = "left" if column < falling.column else "right"
            return Cue(f"Move it {way}, over the gold dots", (way,))
        return Cue("Now drop it", ("hard_drop",))

    def update(self) -> None:
        if not self._rest:
            super().update()
        elif self._host.clock() >= self._rest[0]:
            self._rest = None
            if not self.over:
                self._begin()

    def press(self, action: Action, pressed: bool = True) -> None:
        """Hold works only where it is wanted, since it could put the right piece out of reach."""
        if not (self._rest or self.over) and (action != "hold" or action in self.cue.actions):
            super().press(action, pressed)

    def _begin(self) -> None:
        self.exercise = exercise = EXERCISES[self.passed]
        rows = (row.replace(_TARGET, ".") for row in exercise.rows)
        self.set_up(Position(tuple(row for row in rows if row.strip(".")), exercise.pieces))

    def _locked(self, lock: Locked) -> None:
        if is_right := tuple(sorted(lock.cells)) == self.exercise.target:
            self.passed += 1
            self._host.sound("step")
        verdict = Cue(self.exercise.praise, (), "delighted") if is_right else Cue("Not quite. Try again!", (), "sorry")
        self._rest = self._host.clock() + REST_SECONDS, verdict
        self.live.falling = None

    def _hint(self) -> Cells:
        return self.exercise.target
