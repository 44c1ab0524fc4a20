"""How a built-in bot chooses its move."""

from typing import Annotated, Protocol

import numpy as np

from tetris.engine.board import DROP_NUMBERS, Board, column_count, landing_row, rotation_and_column
from tetris.engine.chance import draw, draw_share
from tetris.engine.compiled import fast_kernel, inline
from tetris.engine.features import FEATURE_COUNT, weight_vector
from tetris.engine.machine import Floats
from tetris.engine.pieces import KIND, NO_PIECE, Kind, KindOrNone
from tetris.engine.search import best_ahead, best_drop, best_from
from tetris.engine.view import Move, View, move_at
from tetris.players.specs import BotSpec, SkillChange


class Player(Protocol):
    def choose(self, view: View) -> Move: ...


# Kernels take a bot as one vector: its weights, then these.
NOISE, SLIP, STRAY, HOLDS, PLANS, CHANGES_AFTER, LATER_NOISE, LATER_SLIP = range(FEATURE_COUNT, FEATURE_COUNT + 8)
Traits = Annotated[Floats, range(LATER_SLIP + 1, LATER_SLIP + 2)]
BLIND = 100.0  # Noise that drowns every score but that of topping out.


def traits_of(spec: BotSpec) -> Floats:
    later = spec.change or SkillChange(0, spec.noise, spec.slip)
    habits = (spec.noise, spec.slip, spec.stray, spec.hold, spec.preview, later.after, later.noise, later.slip)
    return np.concatenate([weight_vector(spec.weights), habits])


@inline
def slipped(board: Board, kind: int, drop: int, step: int) -> int:
    """The drop one column to the side of `step`, unless a wall stops it."""
    rotation, column = rotation_and_column(drop)
    return drop + step if 0 <= column + step < column_count(board, kind, rotation) else drop


@inline
def _preferred_drop(
    board: Board, kind: int, following: int, weights: Floats, noise: float, seed: int, floor: float
) -> tuple[float, int]:
    if following == NO_PIECE:
        return best_from(board, kind, weights, noise, seed, floor)
    return best_ahead(board, kind, following, weights, noise, seed, floor)


@fast_kernel
def choose_drop(
    board: Board,
    piece: Kind,
    swap: KindOrNone,
    following: KindOrNone,
    slot_empty: bool,
    traits: Traits,
    seed: int,
    pieces: int,
) -> tuple[bool, int]:
    """Whether to hold, and the drop. The luck depends only on the seed and the count of pieces played."""
    luck = draw(seed, pieces)
    changed = pieces >= traits[CHANGES_AFTER]
    noise, slip = traits[LATER_NOISE if changed else NOISE], traits[LATER_SLIP if changed else SLIP]
    if not traits[PLANS]:
        following = NO_PIECE
    swap_luck = draw(luck, DROP_NUMBERS)
    has_held = swap == NO_PIECE and not slot_empty  # Asked again after its hold, it keeps to its plan.
    score, drop = _preferred_drop(board, piece, following, traits, noise, swap_luck if has_held else luck, -np.inf)
    hold = False
    if traits[HOLDS] and swap != NO_PIECE and swap != piece:
        if slot_empty and following != NO_PIECE:
            following = piece  # The preview's piece is being played, and this one waits in hold.
        swap_score, swap_drop = _preferred_drop(board, swap, following, traits, noise, swap_luck, score)
        if swap_score > score:
            hold, piece, drop = True, swap, swap_drop
    if traits[STRAY] and draw_share(luck, DROP_NUMBERS + 2) < traits[STRAY]:
        return hold, best_drop(board, piece, traits, BLIND, luck)[1]
    chance = draw_share(luck, DROP_NUMBERS + 1) if slip else 0.0
    if chance < slip:
        drop = slipped(board, piece, drop, 1 if 2 * chance < slip else -1)
    return hold, drop


class Bot:
    def __init__(self, spec: BotSpec) -> None:
        self.spec = spec
        self._traits = traits_of(spec)

    def choose(self, view: View) -> Move:
        board, piece = view.columns, KIND[view.piece]
        swap, following = KIND.get(view.swap or "", NO_PIECE), KIND.get(view.preview[:1], NO_PIECE)
        hold, drop = choose_drop(board, piece, swap, following, view.held is None, self._traits, view.seed, view.pieces)
        kind, (rotation, column) = swap if hold else piece, rotation_and_column(drop)
        return move_at(kind, hold, rotation, column, landing_row(board, kind, rotation, column))
