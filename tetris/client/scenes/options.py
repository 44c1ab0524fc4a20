"""A setting as a row of a menu."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from tetris.client.app import App
from tetris.client.scenes.menu import Item, cycled
from tetris.sitting import words
from tetris.storage.settings import Settings

SWITCH = (False, True)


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

    def item(self, app: App, player: str | None = None) -> Item:
        value = self.value(app.settings_of(player) if player else app.settings)
        return Item(self.label, None, self.spell(value), partial(self._adjust, app, player, value), self.help)

    def _adjust(self, app: App, player: str | None, value: Any, step: int) -> None:
        """Numbers stop at their ends, and words go round."""
        values = list(self.values)
        if type(value) is not int:
            place = cycled(values, value, step)
        else:
            if value not in values:  # The file allows numbers between the steps.
                values.insert(sum(0 < other < value for other in values) + (values[0] == 0), value)
            place = min(max(values.index(value) + step, 0), len(values) - 1)
        if values[place] != value:
            app.change({self.key: values[place]}, player)
