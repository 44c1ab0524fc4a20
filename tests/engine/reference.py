"""The rules, cell by cell and as plainly as possible. A stack is a set of (column, row)."""

from itertools import pairwise

import numpy as np

from tetris.engine.board import empty_board

DELLACHERIE = {
    "landing_height": -1,
    "eroded_cells": 1,
    "row_transitions": -1,
    "column_transitions": -1,
    "holes": -4,
    "wells": -1,
}
PICTURES = {"I": "####", "O": "##/##", "T": ".#./###", "S": ".##/##.", "Z": "##./.##", "J": "#../###", "L": "..#/###"}


def cells_of(picture):
    rows = picture.replace("/", " ").split()[::-1]
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}


def as_masks(stack, width, height):
    board = empty_board(width, height)
    for x, y in stack:
        board[x + 1] |= 1 << y
    return board


def as_stack(board):
    return {(int(x), int(y)) for y, x in zip(*np.nonzero(board), strict=True)}


def drops(stack, piece, width):
    found, shape = set(), cells_of(PICTURES[piece])
    for _ in range(4):
        shape = {(y, -x) for x, y in shape}
        left, low = min(x for x, _ in shape), min(y for _, y in shape)
        for column in range(width - (max(x for x, _ in shape) - left)):
            cells = {(x - left + column, y - low + 50) for x, y in shape}
            while all(y > 0 and (x, y - 1) not in stack for x, y in cells):
                cells = {(x, y - 1) for x, y in cells}
            found.add(frozenset(cells))
    return found


def lock(stack, cells, width):
    stack = stack | set(cells)
    full = {y for _, y in cells if all((x, y) in stack for x in range(width))}
    return {(x, y - sum(row < y for row in full)) for x, y in stack if y not in full}, full


def top(stack):
    return max((y + 1 for _, y in stack), default=0)


def blanks(stack, width):
    return top(stack) * width - len(stack)


def features(stack, cells, width, height):
    low = 2 * top(stack) <= height
    after, full = lock(stack, cells, width)

    def filled(x, y):
        return x in (-1, width) or y == -1 or (x, y) in after

    def well_depth(x, y):
        if filled(x, y) or not (filled(x - 1, y) and filled(x + 1, y)):
            return 0
        return next(depth for depth in range(1, 99) if filled(x, y - depth))

    grid = [(x, y) for x in range(width) for y in range(height)]
    heights = [top({cell for cell in after if cell[0] == x}) for x in range(width)]
    holes = [(x, y) for x, y in grid if not filled(x, y) and y < heights[x]]
    return {
        "landing_height": (min(y for _, y in cells) + max(y for _, y in cells)) / 2,
        "eroded_cells": len(full) * sum(y in full for _, y in cells),
        "burns": len(full) if low and len(full) < 4 else 0,
        "contact": sum(
            x + dx in (-1, width) or y + dy == -1 or (x + dx, y + dy) in stack
            for x, y in cells
            for dx, dy in ((-1, 0), (1, 0), (0, -1))
            if y < height or x + dx not in (-1, width)
        ),
        "new_hole": int(len(holes) > sum(top({c for c in stack if c[0] == x}) for x in range(width)) - len(stack)),
        "cliffs": sum(max(abs(left - right) - 1, 0) for left, right in pairwise(heights)),
        "row_transitions": sum(filled(x - 1, y) != filled(x, y) for x in range(width + 1) for y in range(height)),
        "column_transitions": sum(filled(x, y - 1) != filled(x, y) for x in range(width) for y in range(height + 1)),
        "holes": len(holes),
        "wells": sum(well_depth(*cell) for cell in grid),
        "covering_cells": sum(any(hx == x and hy < y for hx, hy in holes) for x, y in after),
        "rows_with_holes": len({y for _, y in holes}),
        "stack_height": top(after),
        "shaft_wells": low * sum(well_depth(width - 1, y) for y in range(height)),
        "shaft_cells": low * sum(x == width - 1 for x, _ in after),
        "tower": min(heights[0], height - 5) - sum(heights) / width,
    }


def breaches(dealt):
    """How many pieces of a sequence break normal fairness."""
    count = 0
    for end in range(1, len(dealt) + 1):
        so_far, piece = dealt[:end], dealt[end - 1]
        droughts = {kind: end - 1 - so_far.rfind(kind) for kind in "IOTSZJL"}
        count += (
            so_far.endswith(piece * 3)
            or so_far[-14:].count(piece) > 4
            or droughts["I"] > 12
            or max(droughts.values()) > 20
        )
    return count
