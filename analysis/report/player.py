"""A player's chapter: their progress from game to game, and the patterns that cost them most."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from analysis.estimate_text import as_number, as_percent
from analysis.estimates import GameLengths, share_estimate
from analysis.report.parts import BLUE, ORANGE, Chapter, Facts, Heading, Paragraph, clock, panels
from analysis.report.patterns import Habits, Pattern
from tetris.cli.tables import TextTable, Value
from tetris.modes.setup import MODES
from tetris.storage.journal import JournalSummary, stream_records

Totals = dict[str, Any]  # A row of `tetris export --per game`.

MOST_PATTERNS = 8
_SMOOTHED_GAMES = 5
_MOST_DOTS = 500

_MEASURES: dict[str, Callable[[Totals], float | None]] = {
    "Level in stages": lambda game: game["next_level"],
    "Pieces that made a hole, in percent": lambda game: game["hole_share"] and 100 * game["hole_share"],
    "Pieces a second": lambda game: 1000 / game["mean_piece_ms"] if game["mean_piece_ms"] else None,
    "Pieces before topping out": lambda game: game["pieces"] if game["ended"] == "topped_out" else None,
}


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
    _draw_progress(chapter, games)
    chapter.parts.append(_by_kind_of_game(games))
    chapter.parts += _patterns(career.habits)
    return chapter


def _draw_progress(chapter: Chapter, games: list[Totals]) -> None:
    series = {
        title: points
        for title, measure in _MEASURES.items()
        if len(points := [(n, value) for n, game in enumerate(games, 1) if (value := measure(game)) is not None]) > 1
    }
    if series:
        caption = (
            f"Each dot is a game, and the line is the mean of the last {_SMOOTHED_GAMES} or, in a long career, more. "
            "An adaptive dealer gives a better player harder pieces, so the level and the pace show progress best."
        )
        with chapter.chart(caption, 2.4 * -(-len(series) // 2)) as figure:
            for axes, (title, points) in zip(panels(figure, len(series), 2), series.items(), strict=True):
                _draw_series(axes, title, *np.array(points).T)


def _draw_series(axes: Axes, title: str, numbers: Any, values: Any) -> None:
    window, stride = np.ones(max(_SMOOTHED_GAMES, len(values) // 20)), -(-len(values) // _MOST_DOTS)
    means = (np.convolve(values, window) / np.convolve(np.ones(len(values)), window))[: len(values)]
    axes.plot(numbers[::stride], values[::stride], "o", color=BLUE, markersize=3.5, alpha=0.6)
    axes.plot(numbers[::stride], means[::stride], "-", color=ORANGE)
    axes.set(title=title, xlabel="game", ylim=(0, 1.1 * values.max() or 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _by_kind_of_game(games: list[Totals]) -> TextTable:
    kinds: defaultdict[tuple[str, str], list[Totals]] = defaultdict(list)
    for game in games:
        kinds[game["mode"], game["dealer"]].append(game)
    return TextTable("Games", [_kind_row(*kind, played) for kind, played in kinds.items()])


def _kind_row(mode: str, dealer: str, games: list[Totals]) -> dict[str, Value]:
    lengths = GameLengths([max(g["pieces"], 1) for g in games], [g["ended"] == "topped_out" for g in games])
    results = [game["won"] for game in games if game["won"] is not None]
    return {
        "mode": mode,
        "dealer": dealer,
        "games": len(games),
        "won": f"{sum(results)} of {len(results)}" if results else None,
        "median pieces": None if MODES[mode].unit else as_number(lengths.median()),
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
