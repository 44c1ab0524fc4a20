"""Trying a saved game again from any of its moves, with the same pieces, hints and undo."""

from collections.abc import Sequence

from tetris.engine.pieces import Cells
from tetris.engine.rules import Rules
from tetris.errors import FileError
from tetris.game.records import Dealt, Locked
from tetris.modes.records import Record
from tetris.players.bots import Bot
from tetris.players.specs import BOTS
from tetris.sitting.host import Host
from tetris.sitting.position import Position, turns_in
from tetris.sitting.rehearsal import Rehearsal


class Practice(Rehearsal):
    def __init__(
        self, host: Host, rules: Rules, records: Sequence[Record], placed: int, first_hint: Cells = ()
    ) -> None:
        """It starts after `placed` pieces, or else at the game's last move."""
        super().__init__(host, rules)
        turn = None
        for turn in turns_in(rules, records):
            if turn.lock.n > placed:
                break
        if not turn or not turn.position.shown:
            raise FileError("no piece was placed in this game, so there is no move to try again")
        self.from_piece, self.hints, self.lines = turn.lock.n, True, 0
        self._deals = "".join(record.piece for record in records if isinstance(record, Dealt))
        self._steps = [(turn.position, turn.dealt, 0)]  # Before each move: also the deals used, and the lines so far.
        self._hints: dict[tuple[tuple[str, ...], str], Cells] = {}  # By stack and piece.
        if first_hint:
            self._hints[turn.position.rows, turn.lock.piece] = first_hint
        self._go_to_last_step()

    @property
    def moves(self) -> int:
        return len(self._steps) - 1

    def undo(self) -> None:
        del self._steps[max(self.moves, 1) :]
        self._go_to_last_step()
        self._host.sound("undo")

    def start_over(self) -> None:
        del self._steps[1:]
        self.undo()

    def _go_to_last_step(self) -> None:
        position, dealt, self.lines = self._steps[-1]
        self._dealt_before, self._lines_before = dealt - len(position.shown), self.lines
        self.set_up(position, self._deals[dealt:])

    def _locked(self, lock: Locked) -> None:
        dealt = self.live.game.dealt
        self._deals += dealt[len(self._deals) - self._dealt_before :]  # So that an undo brings the bag's pieces again.
        self.lines = self._lines_before + lock.cleared
        self._steps.append((Position.of(self.display.boards[0].picture), self._dealt_before + len(dealt), self.lines))

    def _hint(self) -> Cells:
        game = self.live.game
        if self.hints and (key := (tuple(self.display.boards[0].picture.rows), game.piece)) not in self._hints:
            self._hints[key] = Bot(BOTS["dellacherie"]).choose(game.view).cells
        return self._hints[key] if self.hints else ()
