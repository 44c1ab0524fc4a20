"""Setting up a race or a versus match."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tetris.client.app import App
from tetris.client.buttons import PAIR_SECTIONS
from tetris.client.drawing.canvas import Canvas
from tetris.client.drawing.widgets import emblem
from tetris.client.scenes import launch, standings
from tetris.client.scenes.bindings import TITLES, Bindings
from tetris.client.scenes.menu import Item, Menu, cycled
from tetris.client.scenes.odds import Odds
from tetris.client.scenes.players import Players
from tetris.client.scenes.settings import SettingsPage
from tetris.modes.balancers.field import person_like
from tetris.modes.form import Form
from tetris.modes.matches import FIXED_FIELD, TWIN
from tetris.modes.script import MAX_RIVALS
from tetris.modes.setup import MATCH_MODES
from tetris.players.specs import BOTS
from tetris.sitting import words
from tetris.sitting.choice import Choice, MatchChoice
from tetris.storage.past_play import recent_form
from tetris.storage.scripts import DEFAULT_SCRIPT, SCRIPTS, load_script
from tetris.wording import counted

SCRIPTS_FOLDER = "scripts"  # In the saves folder.
_FIXED = "fixed skills"
_RIVALS_HELP = (
    "Under a script, rivals play better or worse to stay near you, within limits: better play still wins more.\n\n"
    "Fitted rivals are of your own level and pace. Relaxed, normal and tough are the same for everyone. "
    "With fixed skills, they take no notice of you.\n\n"
    f"Your own scripts are listed here if you put them in “{SCRIPTS_FOLDER}” in the saves folder."
)
_TWIN_HELP = (
    "Race a bot that plays as you do. It learns your choices, your mistakes and your pace from your latest games.\n\n"
    "You both get the same pieces and no help. To beat it, play better than you usually do."
)
_OPPONENT_HELP = "The persons play as people do, from 1, the weakest, to 12. Your twin plays as you do."
_LONGEST_RACE = 600  # Seconds. A player who would need longer is offered a shorter race first.
_PEOPLE_HELP = "Two people share the keyboard. The first pad also plays the left board, and the second the right."


class Lobby(Menu):
    def __init__(self, app: App, choice: Choice) -> None:
        super().__init__(app)
        self._mode = mode = MATCH_MODES[choice.mode]
        self._choice, self._race, self.title = choice, not mode.duel, mode.title
        self._scripts = (*SCRIPTS, *sorted((app.saves / SCRIPTS_FOLDER).glob("*.toml")), _FIXED)
        journals = map(app.catalogue.path, app.profile.games)
        self._form = form = Form() if choice.bot else recent_form(journals, app.profile.name)
        short = [goal for goal in mode.goals if goal * form.seconds_a_line <= _LONGEST_RACE] or mode.goals[:1]
        self._odds = Odds(mode, choice.options(app)["rules"])
        self._chosen: dict[str, Any] = {
            "people": 1,
            "rivals": DEFAULT_SCRIPT if self._race else person_like(form),
            "size": MAX_RIVALS,
            "balancing": None,  # Until it is chosen, it follows who plays.
            "goal": min(mode.usual_goal, short[-1]) if self._race else mode.usual_goal,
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
        if self._race and not (self._pair or self._choice.bot):
            items.append(Item("Race your twin", self._race_twin, help=_TWIN_HELP))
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
            items.append(self._option("Opponent", "rivals", (*BOTS, TWIN), _OPPONENT_HELP))
        about = f"{words.sentence(mode.balancings[balancing])}.\n\nAny help is shown under each board as you play."
        items.append(self._option("Help", "balancing", tuple(mode.balancings), about))
        units = f"{mode.unit}s"
        about = f"The first to this many {units} wins."
        if self._race and self._form.pieces:
            minutes = max(round(self._chosen["goal"] * self._form.seconds_a_line / 60), 1)
            about += f" At your pace, that takes about {counted(minutes, 'minute')}."
        items.append(self._option(units.capitalize(), "goal", mode.goals, about))
        if self._pair or mode.duel:
            names = app.settings.pair if self._pair else ("Left", "Right")
            items += self._odds.items(names, self._chosen["goal"])
        if self._pair:
            items.append(Item("Standings", self.opener(standings.Standings), help=standings.ABOUT))
            about = f"How {app.settings.pair[1]}'s keys repeat. Each player's handling is kept under their name."
            items.append(
                Item(
                    "Second player's handling", self.opener(SettingsPage, "Handling", app.settings.pair[1]), help=about
                )
            )
        for section in PAIR_SECTIONS * self._pair:
            items.append(Item(TITLES[section], self.opener(Bindings, section), help="No key can belong to both."))
        return items

    def draw_detail(self, canvas: Canvas) -> None:
        room = self.draw_help(canvas)
        if not self._pair and room.height > 80:
            emblem(canvas, self._mode.emblem, room, self.style.skin)
        elif self._pair and (item := self.current) and item.help != _RIVALS_HELP:
            self.draw_pair_keys(canvas, self.app.settings.pair, canvas.page.text.cut_top(168)[1])

    def _option(self, label: str, name: str, values: Sequence[object], about: str) -> Item:
        value = self._balancing if name == "balancing" else self._chosen[name]
        text = value.stem if isinstance(value, Path) else "Off" if value == "none" else words.sentence(str(value))
        return Item(label, None, text, partial(self._turn, name, values, value), about)

    def _turn(self, name: str, values: Sequence[object], value: object, step: int) -> None:
        self._chosen[name] = values[cycled(values, value, step)]
        self._chosen["size"] = max(self._chosen["size"], int(not self._pair))  # Nobody races alone.

    def _race_twin(self) -> None:
        match = MatchChoice(rivals=(TWIN,), balancing="none", goal=self._chosen["goal"])
        launch.start(self.app, self._choice._replace(match=match))

    def _start(self) -> None:
        rivals = self._chosen["rivals"]
        if self._race:
            rivals = FIXED_FIELD if rivals == _FIXED else load_script(rivals)
        else:
            rivals = () if self._pair else (rivals,)
        match = MatchChoice(**self._chosen)._replace(rivals=rivals, balancing=self._balancing)
        if self._pair or self._mode.duel:
            match = self._odds.applied(match, self._chosen["goal"])
        launch.start(self.app, self._choice._replace(match=match))
