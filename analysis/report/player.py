"""A player's chapter: their progress from game to game, and the patterns that cost them most."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from analysis.estimate_text import as_number, as_percent
from analysis.estimates import GameLengths, share_estimate
from analysis.export.columns import RULES
from analysis.report.parts import Chapter, Facts, Heading, Paragraph, clock, legend_below, panels, series_colours
from analysis.report.patterns import Habits, Pattern
from tetris.cli.tables import TextTable, Value
from tetris.modes.setup import MODES
from tetris.storage.journal import JournalSummary, stream_records

Totals = dict[str, Any]  # A row of `tetris export --per game`.

MOST_PATTERNS = 8
_SMOOTHED_GAMES = 5
_MOST_DOTS, _MOST_KINDS = 500, 7
_SETTINGS = ("balancing", "speed", *(column.name for column in RULES))

_MEASURES: dict[str, Callable[[Totals], float | None]] = {
    "Level in stages": lambda game: game["next_level"],
    "Pieces that made a hole, in percent": lambda game: game["hole_share"] and 100 * game["hole_share"],
    "Pieces a second": lambda game: 1000 / game["mean_piece_ms"] if game["mean_piece_ms"] else None,
    "Pieces before topping out": lambda game: game["pieces"] if game["ended"] == "topped_out" else None,
}


class Kind(NamedTuple):
    mode: str
    dealer: str
    settings: str  # Those in which this mode's games with this dealer differ.


class Career:
    def __init__(self, name: str, bot: bool) -> None:
        self.name, self.bot = name, bot
        self.games: list[Totals] = []
        self.habits = Habits()

    def add(self, summary: JournalSummary, totals: Totals) -> None:
        hole_share = self.habits.add_game(stream_records(summary.path), totals["board"])
        self.games.append(totals | {"hole_share": hole_share})


def player_chapter(career: Career) -> Chapter:
    games = sorted(career.games, key=lambda game: game["started_at"].timestamp())
    facts = {"games": f"{len(games):,}"} | {
        name: f"{sum(game[name] for game in games):,}" for name in ("pieces", "lines")
    }
    if time := sum(game["duration_ms"] or 0 for game in games):
        facts["time played"] = clock(time)
    if levels := [game["next_level"] for game in games if game["next_level"]]:
        facts["level"] = str(levels[-1])
    for answer, count in Counter(game["answer"] for game in games if game["answer"]).most_common():
        facts[f"felt {answer.replace('_', ' ')}"] = f"{count:,}"
    chapter = Chapter(f"{'Bot' if career.bot else 'Player'} {career.name}", [Facts(facts)])
    kinds = _by_kind(games)
    _draw_progress(chapter, kinds)
    chapter.parts.append(TextTable("Games", [_kind_row(kind, list(played.values())) for kind, played in kinds.items()]))
    chapter.parts += _patterns(career.habits)
    return chapter


def _by_kind(games: list[Totals]) -> dict[Kind, dict[int, Totals]]:
    """The games that can be compared with each other, by their place in the career."""
    by_mode = defaultdict(list)
    for game in games:
        by_mode[game["mode"], game["dealer"]].append(game)
    varied = {
        key: [name for name in _SETTINGS if len({game[name] for game in alike}) > 1] for key, alike in by_mode.items()
    }
    kinds: defaultdict[Kind, dict[int, Totals]] = defaultdict(dict)
    for number, game in enumerate(games, 1):
        mode, dealer = game["mode"], game["dealer"]
        # A rated mode's target and speed follow the level, which is itself the progress.
        names = [name for name in varied[mode, dealer] if not (MODES[mode].rated and name in ("target", "speed"))]
        kinds[Kind(mode, dealer, ", ".join(_setting(name, game[name]) for name in names))][number] = game
    return kinds


def _setting(name: str, value: object) -> str:
    if value is None or isinstance(value, bool):
        return name if value else f"no {name}"
    return f"{name} {value:g}" if isinstance(value, float) else f"{name} {value}"


def _draw_progress(chapter: Chapter, kinds: dict[Kind, dict[int, Totals]]) -> None:
    shown = sorted(kinds, key=lambda kind: -len(kinds[kind]))[:_MOST_KINDS]
    colours = dict(zip(shown, series_colours(len(shown)), strict=True))
    series: defaultdict[str, dict[Kind, list[tuple[int, float]]]] = defaultdict(dict)
    for (title, measure), kind in product(_MEASURES.items(), shown):
        if points := [(n, value) for n, game in kinds[kind].items() if (value := measure(game)) is not None]:
            series[title][kind] = points
    if drawn := {title: lines for title, lines in series.items() if sum(map(len, lines.values())) > 1}:
        caption = (
            f"Each dot is a game. A line is the mean of the last {_SMOOTHED_GAMES} games (more in a long career) with "
            "the same mode, dealer and rules, since only those can be compared. "
            "An adaptive dealer gives a better player harder pieces, so the level and the pace show progress best."
        ) + f" Only the {_MOST_KINDS} commonest kinds of game are drawn." * (len(kinds) > _MOST_KINDS)
        with chapter.chart(caption, 0.5 + 2.4 * -(-len(drawn) // 2), "progress") as figure:
            handles = {}
            for axes, (title, lines) in zip(panels(figure, len(drawn), 2), drawn.items(), strict=True):
                for kind, points in lines.items():
                    handles[", ".join(filter(None, kind))] = _draw_series(axes, colours[kind], *np.array(points).T)
                axes.set(title=title, xlabel="game", ylim=(0, 1.1 * axes.dataLim.ymax or 1))
                axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            legend_below(figure, list(handles.values()), list(handles), longest=48)


def _draw_series(axes: Axes, colour: str, numbers: Any, values: Any) -> Line2D:
    window, stride = np.ones(max(_SMOOTHED_GAMES, len(values) // 20)), -(-len(values) // _MOST_DOTS)
    means = (np.convolve(values, window) / np.convolve(np.ones(len(values)), window))[: len(values)]
    axes.plot(numbers[::stride], values[::stride], "o", color=colour, markersize=3.5, alpha=0.5)
    return axes.plot(numbers[::stride], means[::stride], "-", color=colour)[0]


def _kind_row(kind: Kind, games: list[Totals]) -> dict[str, Value]:
    lengths = GameLengths([max(g["pieces"], 1) for g in games], [g["ended"] == "topped_out" for g in games])
    results = [game["won"] for game in games if game["won"] is not None]
    return {
        "mode": kind.mode,
        "dealer": ", ".join(filter(None, (kind.dealer, kind.settings))),
        "games": len(games),
        "won": f"{sum(results)} of {len(results)}" if results else None,
        "median pieces": None if MODES[kind.mode].unit else as_number(lengths.median()),
        "most lines": max(game["lines"] for game in games),
        "best score": max(game["score"] for game in games),
    }


def _patterns(habits: Habits) -> list[Any]:
    title, patterns = "Patterns that cost most", habits.costly()[:MOST_PATTERNS]
    if not patterns:
        text = f"In {habits.times['']:,} pieces, no piece or run of pieces made more holes than luck would explain."
        return [Heading(title), Paragraph(f"{text} It usually takes a few thousand to tell.")]
    notes = [
        "A piece is compared with the other pieces, and a run with the same ending after anything else. A pattern is "
        "listed only if luck cannot explain it, allowing for how many were tried. Brackets hold 95 % intervals.",
        "An adaptive dealer picks its pieces by the board, so part of a cost may come from when a pattern was dealt.",
    ]
    return [TextTable(title, list(map(_pattern_row, patterns)), notes)]


def _pattern_row(pattern: Pattern) -> dict[str, Value]:
    before, last = pattern.pieces[:-1], pattern.pieces[-1]
    return {
        "pattern": f"{last} after {', '.join(before)}" if before else last,
        "times played": pattern.times,
        "made a hole": as_percent(share_estimate(pattern.holed, pattern.times)),
        "otherwise": as_percent(share_estimate(pattern.other_holed, pattern.other_times)),
        "extra holes": round(pattern.cost),
    }
