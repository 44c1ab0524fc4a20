"""Changing the settings. Each change applies, and is saved, at once."""

from typing import get_args

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, Area, Canvas
from tetris.client.drawing.theme import DIM, WELL
from tetris.client.drawing.widgets import piece_icon
from tetris.client.scenes.bindings import TITLES, Bindings
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.options import SWITCH, Option
from tetris.engine.pieces import LETTERS
from tetris.engine.rules import FAIRNESS_LEVELS, LIMITS
from tetris.game.handling import MAX_SPEED, MIN_SPEED, Early
from tetris.storage.settings import SETTINGS_FILE

_FRAMES = [round(frames * 1000 / 60) for frames in range(25)]  # Players think of handling in 60ths of a second.
_NEXT_GAME = " It applies from the next game."
_EARLY_HELP = (
    "\n\nWaiting: if you pressed it during a count or a rest.\nAlways: also if you still hold it from the piece before."
)
FAIRNESS_HELP = "\n\nNormal: no floods and no droughts.\nBag: it only orders each set of seven.\nNone: anything goes."
_BINDINGS_HELP = {
    "keys": "Your keys for each action. Each player has their own.",
    "pad": "Your buttons for each action. Each player has their own.",
}
_PAIR_HELP = "For a race or versus with two people at one keyboard. No key can belong to both."


RULES = Option(
    "play.rules",
    "Rules",
    ("roomy", "standard"),
    "For stages, survival, flow, races and versus. Each set of rules has its own level and records.\n\n"
    "Roomy: 12×23. The dealer has the most room to help you.\n"
    "Standard: 10×20, five previews and bags of seven, as in other modern games. The dealer only orders each bag.",
    {"roomy": "Roomy, 12×23", "standard": "Standard, 10×20"}.__getitem__,
)
PAGES = {
    "Handling": (
        Option(
            "handling.auto_shift", "Auto-shift", _FRAMES[2:],
            "How long you hold left or right before the piece starts to slide (DAS).", "{} ms".format,
        ),
        Option(
            "handling.repeat", "Repeat", sorted([8, 25, *_FRAMES[:9]]),
            "The time between steps while it slides (ARR). At Instant it goes straight to the wall.",
            lambda time: f"{time} ms" if time else "Instant",
        ),
        Option(
            "handling.soft_drop", "Soft drop", (2, 5, 10, 20, 30, 40, 60, 0),
            "How many times faster than gravity a soft drop falls. At Instant it goes to the floor without locking.",
            lambda factor: f"×{factor}" if factor else "Instant",
        ),
        Option(
            "handling.recharge", "Recharge", SWITCH,
            "When you hold one direction and tap the other, the first takes over again. "
            "With this on, it waits for auto-shift once more.",
        ),
        Option(
            "handling.cut", "Auto-shift cut", _FRAMES[:21],
            "After a turn or a new piece, a held direction rests for this long, so the piece does not shoot past "
            "its place (DCD).",
            lambda time: f"{time} ms" if time else "Off",
        ),
        Option(
            "handling.early_turn", "Early turn", get_args(Early),
            "A turn key that is down turns a piece as it appears (IRS)." + _EARLY_HELP,
        ),
        Option(
            "handling.early_hold", "Early hold", get_args(Early),
            "A hold key that is down holds a piece as it appears (IHS)." + _EARLY_HELP,
        ),
    ),
    "Game": (
        RULES,
        Option(
            "play.previews", "Previews", range(LIMITS["preview"][1] + 1),
            "Pieces shown ahead in stages, survival and flow, under the roomy rules. A piece once shown never changes, "
            "so each further preview weakens the dealer." + _NEXT_GAME,
        ),
        Option("play.ghost", "Ghost", SWITCH, "An outline where the piece would land."),
        Option(
            "play.speed", "Starting speed", range(MIN_SPEED, MAX_SPEED + 1),
            "How fast pieces fall at first. At 1 they take a second a row." + _NEXT_GAME,
        ),
        Option(
            "play.tempo", "Tempo", SWITCH,
            "In stages, survival and flow, the falling speed follows your own pace." + _NEXT_GAME,
        ),
        Option(
            "play.fairness", "Fairness", FAIRNESS_LEVELS,
            "The limits that the dealer keeps to, under the roomy rules." + _NEXT_GAME + FAIRNESS_HELP,
        ),
    ),
    "Look and sound": (
        Option("look.volume", "Volume", range(0, 101, 10), "The loudness of the whole game.", "{}%".format),
        Option("look.music", "Music", range(0, 101, 10), "The loudness of the music alone.", "{}%".format),
        Option("look.effects", "Effects", range(0, 101, 10), "The loudness of the sound effects alone.", "{}%".format),
        Option(
            "look.palette", "Palette", ("standard", "colour_blind"),
            "The colour-blind palette also gives each of the seven pieces a mark of its own.",
        ),
        Option(
            "look.dealer_character", "Dealer's character", SWITCH,
            "Its face, its remarks, its story of each game, and the marks on its gifts and traps. "
            "It deals the same pieces either way.",
        ),
        Option(
            "look.reduced_motion", "Reduced motion", SWITCH,
            "The backdrop and the well stand still, and there are no flashes, sparks or confetti.",
        ),
        Option("look.full_screen", "Full screen", SWITCH, "F11 switches this on any screen."),
        Option(
            "look.frame_rate", "Frame rate", (30, 60, 120, 144, 240),
            "The most frames a second. The game itself runs the same at any rate.",
        ),
    ),
}  # fmt: skip


