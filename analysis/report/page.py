"""Choosing a report's chapters, and writing the page."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from analysis.export.frames import game_totals
from analysis.export.rows import SavedBoard
from analysis.export.selection import ChosenGames, GameFilter
from analysis.report.benchmark import benchmark_chapter
from analysis.report.for_print import write_for_print
from analysis.report.game import game_chapter
from analysis.report.parts import Chapter, Paragraph
from analysis.report.player import Career, Totals, player_chapter
from tetris import __version__
from tetris.errors import FileError, OptionError, TetrisError
from tetris.storage.files import is_journal
from tetris.storage.names import name_key
from tetris.storage.outputs import FileKind, check_output, writing

MOST_GAMES = 20
REPORT_FILE = FileKind("a report", (".html", ".htm"), lambda path: b">Made by Adaptive Tetris" in path.read_bytes())


def write_report(
    sources: Sequence[str],
    players: Sequence[str],
    saves: Path,
    output: Path,
    warn: Callable[[TetrisError], object],
    formats: Sequence[str] = (),
    blind: bool = False,
) -> list[Path]:
    """Sources are games and files of results. With none, the report is about every saved game's player."""
    check_output(output, REPORT_FILE)
    tables = [source for source in sources if _is_table(source)]
    names = [source for source in sources if source not in tables]
    chapters = [benchmark_chapter(Path(table)) for table in tables]
    if names or not tables:
        chosen_games = ChosenGames(saves, names, GameFilter(players), warn, blind)
        chapters += _saved_chapters(chosen_games, MOST_GAMES if names else 1, bots_wanted=bool(players))
    return write_page(chapters, output, formats)


def write_study_report(
    study: str,
    sources: Sequence[str],
    players: Sequence[str],
    saves: Path,
    output: Path,
    warn: Callable[[TetrisError], object],
    formats: Sequence[str] = (),
) -> list[Path]:
    """Sources are folders of journals, such as one from each machine."""
    from analysis.report.study import study_chapter  # Only this report needs scipy.stats, which is slow to load.
    from analysis.study.results import read_study

    check_output(output, REPORT_FILE)
    if not study.strip():
        raise OptionError("--study needs a name: give the one at the top of the study's file")
    results = read_study(ChosenGames(saves, sources, GameFilter(players, studies=[study]), warn))
    return write_page([study_chapter(results)], output, formats)


def write_page(chapters: Sequence[Chapter], output: Path, formats: Sequence[str] = ()) -> list[Path]:
    """Returns the files of figures and tables in `formats`, which go in a folder with the page's name."""
    pages = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    pages.filters["kind"] = lambda part: type(part).__name__
    with writing(output, REPORT_FILE) as draft:
        page = pages.get_template("page.html").render(chapters=chapters, version=__version__)
        draft.write_text(page, "utf-8", errors="replace")
    return write_for_print(chapters, formats, output.with_suffix(""))


def _is_table(source: str) -> bool:
    path = Path(source)
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name.
        return path.suffix.lower() in (".csv", ".parquet")
    return not is_journal(path)


def _saved_chapters(chosen_games: ChosenGames, most_games: int, bots_wanted: bool) -> list[Chapter]:
    careers: dict[tuple[str, bool], Career] = {}
    latest: deque[tuple[list[SavedBoard], list[Totals]]] = deque(maxlen=most_games)
    for boards in chosen_games:
        try:
            totals = game_totals(boards)
        except FileError as error:
            chosen_games.leave_out(error)
            continue
        latest.append((boards, totals))
        for board, row in zip(boards, totals, strict=True):
            seat = board.seat
            career = careers.setdefault((name_key(seat.player), seat.bot), Career(seat.player, seat.bot))
            career.add(board.journal, row)
    people = [career for career in careers.values() if not career.bot]
    chosen = list(careers.values()) if bots_wanted or not people else people
    games = [game_chapter(*game) for game in latest]
    if chosen_games.found > most_games:
        shown = f"the last {most_games} are" if most_games > 1 else "the last is"
        games[0].parts.insert(
            0, Paragraph(f"Of {chosen_games.found:,} games, only {shown} drawn. Name others to see them.")
        )
    return [player_chapter(career) for career in chosen if chosen_games.found > 1] + games
