"""A race: a board each, and the first to a number of lines wins."""

from tetris.game.records import Locked
from tetris.modes.balancers import circuit, rubber_band
from tetris.modes.balancers.director import Director
from tetris.modes.balancers.steering import steer
from tetris.modes.matches import sole_leader
from tetris.modes.session import Session
from tetris.players.bots import Bot
from tetris.players.specs import at_skill

TOP_OUT_REST = 3000  # Milliseconds that topping out costs, besides the stack.


class RaceSession(Session):
    def _begin(self) -> None:
        setup = self.setup
        assert setup.match
        self.match = match = setup.match
        self._players = len(setup.seats) - match.scripted  # Balancing is among these; the script minds the rest.
        self._director = Director(match.script, self._players, match.goal) if match.script else None
        track = match.balancing if match.balancing in circuit.TRACKS else "medium"
        for board in range(len(setup.seats)):
            self._seat(board, setup.seed, (circuit.TRACKS[track],) * 2)
            if board >= self._players:
                self._direct(board)
            elif match.balancing in ("circuit", *circuit.TRACKS):
                self._adjust(board, track=track)

    @property
    def lines(self) -> list[int]:
        return [live.game.lines for live in self.boards]

    def _locked(self, locked: Locked) -> None:
        board, game = locked.board, self.boards[locked.board].game
        if board >= self._players:
            self._direct(board)
        elif self.match.balancing == "pieces":
            self._steer(board)
        elif self.match.balancing == "circuit" and not self.segments[board].pieces:
            self._lay_track(board)
        elif self.match.balancing == "rubber-band":
            self._tug(locked)
        if game.over and game.lines < self.match.goal:
            game.wipe()
            self._rest(board, TOP_OUT_REST)

    def _settle(self) -> None:
        lines = self.lines
        if max(lines) >= self.match.goal:
            self._finish("finished", sole_leader(lines))
        elif self._out_of_pieces():
            self._finish("piece_limit")

    def _steer(self, board: int) -> None:
        game = self.boards[board].game
        fullness = game.stack_height / game.rules.height
        pressure = steer(self.setup.classifier, self.segments[board], fullness, board, self.lines[: self._players])
        game.confine((pressure, pressure))
        self._adjust(board, help=round(0.0 - pressure, 1))

    def _lay_track(self, board: int) -> None:
        shown = self.adjustments[board]
        track = circuit.next_track(str(shown["track"]), str(shown["challenge"]), board, self.lines[: self._players])
        self.boards[board].game.confine((circuit.TRACKS[track],) * 2)
        self._adjust(board, track=track)

    def _tug(self, locked: Locked) -> None:
        board = locked.board
        factor = rubber_band.pace_factor(board, self.lines[: self._players])
        if board in self.pilots:
            self.pilots[board].set_pace(self.setup.seats[board].pace * factor)
        else:
            factor = min(factor, 1.0)  # Nothing makes a person's hands faster.
            self.boards[board].wait(self.time + rubber_band.drag(locked.time - locked.spawned, factor))
        self._adjust(board, pace=factor)

    def _direct(self, board: int) -> None:
        assert self._director
        cue = self._director.cue(board, self.lines, self.time)
        spec, pilot = at_skill(cue.skill), self.pilots[board]
        pilot.bot = Bot(spec)
        pilot.set_pace(spec.pace)
        self._adjust(board, skill=cue.skill, aim=round(cue.aim, 1), follows=cue.follows)
