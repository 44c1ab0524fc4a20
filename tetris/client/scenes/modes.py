"""Choosing a mode, a dealer, and who plays."""

from functools import partial
from typing import TYPE_CHECKING

from tetris.client import launch, words
from tetris.client.drawing.canvas import Canvas
from tetris.client.drawing.theme import DIM, SOFT
from tetris.client.drawing.widgets import figures, mosaic
from tetris.client.scenes.lobby import Lobby
from tetris.client.scenes.menu import TEXT_AREA, Item, Menu, cycled
from tetris.dealers.registry import DEALERS
from tetris.modes.goals import SURVIVAL_TARGETS
from tetris.modes.levels import stage_at
from tetris.modes.setup import MATCH_MODES, SOLO_MODES, Seat, new_setup
from tetris.players.specs import BOTS
from tetris.storage.profile import Contest

if TYPE_CHECKING:
    from tetris.client.app import App

_ORDER = (*SOLO_MODES, *MATCH_MODES)
_OPTIONS: dict[str, tuple[str | None, ...]] = {
    "length": tuple(SURVIVAL_TARGETS),
    "dealer": (None, *DEALERS),
    "bot": (None, *BOTS),
}
_EMBLEMS = {
    "stages": (
        ".................#OOO",
        ".................#OOO",
        ".................#...",
        "..........TTTTTTTTTTT",
        "IIIIIJJJJJTTTTTTTTTTT",
    ),
    "survival": (
        "..................ZZZ",
        ".............LLLLLZ.Z",
        "........OOOOOL.LLLZZZ",
        "....SSSSOO.OOLLL.L.ZZ",
        "IIIIS.SSOOO.OL.LLLZZ.",
    ),
    "flow": (
        ".....................",
        "..III.....III.....III",
        ".IJJJI...IJJJI...IJJJ",
        "IJJJJJIIIJJJJJIIIJJJJ",
        "JJJJJJJJJJJJJJJJJJJJJ",
    ),
    "marathon": (
        "..................ZZZ",
        "..............LLL.ZZZ",
        "..........OOO.LLL.ZZZ",
        ".....SSSS.OOO.LLL.ZZZ",
        "IIII.SSSS.OOO.LLL.ZZZ",
    ),
    "sprint": (
        "....OO...LL...ZZ.....",
        ".....OO...LL...ZZ....",
        "......OO...LL...ZZ...",
        ".....OO...LL...ZZ....",
        "....OO...LL...ZZ.....",
    ),
    "race": (
        "IIIIIIIIIIIIIIIIII..#",
        "....................O",
        "LLLLLLLLLLLLLLLL....#",
        "....................O",
        "TTTTTTTTTTTTTTTTT...#",
    ),
    "versus": (
        "II.................ZZ",
        "IIII.....O.O.....ZZZZ",
        "IIIIIII...O...ZZZZZZZ",
        "###.###..O.O..#.#####",
        "###.###.......#.#####",
    ),
}
_BOT_HELP = "Play yourself, or watch a bot. With a bot, the insight panel also shows the genes that the dealer evolves."


class Modes(Menu):
    title = "Modes"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._chosen: dict[str, str | None] = {"length": "normal", "dealer": None, "bot": None}

    def items(self) -> list[Item]:
        length, dealer, bot = self._chosen.values()
        items = []
        for mode in SOLO_MODES:
            item = Item(words.sentence(mode), partial(self._start, mode), help=words.MODES[mode])
            if mode == "survival":
                value = f"{words.sentence(length or '')}, about {self._minutes()} min"
                item = item._replace(value=value, adjust=partial(self._turn, "length"))
            items.append(item)
        items += [
            Item(words.sentence(mode), partial(self._gather, mode), help=words.MODES[mode]) for mode in MATCH_MODES
        ]
        about = (
            f"{dealer}: {DEALERS[dealer].description}."
            if dealer
            else "Usually cyclic; in marathon and sprint, the 7-bag."
        )
        dealer_help = f"Who chooses the next piece in a solo game.\n\n{about}"
        return [
            *items,
            Item("Dealer", None, dealer or "The mode's own", partial(self._turn, "dealer"), dealer_help),
            Item("Played by", None, f"Bot: {bot}" if bot else "You", partial(self._turn, "bot"), _BOT_HELP),
        ]

    def draw_detail(self, canvas: Canvas) -> None:
        super().draw_detail(canvas)
        if self.selected < len(_ORDER):
            mosaic(canvas, _EMBLEMS[_ORDER[self.selected]], TEXT_AREA.x + 7, TEXT_AREA.y + 172, 22, self.style.skin)
        if self.selected >= len(SOLO_MODES):
            return
        app, choice = self.app, self._choice(SOLO_MODES[self.selected])
        rules, speed = choice.rules(app.settings), app.settings.play.speed
        setup = new_setup(choice.mode, (Seat(app.profile.name),), choice.dealer, 0, rules, speed=speed)
        best = app.profile.records.get(Contest.of(setup))
        values = {"Your best": words.achievement(best) if best else "None yet"}
        if choice.mode == "stages":
            level = app.profile.rating_in(Contest.of(setup)).level
            values |= {"Your level": str(level), "Finish": words.counted(stage_at(level).finish, "piece")}
        elif choice.mode == "survival":
            values |= {"Par": words.counted(rules.par or 0, "piece"), "At your pace": f"{self._minutes()} min"}
        figures(canvas, values, TEXT_AREA.x, TEXT_AREA.bottom - 116, TEXT_AREA.width)
        canvas.text(f"Dealer: {setup.dealer}", TEXT_AREA.x, TEXT_AREA.bottom - 32, 15, SOFT)
        canvas.text(words.rules_line(rules, speed), TEXT_AREA.x, TEXT_AREA.bottom - 6, 15, DIM, width=TEXT_AREA.width)

    def _choice(self, mode: str) -> launch.Choice:
        changes = {"target": SURVIVAL_TARGETS[self._chosen["length"] or ""]} if mode == "survival" else {}
        return launch.Choice(mode, self._chosen["dealer"], self._chosen["bot"], rule_changes=changes)

    def _minutes(self) -> int:
        bot, par = self._chosen["bot"], self._choice("survival").rules(self.app.settings).par or 0
        return max(1, round(par / (BOTS[bot].pace if bot else self.app.profile.pace) / 60))

    def _start(self, mode: str) -> None:
        launch.start(self.app, self._choice(mode))

    def _gather(self, mode: str) -> None:
        self.app.push(Lobby(self.app, launch.Choice(mode, bot=self._chosen["bot"])))

    def _turn(self, option: str, step: int) -> None:
        self._chosen[option] = _OPTIONS[option][cycled(_OPTIONS[option], self._chosen[option], step)]