class SettingsMenu(Menu):
    title = "Settings"

    def items(self) -> list[Item]:
        pages = [
            Item(name, self.opener(SettingsPage, name), help="\n".join(map(self._describe, options)))
            for name, options in PAGES.items()
        ]
        bindings = [
            Item(title, self.opener(Bindings, section), help=_BINDINGS_HELP.get(section, _PAIR_HELP))
            for section, title in TITLES.items()
        ]
        return pages + bindings

    def draw_detail(self, canvas: Canvas) -> None:
        super().draw_detail(canvas)
        area = canvas.page.text
        canvas.text(f"Kept in {SETTINGS_FILE}, which you may edit, in", area.x, area.bottom - 28, 14, DIM)
        canvas.text(str(self.app.saves), area.x, area.bottom - 6, 14, DIM, width=area.width)

    def _describe(self, option: Option) -> str:
        return f"{option.label}: {option.spell(option.value(self.app.settings))}"


class SettingsPage(Menu):
    def __init__(self, app: App, name: str, player: str | None = None) -> None:
        """`player` is whose settings these are, if not the present one's."""
        super().__init__(app)
        self._options, self._player = PAGES[name], player or app.settings.player
        self.title = f"{name}: {self._player}" if name == "Handling" else name

    def items(self) -> list[Item]:
        return [option.item(self.app, self._player) for option in self._options]

    def draw_detail(self, canvas: Canvas) -> None:
        super().draw_detail(canvas)
        key, area = self._options[self.selected].key, canvas.page.text
        if key in ("handling.auto_shift", "handling.repeat"):
            self._draw_slide(canvas, area)
        elif key == "look.palette":
            step = area.width / 4
            for number, piece in enumerate(LETTERS):
                row, column = divmod(number, 4)
                x = area.x + step * (0.5 + column + row / 2)
                piece_icon(canvas, piece, x, area.bottom - 170 + 100 * row, step / 4.3, self.style.skin)

    def _draw_slide(self, canvas: Canvas, area: Area) -> None:
        """A key is held for a second, again and again, at the present settings."""
        handling, style, cell = self.app.settings_of(self._player).handling, self.style, min(32, area.width / 14.5)
        held = 1000 * (style.now % 2) - 500 if style.motion else -1
        repeats = 0 if held < handling.auto_shift else 1 + (held - handling.auto_shift) // (handling.repeat or 1e-3)
        track = Area(area.middle - 7 * cell, area.bottom - 150, 14 * cell, 2 * cell)
        canvas.box(track.inset(-6), WELL, 8)
        x = track.x + cell * (1.5 + min((held >= 0) + repeats, 11))
        piece_icon(canvas, "T", x, track.y + cell, cell, style.skin)
        caption = "Holding right" if held >= 0 else "How it slides"
        canvas.text(caption, track.middle, track.bottom + 32, 15, DIM, False, CENTRE)
