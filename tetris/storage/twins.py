"""A player's twin, from their saved games."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tetris.engine.board import drop_number, empty_board, landing_row
from tetris.engine.limits import clamp
from tetris.engine.pieces import KIND, NO_PIECE, position_of
from tetris.errors import FileError
from tetris.game.records import Held, Locked
from tetris.modes.picture import EMPTY, Picture
from tetris.players.specs import BotSpec
from tetris.players.twin import TYPICAL, Prediction, SeenMove, fit_twin, prediction
from tetris.storage.past_play import PlayedBoard, form_in, latest_play

FEWEST_MOVES, MOST_MOVES = 50, 2000
HELD_OUT = 0.2  # The latest share of the moves, in the test of a twin.


class TwinTest(NamedTuple):
    moves: int
    twin: Prediction
    typical: Prediction


class PlayerMoves(NamedTuple):
    moves: list[SeenMove]  # Oldest first.
    games: int
    pace: float

    def twin(self) -> BotSpec:
        return fit_twin(self.moves, self.pace)

    def test(self) -> TwinTest:
        """A twin made without the latest moves predicts them."""
        count = round(HELD_OUT * len(self.moves))
        bots = fit_twin(self.moves[:-count], self.pace), TYPICAL
        return TwinTest(count, *(prediction(bot, self.moves[-count:]) for bot in bots))


def read_moves(
    journals: Iterable[Path], name: str, on_damage: Callable[[FileError], object] = lambda error: None
) -> PlayerMoves:
    return player_moves(latest_play(journals, name, MOST_MOVES, on_damage), name)


def player_moves(games: Sequence[PlayedBoard], name: str) -> PlayerMoves:
    moves = [move for game in games for move in _straight_drops(game)][-MOST_MOVES:]
    if len(moves) < FEWEST_MOVES:
        raise FileError(f"a twin needs {FEWEST_MOVES} moves, and {name} has saved {len(moves)}: play a game first")
    form, last = form_in(games), games[-1].setup.seats[games[-1].board]
    pace = last.pace if last.bot and not form.pieces else form.pace  # A benchmark's games have no clock.
    return PlayerMoves(moves, len(games), round(clamp(pace, 0.05, 20), 2))


def _straight_drops(game: PlayedBoard) -> Iterator[SeenMove]:
    """A bot cannot tuck or spin a piece, so those moves are left out."""
    rules, put_away = game.setup.rules, ""
    picture = Picture(rules, game.board)
    for record in game.records:
        if isinstance(record, Held):
            put_away = picture.shown[:1]
        elif isinstance(record, Locked) and len(picture.rows) <= rules.height:
            board, kind = empty_board(rules.width, rules.height), KIND[record.piece]
            for column, cells in enumerate(zip(*picture.rows, strict=True), 1):
                board[column] = sum(1 << row for row, cell in enumerate(cells) if cell != EMPTY)
            following = picture.shown[1:2]
            other = put_away if record.hold else (picture.held or following) * rules.hold
            if (at := position_of(kind, record.cells)) and at[2] == landing_row(board, kind, *at[:2]):
                kinds = (KIND.get(letter, NO_PIECE) for letter in (following, other))
                yield SeenMove(board, kind, drop_number(*at[:2]), next(kinds), next(kinds), record.hold)
        picture.apply(record)
