"""The page that fills a window of any shape, and the areas that screens ask it for.

Its unit is a pixel of a 1280x720 window. A page is at least 720 by 600, and at least 800 wide unless it is tall.
"""

from math import ceil, sqrt
from typing import NamedTuple, Self

USUAL_SIZE = 1280, 720
LEGIBLE_SCALE = 0.8  # Pixels a unit. A smaller window gets a smaller page, before it gets smaller text.
_NARROWEST, _SHORTEST = 720, 600
_WIDEST_BODY, _HIGHEST_WIDE, _HIGHEST_TALL = 1120, 800, 1340
_WIDEST_GAME, _HIGHEST_PANEL = 1400, 680
_TALL_FROM = 1.25


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, margin: float) -> "Area":
        return Area(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def centred(self, width: float, height: float) -> "Area":
        """No larger than itself."""
        width, height = min(width, self.width), min(height, self.height)
        return Area(self.middle - width / 2, self.y + (self.height - height) / 2, width, height)

    # A cut returns the piece that was cut off, and the rest.

    def cut_top(self, height: float, gap: float = 0) -> tuple["Area", "Area"]:
        x, y, width, whole = self
        return Area(x, y, width, height), Area(x, y + height + gap, width, whole - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Area", "Area"]:
        return self.cut_top(self.height - height - gap, gap)[::-1]

    def cut_left(self, width: float, gap: float = 0) -> tuple["Area", "Area"]:
        x, y, whole, height = self
        return Area(x, y, width, height), Area(x + width + gap, y, whole - width - gap, height)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Area", "Area"]:
        return self.cut_left(self.width - width - gap, gap)[::-1]

    def columns(self, count: int, gap: float = 0) -> list["Area"]:
        step = (self.width + gap) / count
        return [Area(self.x + step * number, self.y, step - gap, self.height) for number in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Area"]:
        step = (self.height + gap) / count
        return [Area(self.x, self.y + step * number, self.width, step - gap) for number in range(count)]

    def grid(self, count: int, aspect: float = 1, gap: float = 0) -> list["Area"]:
        """Equal cells, in the number of rows that gives the most room to things `aspect` times as wide as high."""
        rows = max(range(1, count + 1), key=lambda n: min(self.width / ceil(count / n) / aspect, self.height / n))
        return [cell for row in self.rows(rows, gap) for cell in row.columns(ceil(count / rows), gap)][:count]


def scale_for(width: int, height: int) -> float:
    """Pixels a unit, in a window of this many pixels."""
    usual_width, usual_height = USUAL_SIZE
    roomy = min(sqrt(width * height / (usual_width * usual_height)), height / usual_height)
    return max(min(max(roomy, LEGIBLE_SCALE), width / _NARROWEST, height / _SHORTEST), 0.1)


class Page(NamedTuple):
    width: float
    height: float
    tall: bool  # Whether things go above each other, not side by side.
    title_y: float
    body: Area  # Between the title and the footer.
    footer_y: float
    gap: float

    @classmethod
    def of(cls, width: float, height: float) -> Self:
        tall = height >= _TALL_FROM * width
        used = min(height, _HIGHEST_TALL if tall else _HIGHEST_WIDE)
        across = min(max(width - 800, 0) / 480, 1)  # How much room there is to spare, from 0 to 1.
        down = min(max(used - 1000, 0) / 200 if tall else (used - _SHORTEST) / 120, 1)
        top, wide = (height - used) / 2, min(width - 56 - 104 * across, _WIDEST_BODY)
        body = Area((width - wide) / 2, top + 84 + 48 * down, wide, used - 138 - 76 * down)
        return cls(width, height, tall, top + 44 + 32 * down, body, top + used - 27 - 15 * down, 26 + 34 * across)

    @property
    def whole(self) -> Area:
        return Area(0, 0, self.width, self.height)

    @property
    def middle(self) -> float:
        return self.width / 2

    @property
    def list(self) -> Area:
        return self.panes(self.body, 0.46 if self.tall else 0.4905)[0]

    @property
    def detail(self) -> Area:
        """The card beside a list, or under it."""
        return self.panes(self.body, 0.46 if self.tall else 0.4905)[1]

    @property
    def text(self) -> Area:
        """The inside of that card."""
        return self.detail.inset(32 if self.detail.width > 480 else 15 + max(self.detail.width - 380, 0) / 6)

    @property
    def play_area(self) -> Area:
        """A game takes all of the page but one line of hints, or as much as an eye can take in."""
        return Area(16, 14, self.width - 32, self.height - 58).centred(_WIDEST_GAME, self.height)

    @property
    def play_footer_y(self) -> float:
        return self.height - 21

    def beside_panel(self, area: Area) -> tuple[Area, Area]:
        """A game's room, and a panel beside it or under it."""
        if self.tall:
            return area.cut_bottom(min(0.55 * area.height, _HIGHEST_PANEL), 14)[::-1]
        panel, room = area.cut_right(min(max(0.4 * area.width, 384), 480), 14)
        return room, panel.centred(panel.width, _HIGHEST_PANEL)

    def panes(self, area: Area, share: float = 0.5) -> tuple[Area, Area]:
        """Side by side, or one above the other on a tall page. The first gets `share` of the room."""
        if self.tall:
            return area.cut_top(share * (area.height - self.gap), self.gap)
        return area.cut_left(share * (area.width - self.gap), self.gap)

    def column(self, width: float, height: float = 10_000) -> Area:
        """In the middle of the body."""
        return self.body.centred(width, height)
