"""A player's level over time, and their records."""

from functools import partial

from msgspec.structs import asdict

from tetris.client.drawing.canvas import RIGHT, Area, Canvas, part
from tetris.client.drawing.charts import Plot, legend, sampled
from tetris.client.drawing.page import Page
from tetris.client.drawing.theme import ACCENT, DIM, HELP, HINDER, SOFT, TEXT
from tetris.client.drawing.widgets import figures, heading
from tetris.client.scenes.launch import watch
from tetris.client.scenes.menu import Item, Menu
from tetris.modes.levels import TOP_LEVEL
from tetris.modes.setup import MODES
from tetris.sitting import words
from tetris.storage.profile import Category, Profile

_MOST_DOTS = 45


class Progress(Menu):
    title = "Progress"
    choose_hint = "Watch the record"

    def list_area(self, page: Page) -> Area:
        return page.list.cut_top(30)[1].cut_bottom(62)[1]

    def items(self) -> list[Item]:
        app = self.app
        records = sorted(
            app.profile.records.items(), key=lambda record: ([*MODES].index(record[0].mode), record[0].dealer)
        )
        return [
            Item(
                _name(category),
                partial(watch, app, app.catalogue.path(entry)),
                words.achievement(entry),
                help=f"{words.rules_line(category.rules, category.speed)} · set on {entry.started:%Y-%m-%d}",
            )
            for category, entry in records
        ]

    def draw_detail(self, canvas: Canvas) -> None:
        heading(canvas, "Records, by mode, dealer and rules", canvas.page.list.x, canvas.page.list.y + 8)
        if item := self.current:
            canvas.paragraph(
                item.help,
                canvas.page.list.x + 18,
                self.list_area(canvas.page).bottom + 26,
                canvas.page.list.width - 36,
                15,
                SOFT,
            )
        else:
            canvas.text(
                "None yet. Finish a game to set one.", canvas.page.list.x, self.list_area(canvas.page).y + 20, 17, SOFT
            )
        draw_profile(canvas, self.app.profile)


def _name(category: Category) -> str:
    mode, rules = MODES[category.mode], asdict(category.rules)
    presets = [name for name, changes in mode.presets.items() if changes.items() <= rules.items()]
    return ", ".join(filter(None, [mode.title, category.edition, *presets[:1]])) + f" · {category.dealer}"


@part
def draw_profile(canvas: Canvas, profile: Profile) -> None:
    area, stages = canvas.page.text, profile.stages
    canvas.text(profile.name, area.x, area.y + 12, 24, TEXT, True, width=area.width - 130)
    canvas.text(f"Level {profile.rating.level}", area.right, area.y + 12, 24, ACCENT, True, RIGHT)
    heading(canvas, "Level over time", area.x, area.y + 62)
    legend(canvas, {"won": HELP, "lost": HINDER}, area.right, area.y + 62)
    plot = Plot(canvas, Area(area.x, area.y + 86, area.width, 250), max(len(stages), 5), TOP_LEVEL)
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
