"""Which saved games a command works on."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import msgspec

from analysis.export.rows import SavedBoard
from tetris.dealers.registry import as_recorded
from tetris.errors import BlindError, FileError, OptionError, TetrisError, one_of
from tetris.game.records import Locked
from tetris.modes.setup import MODES
from tetris.parameters import name_in
from tetris.storage.journal import JournalSummary, stream_records
from tetris.storage.listing import EXAMPLES, find_journal, journal_paths, stamp_of, summaries
from tetris.storage.names import name_key
from tetris.wording import counted


@dataclass(frozen=True)
class GameFilter:
    """Names match in any letter case, and an empty filter lets everything through. Days are the player's own.

    A dealer that is named without parameters matches whatever parameters it had.
    """

    players: Sequence[str] = ()
    modes: Sequence[str] = ()
    dealers: Sequence[str] = ()
    studies: Sequence[str] = ()
    since: date | None = None
    until: date | None = None

    def __post_init__(self) -> None:
        for mode in self.modes:
            one_of("mode", mode, MODES)
        if self.since and self.until and self.since > self.until:
            raise OptionError(f"--since {self.since} is after --until {self.until}: swap them")

    def boards(self, summary: JournalSummary) -> list[int]:
        """The boards of a game that are wanted: a match has one for each player."""
        setup, dealers = summary.header.setup, list(map(as_recorded, self.dealers))
        if not (
            _among(setup.mode, self.modes)
            and (_among(setup.dealer, dealers) or _among(name_in(setup.dealer), dealers))
            and _among(setup.trial.study if setup.trial else "", self.studies)
            and (self.since or date.min) <= summary.header.started.date() <= (self.until or date.max)
        ):
            return []
        return [board for board, seat in enumerate(setup.seats) if _among(seat.player, self.players)]


def _among(name: str, wanted: Sequence[str]) -> bool:
    return not wanted or name_key(name) in map(name_key, wanted)


class ChosenGames:
    """The named games, or with no names all in the folder. A damaged one is reported and left out."""

    def __init__(
        self,
        folder: Path,
        names: Sequence[str],
        wanted: GameFilter,
        warn: Callable[[TetrisError], object],
        blind: bool = False,
    ) -> None:
        """With `blind`, a study's games are left out unless the filter names the study."""
        self._wanted, self._warn, self._blind = wanted, warn, blind and not wanted.studies
        named = {path.resolve(): path for name in names for path in _journals_named(folder, name)}
        self._paths = list(named.values()) if names else journal_paths(folder)
        self._place = ", ".join(names) or folder
        self.found = self.damaged = 0

    def __iter__(self) -> Iterator[list[SavedBoard]]:
        """The wanted boards of each game."""
        names, hidden = set(), 0
        for summary in without_copies(filter(self._wanted.boards, summaries(self._paths, self._report))):
            if self._blind and summary.header.setup.trial:
                hidden += 1
                continue
            self.found += 1
            name = str(summary.path) if summary.game in names else summary.game
            names.add(name)
            yield [SavedBoard(name, summary, board) for board in self._wanted.boards(summary)]
        if hidden:
            left_out = BlindError(f"left out {counted(hidden, 'game')}")
            if not self.found:
                raise left_out
            self._warn(left_out)
        if self.damaged and not self.found:
            raise FileError("no game could be read: mend the damage above, or choose other games")
        if not self.found and self._wanted.studies:
            self._check_studies()
        if not self.found:
            filtered = " that pass the filters" * (any(vars(self._wanted).values()))
            raise FileError(f"there are no games{filtered} in {self._place}: `tetris games` lists what is there")

    def _check_studies(self) -> None:
        trials = (summary.header.setup.trial for summary in summaries(self._paths, self._warn))
        known = sorted({trial.study for trial in trials if trial})
        if known and any(_among(study, known) for study in self._wanted.studies):
            return
        wanted = self._wanted.studies[0]
        if known:
            advice = f"choose from {', '.join(map(repr, known))}"
        elif wanted.lower().endswith(".toml"):
            advice = "give the `name` that is written in that file"
        else:
            advice = "give --saves the folder in which it was played, or for a dry run the `dry-runs` inside that"
        raise FileError(f"there are no games of the study {wanted!r} in {self._place}: {advice}")

    def leave_out(self, error: FileError) -> None:
        """The game just given turned out to be damaged further in."""
        self.found -= 1
        self._report(error)

    def _report(self, error: FileError) -> None:
        if len(self._paths) == 1:
            raise error
        self.damaged += 1
        self._warn(error)


def without_copies(journals: Iterable[JournalSummary]) -> Iterator[JournalSummary]:
    """Each game once, from its fullest copy. Copies that were played on in different ways are different games."""
    by_header = defaultdict(list)
    for journal in journals:
        by_header[msgspec.json.encode(journal.header)].append(journal)
    for copies in by_header.values():
        kept: list[JournalSummary] = []
        for copy in sorted(copies, key=_progress, reverse=True):
            if not any(_contains(fuller, copy) for fuller in kept):
                kept.append(copy)
        yield from kept


def _progress(journal: JournalSummary) -> tuple[bool, int, int]:
    return bool(journal.end), len(journal.answers), stamp_of(journal.path).size


def _contains(fuller: JournalSummary, copy: JournalSummary) -> bool:
    ours, theirs = ((r for r in stream_records(journal.path) if type(r) is Locked) for journal in (fuller, copy))
    try:
        same = all(lock == next(ours, None) for lock in theirs)
        deque(ours, maxlen=0)  # Damage further on would cost the whole game.
    except FileError:
        return False  # Both are kept, and the damaged one is reported when its turn comes.
    return same


def _journals_named(folder: Path, name: str) -> list[Path]:
    if os.path.isdir(name):  # noqa: PTH112 - Path.is_dir raises on an overlong name.
        return journal_paths(Path(name))
    return journal_paths(folder / EXAMPLES) if name == EXAMPLES else [find_journal(folder, name)]
