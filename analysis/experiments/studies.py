"""Whether a study's report errs as rarely as it says, and advises enough participants."""

from typing import NamedTuple

import numpy as np

from analysis.estimate_text import as_percent
from analysis.estimates import Estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, between
from analysis.experiments.support.simulated_studies import SimulatedStudy
from analysis.parallel import run_all
from analysis.study.comparison import LEVEL, Comparison, Observations, compare, textbook_test
from analysis.study.power import MOST_PARTICIPANTS, USUAL_POWER, PowerAdvice
from tetris.cli.tables import TableCell, TextTable, Value

NULL_RUNS, NULL_RUNS_A_PLANTED_ONE = 4000, 4
STUDIES = {
    "within, ABBA, rating": SimulatedStudy("within", "rating", 2, 2, 24, 0.6),
    "within, AB, censored length": SimulatedStudy("within", "censored length", 2, 1, 24, 0.9),
    "within, AB, yes or no": SimulatedStudy("within", "yes or no", 2, 1, 32, 0.9),
    "within, 3 conditions, rating": SimulatedStudy("within", "rating", 3, 1, 12, 1.3),
    "between, rating": SimulatedStudy("between", "rating", 2, 1, 24, 1.6),
    "between, censored length": SimulatedStudy("between", "censored length", 2, 1, 48, 1.2),
    "between, 3 games, censored length": SimulatedStudy("between", "censored length", 2, 3, 32, 1.2),
    "between, yes or no": SimulatedStudy("between", "yes or no", 2, 1, 60, 1.2),
}


class _Planted(NamedTuple):
    results: list[Comparison | None]  # Of the first studies.
    found_by_textbook: list[bool]
    advised: list[int]
    promised: list[float]
    found_again: list[bool]  # By a second study, of the advised size.


def _main_test(study: SimulatedStudy, games: Observations) -> Comparison | None:
    return compare(games, study.design, 0, 1)


def _rejects(found: Comparison | None) -> bool:
    return found is not None and found.p < LEVEL


def _without_effect(study: SimulatedStudy, runs: int, random: np.random.Generator) -> list[bool]:
    return [_rejects(_main_test(study, study.played(study.participants, 0, random))) for _ in range(runs)]


def _with_effect(study: SimulatedStudy, runs: int, random: np.random.Generator) -> _Planted:
    """A second study follows each one's advice, whether or not the first found the effect."""
    planted = _Planted([], [], [], [], [])
    for _ in range(runs):
        games = study.played(study.participants, study.effect, random)
        planted.results.append(found := _main_test(study, games))
        planted.found_by_textbook.append(textbook_test(games, study.design, 0, 1)[1] < LEVEL)
        if found and found.error:
            advice = PowerAdvice(found, study.participants, len(study.schedules))
            if size := advice.needed(advice.likely_lead):
                planted.advised.append(size)
                planted.promised.append(advice.power(size, advice.likely_lead))
                planted.found_again.append(_rejects(_main_test(study, study.played(size, study.effect, random))))
    return planted


def _simulate(number: int, study: SimulatedStudy, runs: int, seed: int) -> tuple[list[bool], _Planted]:
    random = np.random.default_rng([seed, number])
    return _without_effect(study, runs, random), _with_effect(study, max(runs // NULL_RUNS_A_PLANTED_ONE, 4), random)


def _share(events: list[bool]) -> Estimate:
    return share_estimate(sum(events), len(events))


def _stated_power(study: SimulatedStudy, results: list[Comparison | None]) -> float:
    """What the reports say, on average, of a study of their own size and an effect of the true size."""
    usable = [found for found in results if found and found.error]
    lead, size = float(np.mean([found.lead for found in usable])), study.participants
    return float(np.mean([PowerAdvice(found, size, len(study.schedules)).power(size, lead) for found in usable]))


def _percent(share: float) -> float:
    return 100 * share


def _whole_percent(share: float) -> TableCell:
    return TableCell(f"{_percent(share):.0f} %")


def run(options: ExperimentOptions) -> Findings:
    tasks = [(number, study, options.runs or NULL_RUNS, options.seed) for number, study in enumerate(STUDIES.values())]
    outcomes = run_all(_simulate, tasks, options.jobs, "studies")
    errors, stated_gaps, advised_gaps = [], [], []
    first: list[dict[str, Value]] = []
    second: list[dict[str, Value]] = []
    for (name, study), (rejected, planted) in zip(STUDIES.items(), outcomes, strict=True):
        found, stated = list(map(_rejects, planted.results)), _stated_power(study, planted.results)
        low, middle, high = np.percentile(planted.advised, (10, 50, 90), method="nearest")
        first.append(
            {
                "design": name,
                "people": study.participants,
                "power stated": _whole_percent(stated),
                "power had": as_percent(_share(found)),
                "the textbook test's": as_percent(_share(planted.found_by_textbook)),
            }
        )
        second.append(
            {
                "design": name,
                "gave advice": _whole_percent(len(planted.advised) / len(found)),
                "people advised": TableCell(f"{middle}", f"{low}–{high}"),
                "power stated": _whole_percent(float(np.mean(planted.promised))),
                "power had": as_percent(_share(planted.found_again)),
            }
        )
        errors.append(Claim(f"% rejected with no effect: {name}", _share(rejected).mapped(_percent), between(3, 7)))
        stated_gaps.append(_percent(np.mean(found, dtype=float).item() - stated))
        advised_gaps.append(_percent(np.subtract(planted.found_again, planted.promised).mean().item()))
    gaps = {"for an effect of known size": stated_gaps, "on following a study's advice": advised_gaps}
    worst = [
        Claim(f"points of power had, less stated, {when}: the worst design", max(points, key=abs), between(-10, 10))
        for when, points in gaps.items()
    ]
    note = (
        f"The advice is for {USUAL_POWER:.0%} power: its median, and its 10th to 90th percentile. "
        f"A report gives none if it would be over {MOST_PARTICIPANTS:,}."
    )
    tables = [
        TextTable(f"{len(found):,} simulated studies of each design, with a planted effect", first),
        TextTable("A second study, of the size that the first one's report advised", second, [note]),
    ]
    return Findings(errors + worst, tables)
