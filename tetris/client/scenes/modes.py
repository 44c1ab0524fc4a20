"""Choosing a mode, a dealer, and who plays."""

from functools import partial

from tetris.client.app import App
from tetris.client.drawing.canvas import Canvas
from tetris.client.drawing.dealer import draw_dealer, pose_for
from tetris.client.drawing.theme import DIM, SOFT
from tetris.client.drawing.widgets import emblem, figures
from tetris.client.scenes import launch
from tetris.client.scenes.custom import ABOUT, CustomGame
from tetris.client.scenes.lobby import Lobby
from tetris.client.scenes.menu import Item, Menu, cycled
from tetris.client.scenes.settings import RULES
from tetris.dealers.registry import DEALERS
from tetris.modes.mode import MatchMode, Mode
from tetris.modes.setup import MODES, Seat, Setup
from tetris.players.specs import BOTS
from tetris.sitting import words
from tetris.sitting.choice import Choice
from tetris.sitting.daily import streak
from tetris.storage.profile import Category

_BOT_HELP = "Play yourself, or watch a bot. With a bot, the insight panel also shows the genes that the dealer evolves."


class Modes(Menu):
    title = "Modes"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._modes = list(MODES.values())
        self._options: dict[str, tuple[str | None, ...]] = {"dealer": (None, *DEALERS), "bot": (None, *BOTS)}
        self._options |= {mode.name: tuple(mode.presets) for mode in self._modes if mode.presets}
        self._chosen = {option: values[0] for option, values in self._options.items()}

    def items(self) -> list[Item]:
        dealer, bot = self._chosen["dealer"], self._chosen["bot"]
        about = "Each mode's page names its own."
        if dealer:
            about = f"{DEALERS[dealer].feel}\n\n{dealer}: {DEALERS[dealer].description}.".strip()
        dealer_help = f"Who chooses the next piece in a solo game.\n\n{about}"
        return [
            *map(self._item, self._modes),
            Item(CustomGame.title, self.opener(CustomGame, self._begin), help=ABOUT),
            RULES.item(self.app),
            Item("Dealer", None, dealer or "The mode's own", partial(self._turn, "dealer"), dealer_help),
            Item("Played by", None, f"Bot: {bot}" if bot else "You", partial(self._turn, "bot"), _BOT_HELP),
        ]

    def draw_detail(self, canvas: Canvas) -> None:
        area = self.draw_help(canvas)
        if self.selected >= len(self._modes):
            if (item := self.current) and item.label == "Dealer" and self.style.character:
                draw_dealer(
                    canvas, area.centred(190, 190), pose_for(DEALERS[self._chosen["dealer"] or Mode.dealer]), self.style
                )
            return
        mode = self._modes[self.selected]
        emblem(canvas, mode.emblem, area.cut_bottom(132)[1], self.style.skin)
        if isinstance(mode, MatchMode):
            return
        setup = self._setup(mode)
        best = self.app.profile.records.get(Category.of(setup))
        values = {"Your best": words.achievement(best) if best else "None yet"}
        values |= {"Streak": words.counted(streak(self.app.profile), "day")} if mode.daily else mode.briefing(setup)
        values |= {"At your pace": length} if (length := self._length(mode)) else {}
        figures(canvas, values, area.x, area.bottom - 116, area.width)
        canvas.text(f"Dealer: {setup.dealer}", area.x, area.bottom - 32, 15, SOFT)
        canvas.text(words.rules_line(setup.rules, setup.speed), area.x, area.bottom - 6, 15, DIM, width=area.width)

    def _item(self, mode: Mode) -> Item:
        item = Item(mode.title, lambda: self._begin(self._choice(mode)), help=mode.description)
        if not (preset := self._chosen.get(mode.name)):
            return item
        about = f", about {length}" if (length := self._length(mode)) else ""
        return item._replace(value=words.sentence(preset) + about, adjust=partial(self._turn, mode.name))

    def _choice(self, mode: Mode) -> Choice:
        changes = mode.presets.get(self._chosen.get(mode.name) or "", {})
        dealer = None if mode.daily or isinstance(mode, MatchMode) else self._chosen["dealer"]
        return Choice(mode.name, dealer, self._chosen["bot"], rule_changes=changes)

    def _setup(self, mode: Mode) -> Setup:
        return self._choice(mode).solo_setup(self.app, Seat(self.app.settings.player))

    def _length(self, mode: Mode) -> str:
        pace = BOTS[bot].pace if (bot := self._chosen["bot"]) else self.app.profile.pace
        pieces = mode.expected_pieces(self._setup(mode))
        return f"{max(1, round(pieces / pace / 60))} min" if pieces else ""

    def _begin(self, choice: Choice) -> None:
        if isinstance(MODES[choice.mode], MatchMode):
            self.app.push(Lobby(self.app, choice))
        else:
            launch.start(self.app, choice)

    def _turn(self, option: str, step: int) -> None:
        self._chosen[option] = self._options[option][cycled(self._options[option], self._chosen[option], step)]
