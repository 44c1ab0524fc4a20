"""Who left a study, and what its participants said to the questions that are not outcomes."""

from collections import Counter
from collections.abc import Iterator

from scipy import stats

from analysis.report.parts import Heading, Paragraph, Part
from analysis.report.study_tests import as_p
from analysis.study.results import StudyResults
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.modes.protocol import StudyQuestion
from tetris.wording import counted

_EVERYONE = "everyone"


def dropouts(results: StudyResults) -> Iterator[Part]:
    protocol, people = results.protocol, results.participants
    leavers = [person for person in people if not person.finished]
    played = Counter(name for person in people for name in {game.condition for game in person.games})
    left = Counter(person.games[-1].condition for person in leavers if person.games)
    games = Counter(game.condition for game in results.games)
    given_up = Counter(game.condition for game in results.games if game.totals["ended"] == "abandoned")
    rows: dict[str, dict[str, Value]] = {
        name: {
            "condition": name,
            "people": played[name],
            "games": games[name],
            "games given up": given_up[name],
            "people who stopped in or after it": left[name],
        }
        for name in protocol.conditions
    }
    notes = [f"Of {counted(len(people), 'participant')}, {len(leavers)} did not play every game."]
    if leavers:
        notes.append("They may yet come back. If many stop in one condition, those who stay can make it look better.")
    if left and protocol.design == "between":
        for name, row in rows.items():
            counts = [[left[group], played[group] - left[group]] for group in (name, protocol.reference)]
            row["p"] = None if name == protocol.reference else as_p(stats.fisher_exact(counts).pvalue)
        notes.append(f"p is from Fisher's exact test of the share who stopped, against “{protocol.reference}”.")
    yield TextTable("Dropouts", list(rows.values()), notes) if rows else Paragraph(notes[0])
    if leavers:
        stopped: list[dict[str, Value]] = [
            {
                "participant": person.name,
                "games played": TableCell(f"{sum(game.over for game in person.games)} of {protocol.games}"),
                "last condition": person.games[-1].condition if person.games else "none yet",
            }
            for person in leavers
        ]
        yield TextTable("Who stopped", stopped)


def other_answers(results: StudyResults) -> Iterator[Part]:
    for question in results.protocol.questions:
        given = list(_given(results, question))
        if question in results.protocol.ratings or not given:
            continue
        if question.kind == "text":
            yield Heading(question.text)
            yield from (Paragraph(f"{who}: {reply}") for who, _, reply in given if reply is not None)
            if skipped := sum(reply is None for _, _, reply in given):
                yield Paragraph(f"Skipped {counted(skipped, 'time')}.")
        else:
            yield _counts(question, given)


def _given(results: StudyResults, question: StudyQuestion) -> Iterator[tuple[str, str, int | str | None]]:
    """Who answered, the group that the answer counts in, and the answer."""
    for person in results.participants:
        if question.when == "after":
            for game in person.games:
                if question.name in game.replies:
                    who = f"{person.name}, game {game.order}, {game.condition}"
                    yield who, f"in {game.condition}", game.replies[question.name]
        elif question.name in person.replies and results.protocol.design == "between":
            group = f"in {person.games[0].condition}" if person.games else "in no condition yet"
            yield f"{person.name}, {group}", group, person.replies[question.name]
        elif question.name in person.replies:
            yield person.name, _EVERYONE, person.replies[question.name]


def _counts(question: StudyQuestion, given: list[tuple[str, str, int | str | None]]) -> TextTable:
    counts = Counter((group, reply) for _, group, reply in given)
    ends = {1: question.low, question.points: question.high}
    names: dict[int | str | None, str] = {
        option: f"{option}, {ends[option]}" if option in ends else str(option) for option in question.options
    }
    names |= {None: "(skipped)"} if question.optional else {}
    groups = sorted({group for group, _ in counts})
    return TextTable(
        question.text, [{"answer": name, **{g: counts[g, option] for g in groups}} for option, name in names.items()]
    )
