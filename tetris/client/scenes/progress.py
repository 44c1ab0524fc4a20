"""A player's level over time, and their best games in each mode."""

from tetris.client.app import App
from tetris.client.drawing.canvas import RIGHT, Area, Canvas, part
from tetris.client.drawing.charts import Plot, legend, sampled
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, HELP, HINDER, SOFT, TEXT
from tetris.client.drawing.widgets import figures, heading
from tetris.client.scenes import standings
from tetris.client.scenes.history import History
from tetris.client.scenes.menu import Item, Menu
from tetris.modes.levels import TOP_LEVEL
from tetris.sitting import words
from tetris.sitting.history import TOP, GameGroup, Listed, game_groups
from tetris.storage.profile import Profile

_MOST_DOTS = 45


class Progress(Menu):
    title = "Progress"
    choose_hint = "Open"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._groups: list[GameGroup] = []
        self._items: list[Item] = []
        self._listed_with: Profile | None = None

    def items(self) -> list[Item]:
        if self._listed_with is not (profile := self.app.profile):  # It is made anew whenever the catalogue changes.
            self._groups, self._listed_with = game_groups(profile), profile
            self._items = [
                Item("Level", value=str(profile.rating.level)),
                *(Item(group.title, self.opener(History, group), group.summary) for group in self._groups),
                Item("Standings", self.opener(standings.Standings), help=standings.ABOUT),
            ]
        return self._items

    def draw_detail(self, canvas: Canvas) -> None:
        if not self.selected:
            draw_profile(canvas, self.app.profile)
        elif self.selected <= len(self._groups):
            _draw_group(canvas, self._groups[self.selected - 1])
        else:
            super().draw_detail(canvas)


def _draw_group(canvas: Canvas, group: GameGroup) -> None:
    area, best = canvas.page.text, next(iter(group.top_tens.values()), [])
    canvas.text(group.title, area.x, area.y + 12, 24, TEXT, True, width=area.width)
    canvas.paragraph(group.rules, area.x, area.y + 44, area.width, 13, DIM)
    heading(canvas, "Top ten" if best else "Latest", area.x, area.y + 96)
    heading(canvas, words.counted(len(group.latest), "game"), area.right, area.y + 96, RIGHT)
    listed = best or [Listed(game, words.result(game)) for game in group.latest[:TOP]]
    for place, ((game, result), row) in enumerate(zip(listed, area.cut_top(112)[1].rows(TOP), strict=False), 1):
        y, colour = row.centre[1], GOLD if best and place == 1 else TEXT
        if best:
            canvas.text(str(place), row.x + 20, y, 15, DIM, True, RIGHT)
        canvas.text(result, row.x + 34 * bool(best), y, 15, colour, width=row.width - 124)
        canvas.text(f"{game.started:%d %b %Y}", row.right, y, 13, SOFT, False, RIGHT)


@part
def draw_profile(canvas: Canvas, profile: Profile) -> None:
    area, stages = canvas.page.text, profile.stages
    canvas.text(profile.name, area.x, area.y + 12, 24, TEXT, True, width=area.width - 130)
    canvas.text(f"Level {profile.rating.level}", area.right, area.y + 12, 24, ACCENT, True, RIGHT)
    heading(canvas, "Level over time", area.x, area.y + 62)
    legend(canvas, {"won": HELP, "lost": HINDER}, area.right, area.y + 62)
    plot = Plot(canvas, Area(area.x, area.y + 86, area.width, area.height - 192), max(len(stages), 5), TOP_LEVEL)
    levels = [stage.setup.rating.level for stage in stages] + [profile.rating.level]
    won = [bool(stage.end and stage.end.reason == "finished") for stage in stages]
    plot.curve([(i, levels[i]) for i in sampled(len(levels))], ACCENT)
    for i in range(len(stages)) if len(stages) <= _MOST_DOTS else ():
        plot.dot(i, levels[i], HELP if won[i] else HINDER, 9)
    plot.dot(len(stages), levels[-1], TEXT, 9)
    plot.ends("first stage", f"{sum(won):,} won of {len(stages):,}" if stages else "")
    if not stages:
        canvas.text("Play stages to find your level.", plot.area.middle, plot.area.y + 62, 15, DIM, False, 0.5)
    totals = {"Games": f"{len(profile.games):,}", "Lines": f"{profile.lines:,}", "Pieces": f"{profile.pieces:,}"}
    figures(canvas, totals | {"Time": words.duration(profile.time)}, area.x, area.bottom - 36, area.width)
