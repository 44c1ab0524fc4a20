"""The comparisons that a study's report makes: each condition against one reference, on each outcome."""

from typing import NamedTuple

from analysis.study.comparison import Comparison, Observations, compare
from analysis.study.outcomes import Outcome
from analysis.study.power import PowerAdvice
from analysis.study.results import StudyResults
from tetris.modes.protocol import MainTest
from tetris.storage.study_design import schedules

Observed = dict[Outcome, Observations]


class Contrast(NamedTuple):
    outcome: Outcome
    condition: str
    against: str
    found: Comparison
    advice: PowerAdvice | None  # None if the outcome did not vary.
    is_main: bool


def observed_outcomes(results: StudyResults) -> Observed:
    """Those that some game has, with the main one first."""
    main = results.protocol.main
    outcomes = sorted(results.outcomes, key=lambda outcome: not (main and outcome.name == main.outcome))
    return {outcome: games for outcome in outcomes if len((games := results.observations(outcome)).value)}


def contrasts(results: StudyResults, observed: Observed) -> list[Contrast]:
    """Those for which there are enough participants."""
    protocol, names, made = results.protocol, results.protocol.conditions, []
    for outcome, games in observed.items():
        against = protocol.reference
        for condition in (name for name in names if name != against):
            if found := compare(games, protocol.design, names.index(condition), names.index(against)):
                advice = PowerAdvice(found, len(results.participants), len(schedules(protocol)))
                is_main = protocol.main == MainTest(outcome.name, condition, against)
                made.append(Contrast(outcome, condition, against, found, advice if found.error else None, is_main))
    return sorted(made, key=lambda contrast: not contrast.is_main)
