"""Small things that many screens draw."""

from tetris.client.drawing.canvas import CENTRE, LEFT, LINE_SPACING, Area, Canvas, measure, part, wrapped
from tetris.client.drawing.theme import BACKGROUND, CARD, DIM, EDGE, GOLD, RAISED, SOFT, TEXT, WELL, Colour, Skin
from tetris.engine.pieces import KIND, SHAPES

Hint = tuple[tuple[str, ...], str]  # What to press, and what that does.
Hints = tuple[Hint, ...]

_CAP_SIZE, _CAP_GAP = 13, 5
_EMBLEM_SIZE = 21, 5


@part
def card(canvas: Canvas, area: Area) -> None:
    canvas.box(area, CARD, 12)


def heading(canvas: Canvas, text: str, x: float, y: float, align: float = LEFT, colour: Colour = DIM) -> None:
    canvas.text(text.upper(), x, y, 12, colour, True, align)


def fitting(text: str, size: float, width: float, bold: bool = True) -> float:
    """The size, or a smaller one at which the text fits."""
    return min(size, int(size * width / max(measure(text, size, bold), 1)))


@part
def figure(
    canvas: Canvas, name: str, value: str, x: float, y: float, width: float, align: float = LEFT, size: float = 24
) -> None:
    """A number under its name. A long one shrinks to fit."""
    canvas.text(name.upper(), x, y, fitting(name.upper(), 12, width), DIM, True, align)
    canvas.text(value, x, y + 11 + size / 2, fitting(value, size, width), TEXT, True, align)


def figures(canvas: Canvas, values: dict[str, str], x: float, y: float, width: float, size: float = 22) -> None:
    """A row of figures that shares out the width by their lengths."""
    needs = [max(measure(name.upper(), 12, True), measure(value, size, True)) for name, value in values.items()]
    gap = max(14, (width - sum(needs)) / (len(needs) - 0.5))
    squeeze = min(1, (width - gap * (len(needs) - 1)) / sum(needs))
    for (name, value), need in zip(values.items(), needs, strict=True):
        figure(canvas, name, value, x, y, need * squeeze + 1, LEFT, size)
        x += need * squeeze + gap


def bar(canvas: Canvas, area: Area, share: float, colour: Colour) -> None:
    canvas.box(area, RAISED, area.height)
    if share > 0:
        canvas.box(area._replace(width=max(area.height, area.width * min(share, 1))), colour, area.height)


def caps_width(caps: tuple[str, ...]) -> float:
    return sum(max(24, measure(cap, _CAP_SIZE, True) + 14) + _CAP_GAP for cap in caps) - _CAP_GAP


@part
def keycaps(canvas: Canvas, caps: tuple[str, ...], x: float, y: float, align: float = LEFT) -> None:
    x -= align * caps_width(caps)
    for cap in caps:
        width = caps_width((cap,))
        canvas.box(Area(x, y - 11, width, 24), WELL, 6)
        canvas.box(Area(x, y - 12, width, 23), EDGE, 6)
        canvas.text(cap, x + width / 2, y - 1, _CAP_SIZE, TEXT, True, CENTRE)
        x += width + _CAP_GAP


def hint_areas(canvas: Canvas, hints: Hints, x: float, y: float, align: float = LEFT) -> list[Area]:
    """They close up on a narrow page."""
    widths = [caps_width(caps) + 8 + measure(text, 14) if caps else 0 for caps, text in hints]
    gaps = max(sum(map(bool, widths)) - 1, 1)
    gap = min(22, (canvas.page.width - 24 - sum(widths)) / gaps)
    x -= align * (sum(width + gap for width in widths if width) - gap)
    areas = []
    for width in widths:
        areas.append(Area(x, y - 14, width, 28))
        x += width and width + gap
    return areas


