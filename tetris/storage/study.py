"""A study under way: where each participant has got to, and what they have to do next.

Nothing is stored but journals, so a study survives any interruption.
"""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from contextlib import chdir
from itertools import cycle
from operator import ne
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from tetris.errors import FileError, TetrisError
from tetris.game.records import Dealt
from tetris.modes.levels import TOP_LEVEL, Rating, stage_at
from tetris.modes.protocol import CONSENT, Protocol, StudyQuestion, check_words
from tetris.modes.records import Record
from tetris.modes.session import Plugins, Session
from tetris.modes.setup import MODES, Seat, Setup, Trial, mode_rules, new_setup
from tetris.storage.journal import JournalSummary, read_replies, stream_records
from tetris.storage.listing import journal_paths, summaries
from tetris.storage.names import name_key, tidy_name
from tetris.storage.plugins import SEQUENCE, PluginClass, load_dealer
from tetris.storage.recorder import Recorder, resume
from tetris.storage.study_design import MAX_NAME, PRACTICE, Condition, StudyDesign, schedules
from tetris.storage.study_files import dealer_content
from tetris.storage.study_replays import dealt_differently, is_repeatable
from tetris.storage.toml_files import read_toml

Need = Literal["consent", "reply", "play", "resume", "answer"]


class StudyStep(NamedTuple):
    """What comes next: agree, reply to `question`, start `setup`, go on with `journal`, or say how the game felt."""

    need: Need
    setup: Setup  # Its trial's order is 0 for practice, and otherwise runs from 1 to `games`.
    plugins: Plugins
    games: int
    journal: Path | None  # The first game's is made early, to hold the consent and the replies that come before it.
    question: StudyQuestion | None = None
    begun: bool = False  # Whether a piece has been placed in this game.


