"""Setting up a race or a versus match."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tetris.client.app import App
from tetris.client.buttons import PAIR_SECTIONS
from tetris.client.drawing.canvas import Canvas
from tetris.client.scenes import launch
from tetris.client.scenes.bindings import TITLES, Bindings
from tetris.client.scenes.menu import Item, Menu, cycled
from tetris.client.scenes.players import Players
from tetris.modes.matches import FIXED_FIELD
from tetris.modes.script import MAX_RIVALS
from tetris.modes.setup import MATCH_MODES
from tetris.players.specs import BOTS
from tetris.sitting import words
from tetris.sitting.choice import Choice, MatchChoice
from tetris.storage.scripts import DEFAULT_SCRIPT, SCRIPTS, load_script

SCRIPTS_FOLDER = "scripts"  # In the saves folder.
_FIXED = "fixed skills"
_RIVALS_HELP = (
    "Under a script, rivals play better or worse to stay near you, within limits: better play still wins more.\n\n"
    "Relaxed suits beginners, and tough suits experts. With fixed skills, they take no notice of you.\n\n"
    f"Your own scripts are listed here if you put them in “{SCRIPTS_FOLDER}” in the saves folder."
)
_PEOPLE_HELP = "Two people share the keyboard. The first pad also plays the left board, and the second the right."


class Lobby(Menu):
    def __init__(self, app: App, choice: Choice) -> None:
        super().__init__(app)
        self._mode = mode = MATCH_MODES[choice.mode]
        self._choice, self._race, self.title = choice, not mode.duel, mode.title
        self._scripts = (*SCRIPTS, *sorted((app.saves / SCRIPTS_FOLDER).glob("*.toml")), _FIXED)
        self._chosen: dict[str, Any] = {
            "people": 1,
            "rivals": DEFAULT_SCRIPT if self._race else FIXED_FIELD[0],
            "size": MAX_RIVALS,
            "balancing": None,  # Until it is chosen, it follows who plays.
            "goal": mode.usual_goal,
        }

    @property
    def _pair(self) -> bool:
        return bool(self._chosen["people"] == 2)

    @property
    def _balancing(self) -> str:
        scripted = self._race and not self._pair and self._chosen["rivals"] != _FIXED
        return self._chosen["balancing"] or ("none" if scripted else next(iter(self._mode.balancings)))

    def items(self) -> list[Item]:
        app, mode, balancing = self.app, self._mode, self._balancing
        items = [Item("Start", self._start, help=mode.description)]
        if not self._choice.bot:
            items.append(self._option("People", "people", (1, 2), _PEOPLE_HELP))
        if self._pair:
            about = "The dealer learns each player's style, and keeps it under their name."
            items.append(Item("Second player", self.opener(Players, "second_player"), app.settings.pair[1], help=about))
        if self._race:
            items.append(self._option("Rivals", "size", range(not self._pair, MAX_RIVALS + 1), "How many bots race."))
            if self._chosen["size"]:
                items.append(self._option("Rivals' script", "rivals", self._scripts, _RIVALS_HELP))
        elif not self._pair:
            items.append(self._option("Opponent", "rivals", tuple(BOTS), "The bot to play against."))
        about = f"{words.sentence(mode.balancings[balancing])}.\n\nAny help is shown under each board as you play."
        items.append(self._option("Help", "balancing", tuple(mode.balancings), about))
        units = f"{mode.unit}s"
        items.append(self._option(units.capitalize(), "goal", mode.goals, f"The first to this many {units} wins."))
        for section in PAIR_SECTIONS * self._pair:
            items.append(Item(TITLES[section], self.opener(Bindings, section), help="No key can belong to both."))
        return items

    def draw_detail(self, canvas: Canvas) -> None:
        super().draw_detail(canvas)
        if self._pair and (item := self.current) and item.help != _RIVALS_HELP:
            self.draw_pair_keys(
                canvas, self.app.settings.pair, canvas.page.text._replace(y=canvas.page.text.y + 168, height=284)
            )

    def _option(self, label: str, name: str, values: Sequence[object], about: str) -> Item:
        value = self._balancing if name == "balancing" else self._chosen[name]
        text = value.stem if isinstance(value, Path) else "Off" if value == "none" else words.sentence(str(value))
        return Item(label, None, text, partial(self._turn, name, values, value), about)

    def _turn(self, name: str, values: Sequence[object], value: object, step: int) -> None:
        self._chosen[name] = values[cycled(values, value, step)]
        self._chosen["size"] = max(self._chosen["size"], int(not self._pair))  # Nobody races alone.

    def _start(self) -> None:
        rivals = self._chosen["rivals"]
        if self._race:
            rivals = FIXED_FIELD if rivals == _FIXED else load_script(rivals)
        else:
            rivals = () if self._pair else (rivals,)
        match = MatchChoice(**self._chosen)._replace(rivals=rivals, balancing=self._balancing)
        launch.start(self.app, self._choice._replace(match=match))
