"""A Gymnasium environment: `gymnasium.make("analysis.environment:AdaptiveTetris-v0", dealer="cyclic")`."""

from collections.abc import Callable
from functools import cache
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from msgspec.structs import asdict
from numpy.typing import NDArray

from tetris.dealers.interface import Dealer, kinds_of
from tetris.engine.board import DISTINCT_ROTATIONS, WIDTHS, landing_row
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.rules import MAX_SEED, Rules, whole_number
from tetris.engine.view import FULL_BAND, Band, Move, move_at
from tetris.errors import IllegalMoveError, OptionError, one_of
from tetris.game.game import Game, Seating
from tetris.storage.plugins import load_dealer

ID = "AdaptiveTetris-v0"
NOTHING_HELD = len(LETTERS)

Observation = dict[str, Any]
Info = dict[str, Any]

_WIDTHS, _ROTATIONS = WIDTHS.tolist(), DISTINCT_ROTATIONS.tolist()


class TetrisEnv(gymnasium.Env[Observation, int]):
    """An action is a straight drop, numbered `(hold * 4 + rotation) * width + column`. The reward is lines cleared.

    An action outside the mask plays the nearest drop inside it, so that an agent without masking can still learn.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - Gymnasium declares it so.

    def __init__(
        self,
        dealer: str | Callable[[], Dealer] = "cyclic",
        max_pieces: int | None = None,
        band: Band = FULL_BAND,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.rules = Rules(**{one_of("option", name, Rules.__struct_fields__): value for name, value in rules.items()})
        self.band = _checked_band(band)
        self.render_mode = render_mode and one_of("render mode", render_mode, self.metadata["render_modes"])
        self._max_pieces = None if max_pieces is None else whole_number("max_pieces", max_pieces, 1, MAX_SEED)
        self._dealer, self._make_dealer = load_dealer(dealer) if isinstance(dealer, str) else ("", dealer)
        self._game: Game | None = None
        self.action_space = spaces.Discrete(2 * 4 * self.rules.width)  # type: ignore[assignment]
        self.observation_space = spaces.Dict(
            board=spaces.Box(0, 1, (self.rules.height, self.rules.width), np.uint8),
            queue=spaces.MultiDiscrete([len(LETTERS)] * (1 + self.rules.preview)),
            held=spaces.Discrete(NOTHING_HELD + 1),
        )

    @property
    def game(self) -> Game:
        """The game under way, for rewards of your own or a bot to imitate."""
        if not self._game:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset()")
        return self._game

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """With a seed, this is `Game(dealer, seed)`. The option "band" confines the pressure from now on."""
        super().reset(seed=seed)
        if options and "band" in options:
            self.band = _checked_band(options["band"])
        seed = int(self.np_random.integers(MAX_SEED)) if seed is None else seed
        dealer = self._make_dealer() if self._make_dealer else self._dealer
        self._game = game = Game(dealer, seed, **asdict(self.rules), seating=Seating(band=self.band))
        return _observation(game), self._info(game) | {"seed": seed}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        game, move = self.game, self.move_of(action)
        lines = game.play(move).lines
        truncated = self._max_pieces is not None and game.pieces >= self._max_pieces and not game.over
        info = self._info(game)
        info["corrected"] = self.action_of(move) != action
        return _observation(game), float(lines), game.over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that maskable agents look for."""
        return _mask(self.game.piece, self.game.swap, self.rules.width).astype(bool)

    def action_of(self, move: Move) -> int:
        return (move.hold * 4 + move.rotation) * self.rules.width + move.column

    def move_of(self, action: int) -> Move:
        game, width = self.game, self.rules.width
        if not 0 <= action < 2 * 4 * width:
            raise IllegalMoveError(f"there is no action {action}: choose from 0 to {2 * 4 * width - 1}")
        turn, column = divmod(int(action), width)
        swap = game.swap if turn >= 4 else None
        kind = KIND[swap or game.piece]
        rotation = turn % _ROTATIONS[kind]
        column = min(column, width - _WIDTHS[kind][rotation])
        return move_at(kind, swap is not None, rotation, column, landing_row(game.columns, kind, rotation, column))

    def render(self) -> Any:
        if not self.render_mode:
            return None
        game = self.game
        rows = ["|" + "".join(".#"[cell] for cell in row) + "|" for row in game.board[::-1].tolist()]
        return "\n".join([f"piece {game.piece}  next {game.preview or '-'}  held {game.held or '-'}", *rows])

    def _info(self, game: Game) -> Info:
        return {
            "action_mask": _mask(game.piece, game.swap, self.rules.width).copy(),
            "pieces": game.pieces,
            "lines": game.lines,
            "blanks": game.blanks,
            "pressure": game.pressure,
        }


def _observation(game: Game) -> Observation:
    return {
        "board": game.board.copy(),  # Agents may write to what they are given.
        "queue": np.array(list(kinds_of(game.shown)), np.int64),
        "held": KIND.get(game.held or "", NOTHING_HELD),
    }


@cache
def _mask(piece: str, swap: str | None, width: int) -> NDArray[np.int8]:
    """Pieces start above the well, so which drops there are does not depend on the stack."""
    mask = np.zeros((2, 4, width), np.int8)
    for hold, letter in enumerate((piece, swap)):
        if letter:
            for rotation in range(_ROTATIONS[KIND[letter]]):
                mask[hold, rotation, : width + 1 - _WIDTHS[KIND[letter]][rotation]] = 1
    return mask.ravel()


def _checked_band(band: Band) -> Band:
    if np.shape(band) != (2,) or not -1 <= band[0] <= band[1] <= 1:
        raise OptionError(f"band must be the lowest and the highest pressure, from -1 to 1, not {band!r}")
    return float(band[0]), float(band[1])


gymnasium.register(ID, entry_point=f"{__name__}:{TetrisEnv.__name__}", order_enforce=False, disable_env_checker=True)
