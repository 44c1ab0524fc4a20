"""The named weights with which a bot scores a drop."""

from typing import Annotated

from msgspec import Meta, Struct

Weight = Annotated[float, Meta(ge=-100, le=100)]


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are Dellacherie's. All but the first four are measured after lines have cleared."""

    landing_height: Weight = -1.0  # The mean of the piece's lowest and highest row.
    eroded_cells: Weight = 1.0  # Lines cleared times the piece's own cells in them.
    burns: Weight = 0.0  # Lines cleared fewer than four at once, while the stack is low.
    contact: Weight = 0.0  # Sides of the piece's cells that touch the stack, a wall or the floor.
    new_hole: Weight = 0.0  # 1 if there are more holes than before.
    row_transitions: Weight = -1.0
    column_transitions: Weight = -1.0
    holes: Weight = -4.0
    wells: Weight = -1.0
    covering_cells: Weight = 0.0  # Filled cells with a hole somewhere below.
    cliffs: Weight = 0.0  # Rows by which neighbouring columns differ, after the first.
    rows_with_holes: Weight = 0.0
    stack_height: Weight = 0.0
    shaft_wells: Weight = 0.0  # The last column's part of `wells`, while the stack is low.
    shaft_cells: Weight = 0.0  # Filled cells of the last column, while the stack is low.
    tower: Weight = 0.0  # The first column's height, up to five rows below the top, less the mean height.


FEATURES = Weights.__struct_fields__


def only(**weights: float) -> Weights:
    """These weights, with all the others at 0."""
    return Weights(**dict.fromkeys(FEATURES, 0.0) | weights)


# How casual players weigh a drop, fitted to 12,331 moves from 16 sittings in wadelab/meta-t_flow.
HUMAN = only(contact=0.75, new_hole=-1.39, rows_with_holes=-0.72, stack_height=-0.6)
