"""A game's chapter: for each board, fitness against the target, pressure, the pieces dealt and the final stack."""

from array import array
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from analysis.export.rows import SavedBoard
from analysis.report.parts import (
    BLUE,
    GREEN,
    GREY,
    RED,
    Chapter,
    Facts,
    FinalBoard,
    Heading,
    clock,
    legend_below,
    stripe_ties,
)
from analysis.report.search import SearchTrace, draw_search
from tetris.engine.pieces import LETTERS
from tetris.engine.rules import Rules
from tetris.game.records import Dealt, Locked
from tetris.modes.picture import EMPTY, Picture
from tetris.modes.records import Record
from tetris.storage.journal import JournalSummary, stream_records

MOST_POINTS, MOST_LETTERS = 1500, 1000
_TRACED = ("n", "time", "lines", "fitness", "blanks", "target_blanks", "pressure")


class _Board:
    def __init__(self, rules: Rules, board: int) -> None:
        self.picture, self.dealt, self.search = Picture(rules, board), bytearray(), SearchTrace()
        self._traces = {name: array("f") for name in _TRACED}

    def apply(self, record: Record) -> None:
        self.picture.apply(record)
        if isinstance(record, Dealt) and record.board == self.picture.board:
            self.dealt += record.piece.encode()
            if record.search:
                self.search.add(record.search)
        elif isinstance(record, Locked) and record.board == self.picture.board:
            for name, trace in self._traces.items():
                trace.append(getattr(record, name))

    def __getitem__(self, name: str) -> Any:
        return np.asarray(self._traces[name])

    def drawn(self) -> Any:
        """Which pieces a chart shows: all, or in a long game an even sample."""
        return np.linspace(0, len(self["n"]) - 1, min(len(self["n"]), MOST_POINTS)).astype(int)


def game_chapter(wanted: list[SavedBoard], totals: list[dict[str, Any]]) -> Chapter:
    summary, setup = wanted[0].journal, wanted[0].setup
    boards = [_Board(setup.rules, board) for board in range(len(setup.seats))]
    for record in stream_records(summary.path):
        for board in boards:
            board.apply(record)
    chapter = Chapter(f"Game {wanted[0].game}", [Facts(_setting(summary, totals[0]))])
    if setup.match:
        _draw_match(chapter, boards, [seat.player for seat in setup.seats])
    for row in totals:
        number = row["board"]
        chapter.parts += [Heading(setup.seats[number].player), Facts(_outcome(row))]
        if row["pieces"]:
            _draw_course(chapter, boards[number], setup.rules)
        chapter.parts.append(_well(boards[number], setup.rules))
        draw_search(chapter, boards[number].search)
    return chapter


def _known(facts: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in facts.items() if value is not None}


def _setting(summary: JournalSummary, totals: Mapping[str, Any]) -> dict[str, str]:
    rules = summary.header.setup.rules
    return _known(
        {
            "started": summary.header.started.isoformat(" ", "minutes")[:16],
            **{name: totals[name] for name in ("mode", "level", "dealer", "balancing", "study", "condition", "seed")},
            "well": f"{rules.width} by {rules.height}",
            "ended": totals["ended"].replace("_", " "),
            "time": totals["duration_ms"] and clock(totals["duration_ms"]),
        }
    )


def _outcome(totals: Mapping[str, Any]) -> dict[str, str]:
    paced = totals["mean_piece_ms"]
    return _known(
        {
            "won": {True: "yes", False: "no"}.get(totals["won"]),
            "rounds won": totals["rounds_won"],
            **{name: f"{totals[name]:,}" for name in ("pieces", "lines", "score")},
            "on target": f"{100 * totals['on_target']:.0f} %" if totals["pieces"] else None,
            "time a piece": f"{paced / 1000:.2f} s" if paced else None,
            "keys a piece": f"{totals['key_presses'] / totals['pieces']:.1f}" if paced else None,
            "felt": totals["answer"] and totals["answer"].replace("_", " "),
        }
    )


def _draw_match(chapter: Chapter, boards: list[_Board], names: list[str]) -> None:
    with chapter.chart("Lines cleared on each board, as the match went on.", 2.9, "match") as figure:
        axes = figure.subplots()
        for board in boards:
            shown = board.drawn()
            axes.step([0, *board["time"][shown] / 1000], [0, *board["lines"].cumsum()[shown]], where="post")
        axes.set(xlabel="seconds", ylabel="lines")
        legend_below(figure, axes.lines, names)
        stripe_ties(axes, list(axes.lines))


def _draw_course(chapter: Chapter, board: _Board, rules: Rules) -> None:
    caption = (
        "Blanks are the empty cells in the rows that the stack reaches, and fitness is their share of all cells, "
        "cleared lines included. The dealer answers the distance from the target with pressure."
    )
    shown = board.drawn()
    pieces = shown + 1
    fitness, blanks, target, pressure = (board[name][shown] for name in _TRACED[3:])
    with chapter.chart(caption, 5.4, "course") as figure:
        top, middle, bottom = figure.subplots(3, sharex=True, height_ratios=(3, 3, 2))
        wanted = 100 * target / (4 * board["n"][shown] + target)  # The target's blanks, as a density.
        _against_target(top, "Fitness, in percent", pieces, fitness, wanted)
        # The first few pieces leave most of their rows empty, which would flatten the rest.
        top.set_ylim(0, 1.15 * max(2 * wanted[-1], fitness[min(30, len(fitness) // 2) :].max(), 1))
        _against_target(middle, "Blanks", pieces, blanks, target)
        middle.fill_between(
            pieces, target - rules.width, target + rules.width, color=GREEN, alpha=0.15, linewidth=0, label="on target"
        )
        middle.set_ylim(bottom=0)
        for side, colour in ((np.maximum(pressure, 0), RED), (np.minimum(pressure, 0), BLUE)):
            bottom.fill_between(pieces, side, color=colour, alpha=0.75, linewidth=0)
        bottom.set_yticks((-1, 0, 1), ("helps", "0", "hinders"))
        bottom.set(
            title="Pressure" if pressure.any() else "Pressure: none in this game", xlabel="pieces", ylim=(-1.05, 1.05)
        )
        for axes in (top, middle, bottom):
            for start in np.flatnonzero(board["n"] == 1)[1:]:
                axes.axvline(start + 0.5, color=GREY, linestyle=":", label="new round")
        handles = dict(zip(*middle.get_legend_handles_labels()[::-1], strict=True))
        legend_below(figure, list(handles.values()), list(handles))


def _against_target(axes: Axes, title: str, pieces: Any, measured: Any, target: Any) -> None:
    axes.plot(pieces, measured, color=BLUE, linestyle="-", linewidth=1.2, label="played")
    axes.plot(pieces, target, color=GREEN, linestyle="--", label="target")
    axes.set_title(title)


def _well(board: _Board, rules: Rules) -> FinalBoard:
    rows = board.picture.rows + [EMPTY * rules.width] * (rules.height - len(board.picture.rows))
    dealt = board.dealt.decode()
    counts = {
        letter: f"{dealt.count(letter):,} dealt, longest wait {max(map(len, dealt.split(letter)))}"
        for letter in LETTERS
    }
    caption = (
        f"The last {MOST_LETTERS:,} of {len(dealt):,} pieces dealt" if dealt[MOST_LETTERS:] else "The pieces dealt"
    )
    return FinalBoard(rows[::-1], len(rows) - rules.height, dealt[-MOST_LETTERS:], caption, counts)
