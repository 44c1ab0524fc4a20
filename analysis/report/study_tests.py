"""A study's tests, put into words and tables."""

from collections.abc import Iterator, Sequence

from scipy import stats

from analysis.estimate_text import as_percent
from analysis.report.parts import Heading, Paragraph, Part
from analysis.study.comparison import (
    FEWEST_IN_A_GROUP,
    FEWEST_PAIRS,
    LEVEL,
    Comparison,
    compare,
    order_effect,
    textbook_test,
)
from analysis.study.contrasts import Contrast, Observed
from analysis.study.power import MOST_PARTICIPANTS, USUAL_POWER, PowerAdvice
from analysis.study.results import StudyResults
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.modes.protocol import Protocol
from tetris.wording import counted

# As leads. They are Vargha and Delaney's 56, 64 and 71 %.
_USUAL_EFFECTS = {"a small effect": 0.12, "a medium effect": 0.28, "a large effect": 0.42}
_HIGH_POWER = 0.9
_TOO_FEW = {
    "within": f"{FEWEST_PAIRS} participants who have played both conditions, and not all in one order",
    "between": f"{FEWEST_IN_A_GROUP} participants in each condition",
}


def as_p(p: float) -> TableCell:
    return TableCell("<0.001" if p < 0.001 else f"{p:.3f}")


