"""A study's chapter: its main test, each condition's outcomes, and what could make them mislead."""

from collections.abc import Iterator

import numpy as np

from analysis.report.parts import Chapter, Facts, Heading, Paragraph, Part
from analysis.report.study_charts import draw_by_order, draw_effects, draw_ratings, draw_times
from analysis.report.study_people import dropouts, other_answers
from analysis.report.study_tests import main_test, method, order_effects, other_tests, participants_needed
from analysis.study.comparison import Observations, survival
from analysis.study.contrasts import Observed, contrasts, observed_outcomes
from analysis.study.outcomes import Outcome
from analysis.study.results import StudyResults
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.wording import counted


def study_chapter(results: StudyResults) -> Chapter:
    chapter = Chapter(f"Study {results.name}", list(_opening(results)))
    if observed := observed_outcomes(results):
        made, conditions = contrasts(results, observed), results.protocol.conditions
        leading = next((contrast for contrast in made if contrast.advice), None)
        chapter.parts += [*main_test(results, observed, made), _outcomes(results, observed)]
        draw_ratings(chapter, observed, conditions)
        draw_times(chapter, observed, conditions)
        chapter.parts += other_tests(made)
        draw_effects(chapter, made, conditions)
        chapter.parts += order_effects(results, observed)
        outcome = leading.outcome if leading else next(iter(observed))
        draw_by_order(chapter, outcome, observed[outcome], results.protocol)
        chapter.parts += participants_needed(leading)
    else:
        chapter.parts.append(Paragraph("Nobody has played more than the practice yet."))
    chapter.parts += [*dropouts(results), *other_answers(results)]
    if observed:
        chapter.parts += [Heading("Method"), *method(results.protocol)]
    return chapter


def _opening(results: StudyResults) -> Iterator[Part]:
    yield Facts(
        {
            "Design": f"{results.protocol.design} subjects",
            "Mode": results.mode,
            "Began": f"{len(results.participants):,}",
            "Played every game": f"{sum(participant.finished for participant in results.participants):,}",
            "Games, without practice": f"{len(results.games):,}",
        }
    )
    if results.bots:
        yield Paragraph("This is a dry run. Bots played it and answered nothing, so it says nothing about people.")
    if len(versions := sorted({game.totals["version"] for game in results.games})) > 1:
        yield Paragraph(f"These games come from versions {' and '.join(versions)}, whose dealers may differ.")
    if results.damaged:
        yield Paragraph(f"Left out: {counted(results.damaged, 'damaged journal')}, which may belong to this study.")


def _outcomes(results: StudyResults, observed: Observed) -> TextTable:
    # A heading holds the dealer too, so that no condition's name can be the first column's.
    dealers = {game.condition: game.setup.dealer for game in results.games}
    headings = {
        number: f"{name} ({dealers[name]})"
        for number, name in enumerate(results.protocol.conditions)
        if name in dealers
    }
    rows: list[dict[str, Value]] = [
        {"outcome": outcome.name}
        | {heading: _typical(outcome, games.where(games.condition == number)) for number, heading in headings.items()}
        for outcome, games in observed.items()
    ]
    notes = ["Each figure is the median over the games, with the quartiles. For yes or no, it is the share of yes."]
    return TextTable("Outcomes", rows, notes + [f"{outcome.name}: {outcome.meaning}." for outcome in observed])


def _typical(outcome: Outcome, games: Observations) -> TableCell:
    if not len(games.value):
        return TableCell("")
    if outcome.kind == "share":
        return TableCell(f"{100 * games.value.mean():.0f} %", f"{games.value.sum():.0f} of {len(games.value)}")
    values, above = survival(games)
    low, middle, high = (
        _number(values[reached.argmax()]) if (reached := above <= share + 1e-9).any() else f">{_number(values[-1])}"
        for share in (0.75, 0.5, 0.25)
    )
    quartiles = "" if low.startswith(">") else f"{low} to {high}"
    censored = f"{np.count_nonzero(games.censored)} of {len(games.value)} censored" * (outcome.kind == "time")
    return TableCell(middle, "; ".join(filter(None, (quartiles, censored))))


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"