@part
def hint_row(canvas: Canvas, hints: Hints, x: float, y: float, align: float = LEFT) -> None:
    """An action that has no key is left out."""
    for (caps, text), area in zip(hints, hint_areas(canvas, hints, x, y, align), strict=True):
        if caps:
            keycaps(canvas, caps, area.x, y)
            canvas.text(text, area.x + caps_width(caps) + 8, y - 1, 14, SOFT)


@part
def key_list(canvas: Canvas, hints: Hints, area: Area) -> None:
    step = area.height / len(hints)
    for number, (caps, text) in enumerate(hints):
        y = area.y + step * (number + 0.5)
        canvas.text(text, area.x, y, 15, SOFT)
        while len(caps) > 1 and caps_width(caps) > area.width - measure(text, 15) - 10:
            caps = caps[:-1]
        keycaps(canvas, caps, area.right, y, 1)


@part
def pair_key_list(canvas: Canvas, names: tuple[str, str], left: Hints, right: Hints, area: Area) -> None:
    """Two people's keys, on either side of the actions."""
    step = area.height / (len(left) + 1)
    for name, x, align, hints in zip(names, (area.x, area.right), (LEFT, 1), (left, right), strict=True):
        canvas.text(name, x, area.y + step / 2, 15, TEXT, True, align, area.width / 2 - 8)
        for number, (caps, _) in enumerate(hints):
            keycaps(canvas, caps[:1] or ("None",), x, area.y + step * (number + 1.5), align)
    for number, (_, text) in enumerate(left):
        canvas.text(text, area.middle, area.y + step * (number + 1.5), 14, SOFT, False, CENTRE)


@part
def piece_icon(canvas: Canvas, piece: str, x: float, y: float, cell: float, skin: Skin, opacity: float = 1) -> None:
    """A piece as it spawns, centred on a point."""
    cells, cell = SHAPES[KIND[piece]][0], canvas.whole(cell)
    columns, rows = (max(along) + 1 for along in zip(*cells, strict=True))
    left, floor = canvas.snapped(x - columns * cell / 2), canvas.snapped(y + rows * cell / 2)
    colour = (*skin.colour(piece)[:3], opacity)
    for column, row in cells:
        canvas.block(left + column * cell, floor - (row + 1) * cell, cell, colour, skin.pattern(piece))


@part
def mosaic(canvas: Canvas, rows: tuple[str, ...], x: float, y: float, cell: float, skin: Skin) -> None:
    """A picture in blocks, from its top row down. A cell is a piece's letter, or a dot for none."""
    x, y, cell = canvas.snapped(x), canvas.snapped(y), canvas.whole(cell)
    for row, line in enumerate(rows):
        for column, piece in enumerate(line):
            if piece != ".":
                canvas.block(x + column * cell, y + row * cell, cell, skin.colour(piece), skin.pattern(piece))


def emblem(canvas: Canvas, rows: tuple[str, ...], room: Area, skin: Skin) -> None:
    """A mode's picture, in the middle of the room."""
    columns, most_rows = _EMBLEM_SIZE
    cell = min(room.width / columns, room.height / most_rows, 26)
    mosaic(canvas, rows, *room.centred(cell * columns, cell * most_rows)[:2], cell, skin)


@part
def notice(canvas: Canvas, message: str, top: float = 10) -> None:
    room = min(900, canvas.page.body.width - 36)
    lines = wrapped(message, 15, room)
    width, height = min(room, max(measure(line, 15) for line in lines)) + 1, 16 + len(lines) * 15 * LINE_SPACING
    area = Area(canvas.page.middle - width / 2 - 18, min(top, canvas.page.height - height - 2), width + 36, height)
    canvas.box(area, BACKGROUND, 10)
    canvas.box(area, GOLD, 10, 1)
    canvas.paragraph(message, area.x + 18, area.y + 19, width, 15, TEXT, CENTRE)


def warning(canvas: Canvas, message: str | None) -> None:
    if message:
        notice(canvas, message, canvas.page.height)
