"""Changing the settings. Each change applies, and is saved, at once."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, Area, Canvas
from tetris.client.drawing.theme import DIM, WELL
from tetris.client.drawing.widgets import piece_icon
from tetris.client.scenes.bindings import TITLES, Bindings
from tetris.client.scenes.menu import Item, Menu, cycled
from tetris.engine.pieces import LETTERS
from tetris.engine.rules import FAIRNESS_LEVELS, LIMITS
from tetris.game.handling import MAX_SPEED, MIN_SPEED
from tetris.sitting import words
from tetris.storage.settings import SETTINGS_FILE, Settings

_SWITCH = (False, True)
_FRAMES = [round(frames * 1000 / 60) for frames in range(25)]  # Players think of handling in 60ths of a second.
_NEXT_GAME = " It applies from the next game."
_BINDINGS_HELP = {"keys": "Choose the keys for each action.", "pad": "Choose the buttons for each action."}
_PAIR_HELP = "For a race or versus with two people at one keyboard. No key can belong to both."


def _spelled(value: Any) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return words.sentence(str(value).replace("_", "-"))


class Option(NamedTuple):
    key: str
    label: str
    values: Sequence[Any]
    help: str
    spell: Callable[[Any], str] = _spelled

    def value(self, settings: Settings) -> Any:
        return attrgetter(self.key)(settings)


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
            "handling.recharge", "Recharge", _SWITCH,
            "When you hold one direction and tap the other, the first takes over again. "
            "With this on, it waits for auto-shift once more.",
        ),
    ),
    "Game": (
        Option(
            "play.previews", "Previews", range(LIMITS["preview"][1] + 1),
            "Pieces shown ahead in stages, survival and flow. A piece once shown never changes, "
            "so each further preview weakens the dealer." + _NEXT_GAME,
        ),
        Option("play.ghost", "Ghost", _SWITCH, "An outline where the piece would land."),
        Option(
            "play.speed", "Starting speed", range(MIN_SPEED, MAX_SPEED + 1),
            "How fast pieces fall at first. At 1 they take a second a row." + _NEXT_GAME,
        ),
        Option(
            "play.tempo", "Tempo", _SWITCH,
            "In stages, survival and flow, the falling speed follows your own pace." + _NEXT_GAME,
        ),
        Option(
            "play.fairness", "Fairness", FAIRNESS_LEVELS,
            "The limits that the dealer keeps to." + _NEXT_GAME + "\n\nNormal: no floods and no droughts.\n"
            "Bag: it only orders each set of seven.\nNone: anything goes.",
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
        Option("look.reduced_motion", "Reduced motion", _SWITCH, "No flashes, sparks, sliding or confetti."),
        Option("look.full_screen", "Full screen", _SWITCH, "F11 switches this on any screen."),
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
        canvas.text(
            f"Kept in {SETTINGS_FILE}, which you may also edit, in",
            canvas.page.text.x,
            canvas.page.text.bottom - 28,
            14,
            DIM,
        )
        canvas.text(
            str(self.app.saves), canvas.page.text.x, canvas.page.text.bottom - 6, 14, DIM, width=canvas.page.text.width
        )

    def _describe(self, option: Option) -> str:
        return f"{option.label}: {option.spell(option.value(self.app.settings))}"


class SettingsPage(Menu):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.title = name

    def items(self) -> list[Item]:
        return [
            Item(
                option.label,
                None,
                option.spell(option.value(self.app.settings)),
                partial(self._adjust, option),
                option.help,
            )
            for option in PAGES[self.title]
        ]

    def draw_detail(self, canvas: Canvas) -> None:
        super().draw_detail(canvas)
        key = PAGES[self.title][self.selected].key
        if key in ("handling.auto_shift", "handling.repeat"):
            self._draw_slide(canvas)
        elif key == "look.palette":
            for number, piece in enumerate(LETTERS):
                row, column = divmod(number, 4)
                x = canvas.page.text.x + 60 + 120 * column + 60 * row
                piece_icon(canvas, piece, x, canvas.page.text.bottom - 170 + 100 * row, 28, self.style.skin)

    def _draw_slide(self, canvas: Canvas) -> None:
        """A key is held for a second, again and again, at the present settings."""
        handling, style = self.app.settings.handling, self.style
        held = 1000 * (style.now % 2) - 500 if style.motion else -1
        repeats = 0 if held < handling.auto_shift else 1 + (held - handling.auto_shift) // (handling.repeat or 1e-3)
        track = Area(canvas.page.text.middle - 7 * 32, canvas.page.text.bottom - 150, 14 * 32, 64)
        canvas.box(track.inset(-6), WELL, 8)
        piece_icon(canvas, "T", track.x + 32 * (1.5 + min((held >= 0) + repeats, 11)), track.y + 32, 32, style.skin)
        caption = "Holding right" if held >= 0 else "How it slides"
        canvas.text(caption, track.middle, track.bottom + 32, 15, DIM, False, CENTRE)

    def _adjust(self, option: Option, step: int) -> None:
        """Numbers stop at their ends, and words go round."""
        values, value = list(option.values), option.value(self.app.settings)
        if type(value) is not int:
            place = cycled(values, value, step)
        else:
            if value not in values:  # The file allows numbers between the steps.
                values.insert(sum(0 < other < value for other in values) + (values[0] == 0), value)
            place = min(max(values.index(value) + step, 0), len(values) - 1)
        if values[place] != value:
            self.app.change({option.key: values[place]})