def _p_words(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {as_p(p)}"


def _effect(found: Comparison) -> TableCell:
    cell = as_percent(found.superiority)
    return cell if found.error else TableCell(cell.text)


def _adjusted(comparisons: Sequence[Comparison]) -> list[float]:
    return list(stats.false_discovery_control([found.p for found in comparisons]))


def main_test(results: StudyResults, observed: Observed, made: Sequence[Contrast]) -> Iterator[Part]:
    protocol, main = results.protocol, results.protocol.main
    yield Heading("The main test")
    if not main:
        yield Paragraph("This study named no main test beforehand, so every test below is exploratory.")
    elif made and made[0].is_main:
        yield from _verdict(protocol, observed, made[0])
    elif not any(outcome.name == main.outcome for outcome in observed):
        yield Paragraph(f"It compares {main.outcome}, which no game has yet.")
    elif made:
        yield Paragraph(f"It compares {main.outcome}, and needs at least {_TOO_FEW[protocol.design]}.")
    if not made:
        yield Paragraph(f"Nothing can be tested yet. A test needs at least {_TOO_FEW[protocol.design]}.")


def _verdict(protocol: Protocol, observed: Observed, main: Contrast) -> Iterator[Part]:
    found, name, games = main.found, main.outcome.name, observed[main.outcome]
    pair = protocol.conditions.index(main.condition), protocol.conditions.index(main.against)
    direction = "higher" if found.lead > 0 else "lower"
    verdict = (
        f"The outcome {name} was {direction} in “{main.condition}” than in “{main.against}”"
        if found.p < LEVEL
        else f"The study found no clear difference in {name} between “{main.condition}” and “{main.against}”"
    )
    statistic = f"t({found.freedom:.3g}) = {found.t:z.2f}, ".replace("-", "−") if found.error else ""
    effect = _effect(found)
    interval = f", with a 95 % interval of {effect.interval} %" if effect.interval else ""
    yield Paragraph(
        f"{verdict}: {statistic}{_p_words(found.p)}, from {counted(found.participants, 'participant')}. "
        f"The chance that a game of “{main.condition}” is higher than one of “{main.against}” is {effect.text}"
        f"{interval}. With no effect it would be 50 %."
    )
    test, p = textbook_test(games, protocol.design, *pair)
    checks = f"As a check, {test} gives {_p_words(p)}."
    if protocol.design == "within" and (first := compare(games.where(games.order == 1), "between", *pair)):
        checks += (
            " In first games alone, which no earlier condition can have affected, the chance is "
            f"{_effect(first)}, {_p_words(first.p)}."
        )
    yield Paragraph(checks)


def other_tests(made: Sequence[Contrast]) -> Iterator[TextTable]:
    if not made:
        return
    adjusted = iter(_adjusted([contrast.found for contrast in made if not contrast.is_main]))
    rows: list[dict[str, Value]] = [
        {
            "outcome": outcome.name,
            "condition": condition,
            "people": found.participants,
            "chance of being higher": _effect(found),
            "p": as_p(found.p),
            "adjusted p": TableCell("main test") if is_main else as_p(next(adjusted)),
            "people needed": _needed(advice, advice.likely_lead) if advice else None,
        }
        for outcome, condition, _, found, advice, is_main in made
    ]
    notes = [
        f"The effect size is the chance that a game in this condition is higher than one in “{made[0].against}”, "
        "with its 95 % interval. A tie counts half.",
        "Among many tests, some pass by luck. Judge each but the main one by its adjusted p.",
        f"People needed is how many a new study should recruit, for {100 * USUAL_POWER:.0f} % power.",
    ]
    yield TextTable("Tests", rows, notes)


def order_effects(results: StudyResults, observed: Observed) -> Iterator[Part]:
    if (last := results.protocol.games) == 1:
        return
    found = {outcome: effect for outcome, games in observed.items() if (effect := order_effect(games, last))}
    if not found:
        yield from (Heading("Order effects"), Paragraph("Too few have played for a test of these."))
        return
    rows: list[dict[str, Value]] = [
        {
            "outcome": outcome.name,
            "people": effect.participants,
            "chance that a later game is higher": _effect(effect),
            "p": as_p(effect.p),
            "adjusted p": as_p(adjusted),
        }
        for (outcome, effect), adjusted in zip(found.items(), _adjusted(list(found.values())), strict=True)
    ]
    note = "Each participant's later half of the games against their earlier half. Practice or tiredness shows here."
    yield TextTable("Order effects", rows, [note])


def _needed(advice: PowerAdvice, lead: float, power: float = USUAL_POWER) -> TableCell:
    size = advice.needed(lead, power)
    return TableCell(f"{size:,}" if size else f"over {MOST_PARTICIPANTS:,}")


def participants_needed(contrast: Contrast | None) -> Iterator[TextTable]:
    if not contrast or not (advice := contrast.advice):
        return
    _, low, high, _ = contrast.found.superiority
    least = max(2 * low - 1, 1 - 2 * high, 0)
    leads = {"the effect found, less what chance adds": advice.likely_lead}
    leads |= {"the least effect in its interval": least} if least else {}
    rows: list[dict[str, Value]] = [
        {
            "to find": name,
            "chance of being higher": TableCell(f"{50 + 50 * lead * (1 if contrast.found.lead >= 0 else -1):.0f} %"),
            **{f"for {100 * power:.0f} % power": _needed(advice, lead, power) for power in (USUAL_POWER, _HIGH_POWER)},
            f"power with {advice.recruited:,}": TableCell(f"{100 * advice.power(advice.recruited, lead):.0f} %"),
        }
        for name, lead in (leads | _USUAL_EFFECTS).items()
    ]
    notes = [
        f"How many to recruit for a new study of {contrast.outcome.name} in “{contrast.condition}” against "
        f"“{contrast.against}”. It supposes the same design, the same noise and the same share of dropouts. "
        "Power is the chance that the test finds an effect that is really there.",
        "A small study measures its effect only roughly, so the first row can be out by a factor of two to four. "
        "It is safer to plan for the smallest effect that would matter to you.",
    ]
    yield TextTable("Participants needed", rows, notes)


def method(protocol: Protocol) -> Iterator[Paragraph]:
    test = (
        "The difference between a participant's two conditions was tested with Student's t, allowing for the order of "
        "play, as in Hills and Armitage's analysis of a crossover trial. For times, this is a paired Prentice-Wilcoxon "
        "test. Whoever lacks one of the two conditions is left out of that test."
        if protocol.design == "within"
        else "The groups were compared with Welch's t. For times, this is a Peto-Peto test."
    )
    yield Paragraph(
        "Games were ranked on each outcome, so only the order of ratings counts. Censored times were ranked by the "
        f"Kaplan-Meier estimate. Each participant's ranks were averaged within each condition. {test} Tests are "
        f"two-sided, at the {100 * LEVEL:.0f} % level. Adjusted p follows Benjamini and Hochberg, within each table. "
        "Practice was left out. A game that was given up counts as played, and an unfinished one gives only a length."
    )