class Study:
    def __init__(self, path: Path) -> None:
        """Reads the file and loads its dealers, so that a mistake shows before anyone sits down to play."""
        self.path, self._digest = path.resolve(), ""
        self._plugins_checked = False
        self.design = design = read_toml(path, StudyDesign)
        self.protocol = design.protocol
        self._conditions = {condition.name: condition for condition in design.conditions}
        if design.practice:
            self._conditions[PRACTICE] = Condition(PRACTICE, design.practice.dealer)
        try:
            with chdir(self.path.parent):  # Paths in the file start from its own folder.
                self._dealers = {name: load_dealer(condition.dealer) for name, condition in self._conditions.items()}
                self._contents = {name: dealer_content(*dealer) for name, dealer in self._dealers.items()}
        except TetrisError as error:
            raise FileError(f"{path}: {error}") from error
        games = [
            (name, _terms(self.setup(Seat(""), name, int(name != PRACTICE))), content)
            for name, content in self._contents.items()
        ]
        terms = [msgspec.to_builtins(self.protocol), design.level, games]
        self._digest = hashlib.sha256(json.dumps(terms).encode()).hexdigest()[:16]

    def next_step(self, player: str, saves: Path, on_damage: Callable[[FileError], object]) -> StudyStep | None:
        """None once the player has finished. Call it again after each game and each answer."""
        check_words("a player's ID", player, MAX_NAME)
        player = tidy_name(player)
        played = self._played(saves, on_damage)
        own = played.get(name_key(player), {})
        seat = Seat(next((summary.header.setup.seats[0].player for summary in own.values()), player))
        ratings: dict[str, Rating | None] = {}
        for order, condition in self.numbered(self._schedule(player, played)):
            summary = own.get(order)
            setup = summary.header.setup if summary else self.setup(seat, condition, order, ratings.get(condition))
            if due := self._due(order, summary):
                journal, begun = summary and summary.path, bool(summary and (summary.end or summary.last_lock))
                return StudyStep(due[0], setup, self.plugins(condition), self.protocol.games, journal, due[1], begun)
            ratings[condition] = summary.end.rating if summary and summary.end else None
        return None

    def numbered(self, schedule: list[str]) -> list[tuple[int, str]]:
        """Each game's order and condition, practice included."""
        return list(enumerate([PRACTICE, *schedule]))[not self.design.practice :]

    def _due(self, order: int, summary: JournalSummary | None) -> tuple[Need, StudyQuestion | None] | None:
        """The first thing that one game still lacks."""
        protocol, is_first = self.protocol, order == int(not self.design.practice)
        replies = read_replies(summary.path) if summary and (protocol.questions or protocol.consent) else {}
        if is_first and protocol.consent and CONSENT not in replies:
            return "consent", None
        if question := _unanswered(protocol.asked("before") * is_first, replies):
            return "reply", question
        if not summary:
            return "play", None
        if not summary.answers:
            return "answer" if summary.end else "resume", None
        later = protocol.asked("after") * bool(order) + protocol.asked("end") * (order == protocol.games)
        return ("reply", question) if (question := _unanswered(later, replies)) else None

    def plugins(self, condition: str) -> Plugins:
        return Plugins(self._dealers[condition][1])

    def resume(self, step: StudyStep) -> tuple[Session, Recorder, list[Record]]:
        """As `recorder.resume`, with the dealer that the study's file names."""
        assert step.journal and step.setup.trial
        journal = step.journal.resolve()
        with chdir(self.path.parent):
            return resume(journal, self._dealers[step.setup.trial.condition][0])

    def setup(self, seat: Seat, condition: str, order: int, earned: Rating | None = None) -> Setup:
        """`earned` is the rating that the player's last game in this condition gave."""
        design, chosen = self.design, self._conditions[condition]
        shared = {name: getattr(design, name) for name in ("width", "height", "preview", "hold")}
        seconds = (design.practice and not order and design.practice.seconds) or design.seconds
        return new_setup(
            design.mode,
            (seat,),
            self._dealers[condition][0],
            design.draw(seat.player.casefold(), order),
            mode_rules(design.mode, **shared, target=chosen.target, fairness=chosen.fairness),
            speed=float(design.speed),
            time_limit=round(1000 * seconds),
            trial=Trial(design.name, condition, order, self._digest, self.protocol),
            rating=self._rating(earned) if MODES[design.mode].rated else Rating(),
        )

    def _rating(self, earned: Rating | None) -> Rating:
        """The level moves only among those that look like the first, or a player could tell their conditions apart."""
        first = Rating(self.design.level) if self.design.level else Rating()
        looks = {level: (stage_at(level).finish, stage_at(level).gentle) for level in range(1, TOP_LEVEL + 1)}
        alike, wanted = [level for level in looks if looks[level] == looks[first.level]], earned or first
        return msgspec.structs.replace(wanted, level=min(alike, key=lambda level: abs(level - wanted.level)))

    def _played(self, saves: Path, on_damage: Callable[[FileError], object]) -> dict[str, dict[int, JournalSummary]]:
        """This study's journals by player, in the order in which they joined, and then by order."""
        played: dict[str, dict[int, JournalSummary]] = {}
        for summary in summaries(journal_paths(saves), on_damage):
            setup = summary.header.setup
            if setup.trial and name_key(setup.trial.study) == name_key(self.design.name) and not setup.seats[0].bot:
                if not self._would_give(summary, setup.trial):
                    raise self._changed(summary)
                played.setdefault(name_key(setup.seats[0].player), {})[setup.trial.order] = summary
        for player in played:
            self._schedule(player, played)
        if not self._plugins_checked:
            self._check_plugins([summary for own in played.values() for summary in own.values()], on_damage)
            self._plugins_checked = True
        return played

    def _check_plugins(self, games: list[JournalSummary], warn: Callable[[FileError], object]) -> None:
        """No digest can cover whatever a plug-in reads, so it has to deal some earlier games again."""
        for condition, (_, make) in self._dealers.items():
            own = [game for game in games if (trial := game.header.setup.trial) and trial.condition == condition]
            if isinstance(make, PluginClass) and (changed := dealt_differently(own, Plugins(make), warn)):
                if is_repeatable(changed.header.setup, Plugins(make)):
                    raise FileError(
                        f"a plug-in of {self.path.name} now deals game {changed.game} differently, so it or its data "
                        "has changed: undo the change, or give the study a new name"
                    )
                warn(
                    FileError(
                        "a plug-in deals differently each time, so a change to its data would go unnoticed: "
                        "let it take all chance from view.random"
                    )
                )

    def _would_give(self, summary: JournalSummary, trial: Trial) -> bool:
        """Whether the study as it is now would have set this game. Without a digest, the game itself has to tell."""
        if trial.design or trial.condition not in self._conditions:
            return trial.design == self._digest
        if self.protocol != Protocol(self.protocol.conditions, self.protocol.repeats):
            return False  # Version 0.1.0 had nothing more.
        setup = summary.header.setup
        if setup.dealer.lower().startswith(SEQUENCE):
            dealt = (record.piece for record in stream_records(summary.path) if isinstance(record, Dealt))
            if any(map(ne, dealt, cycle(self._contents[trial.condition]))):
                return False
        return _terms(setup) == _terms(self.setup(setup.seats[0], trial.condition, trial.order))

    def _schedule(self, player: str, played: dict[str, dict[int, JournalSummary]]) -> list[str]:
        """An ID's number gives its group, on any machine; without one, players take the groups as they come."""
        groups, own = schedules(self.protocol), played.get(key := name_key(player), {})
        number = re.search(r"[0-9]+$", key)
        group = self.design.group_of(int(number[0]) if number else [*played, key].index(key) + 1)
        done = {order: trial.condition for order, game in own.items() if order and (trial := game.header.setup.trial)}
        # Without a number, what was played outranks the group, which shifts if an earlier player's journals go.
        for shift in range(1 if number else len(groups)):
            schedule = groups[(group + shift) % len(groups)]
            if done.items() <= dict(enumerate(schedule, 1)).items():
                return schedule
        raise self._changed(own[max(own)])

    def _changed(self, summary: JournalSummary) -> FileError:
        return FileError(
            f"{self.path.name}, or a file that it names, has changed since game {summary.game} was played: "
            "undo the change, or give the study a new name"
        )


def _terms(setup: Setup) -> tuple[object, ...]:
    """Journals keep a digest of these, so the list is spelled out: a new rule must not change it."""
    rules = setup.rules
    shape = rules.width, rules.height, rules.preview, rules.hold, rules.target, rules.fairness
    return setup.mode, *shape, setup.dealer, setup.speed, setup.time_limit, setup.seed


def _unanswered(questions: list[StudyQuestion], replies: Mapping[str, object]) -> StudyQuestion | None:
    return next((question for question in questions if question.name not in replies), None)
