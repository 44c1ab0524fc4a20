"""Players whom the dealer's model cannot describe, so that it is not judged only on bots of its own making."""

from msgspec.structs import replace

from tetris.engine.chance import draw, draw_share
from tetris.engine.pieces import KIND, SHAPES
from tetris.engine.view import Move, View
from tetris.players.bots import Bot, Player
from tetris.players.specs import BOTS, BotSpec


class BlindSpot:
    """It places some kinds of piece with far less care than the others."""

    def __init__(self, spec: BotSpec, kinds: str) -> None:
        self._careful, self._careless, self._kinds = Bot(spec), Bot(replace(spec, noise=2.5 * spec.noise)), kinds

    def choose(self, view: View) -> Move:
        return (self._careless if view.piece in self._kinds else self._careful).choose(view)


class Glancer:
    """It scores nothing. It looks at a share of the drops, and takes the lowest of those that cover the fewest gaps."""

    def __init__(self, share_seen: float) -> None:
        self._share_seen = share_seen

    def choose(self, view: View) -> Move:
        heights, luck = [column.bit_length() for column in view.columns[1:-1].tolist()], draw(view.seed, view.pieces)
        moves = [move for move in view.moves() if not move.hold]
        seen = [move for number, move in enumerate(moves) if draw_share(luck, number) < self._share_seen]

        def flaws(move: Move) -> tuple[bool, int, int]:
            shape = SHAPES[KIND[move.piece]][move.rotation]
            undersides = {move.column + x: move.row + y for x, y in reversed(shape)}
            top = move.row + max(y for _, y in shape)
            gaps = sum(row > heights[column] for column, row in undersides.items())
            return top >= view.rules.height, gaps + max(move.row - min(heights) - 5, 0), top + move.row

        return min(seen or moves, key=flaws)


STRANGERS: dict[str, Player] = {
    **{f"glancer-{share}": Glancer(share / 100) for share in (35, 50, 80)},
    "blind to J and L": BlindSpot(BOTS["person-6"], "JL"),
}
