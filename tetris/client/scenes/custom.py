"""Setting up a game with rules of one's own."""

from collections.abc import Callable

from tetris.client.app import App
from tetris.client.drawing.canvas import Canvas
from tetris.client.drawing.theme import DIM, EDGE, SOFT, WELL
from tetris.client.drawing.widgets import piece_icon
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.options import SWITCH, Option
from tetris.client.scenes.settings import FAIRNESS_HELP
from tetris.dealers.registry import DEALERS
from tetris.engine.pieces import LETTERS
from tetris.engine.rules import FAIRNESS_LEVELS, LIMITS, MAX_SEED
from tetris.game.handling import MAX_SPEED, MIN_SPEED
from tetris.modes.setup import MODES, mode_rules
from tetris.sitting import words
from tetris.sitting.choice import Choice
from tetris.storage.settings import CUSTOM_MODES

ABOUT = "Any mode, with the well, previews, hold, fairness, dealer, speed and seed that you choose."
_SEED_HELP = "The same seed and the same moves give the same game. Type a number, or erase it for a new game each time."


def _allowed(rule: str) -> range:
    return range(LIMITS[rule][0], LIMITS[rule][1] + 1)


_OPTIONS = (
    Option("custom.mode", "Mode", CUSTOM_MODES, "", lambda mode: MODES[mode].title),
    Option("custom.width", "Width", _allowed("width"), "The well's columns."),
    Option("custom.height", "Height", _allowed("height"), "The well's rows."),
    Option("custom.previews", "Previews", _allowed("preview"), "Pieces shown ahead. Each one weakens the dealer."),
    Option("custom.hold", "Hold", SWITCH, "Whether you may put a piece aside for later."),
    Option("custom.fairness", "Fairness", FAIRNESS_LEVELS, "The limits that the dealer keeps to." + FAIRNESS_HELP),
    Option("custom.dealer", "Dealer", tuple(DEALERS), "", str),
    Option("custom.speed", "Speed", range(MIN_SPEED, MAX_SPEED + 1), "How fast pieces fall at first."),
)


class CustomGame(Menu):
    """All but the seed is kept in the settings."""

    title = "Custom game"

    def __init__(self, app: App, start: Callable[[Choice], object]) -> None:
        super().__init__(app)
        self._start, self._seed = start, ""

    @property
    def _choice(self) -> Choice:
        custom = self.app.settings.custom
        rules = {name: getattr(custom, name) for name in ("width", "height", "hold", "fairness")}
        seed = int(self._seed) if self._seed else None
        return Choice(custom.mode, custom.dealer, None, seed, rules | {"preview": custom.previews}, speed=custom.speed)

    @property
    def _on_seed(self) -> bool:
        return self.selected == self.count() - 1

    def items(self) -> list[Item]:
        custom = self.app.settings.custom
        about = {
            "Mode": MODES[custom.mode].description,
            "Dealer": words.sentence(DEALERS[custom.dealer].description) + ".",
        }
        return [
            Item("Start", lambda: self._start(self._choice), help=f"{ABOUT} Each set of rules has its own records."),
            *(option._replace(help=about.get(option.label, option.help)).item(self.app) for option in _OPTIONS),
            Item("Seed", None, self._seed or "Random", self._step_seed, _SEED_HELP),
        ]

    def typed(self, text: str) -> None:
        if self._on_seed and text.isascii() and text.isdecimal() and int(self._seed + text) <= MAX_SEED:
            self._seed = str(int(self._seed + text))

    def command(self, command: str) -> None:
        if command == "erase" and self._on_seed:
            self._seed = self._seed[:-1]
        else:
            super().command(command)

    def draw_detail(self, canvas: Canvas) -> None:
        super().draw_detail(canvas)
        choice, area = self._choice, canvas.page.text
        rules = mode_rules(choice.mode, **choice.rule_changes)
        room = area.cut_top(200)[1].cut_bottom(60)[1]
        cell = canvas.whole(min(room.height / max(rules.height, 23), room.width / (rules.width + 14)))
        well = room.cut_bottom(cell * rules.height)[0].centred(cell * rules.width, room.height)
        canvas.box(well, WELL)
        canvas.box(well.inset(-2), EDGE, 3, 1.5)
        piece_icon(canvas, "T", well.middle, well.y + 2 * cell, cell, self.style.skin)
        top = min(well.y, room.bottom - 3 * cell * rules.preview) + 1.5 * cell
        for number, piece in enumerate(LETTERS[: rules.preview]):
            piece_icon(canvas, piece, well.right + 4 * cell, top + 3 * cell * number, cell, self.style.skin)
        if rules.hold:
            piece_icon(canvas, "L", well.x - 4 * cell, top, cell, self.style.skin)
        canvas.text(f"{MODES[choice.mode].title} · {choice.dealer}", area.x, area.bottom - 32, 15, SOFT)
        canvas.text(words.rules_line(rules, choice.speed or 1), area.x, area.bottom - 6, 13, DIM, width=area.width)

    def _step_seed(self, step: int) -> None:
        """A pad cannot type."""
        seed = min(int(self._seed or 0) + step, MAX_SEED)
        self._seed = str(seed) if seed > 0 else ""
