"""Races, versus and tempo, played by the bots that play as people do."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from analysis.estimate_text import as_number, as_percent
from analysis.estimates import Estimate, mean_estimate, ratio_estimate, share_estimate
from analysis.experiments.support import match_measures as measures
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most, between
from analysis.experiments.support.matches import play_cells
from tetris.cli.tables import TextTable, Value
from tetris.modes.matches import bot_seat, race_setup, versus_setup
from tetris.modes.records import Record
from tetris.modes.setup import Setup, new_setup
from tetris.players.specs import PEOPLE
from tetris.storage.plugins import load_bot
from tetris.storage.scripts import load_script

# A match costs far more than a solo game, so a cell has one for this many of the experiment's games.
GAMES_A_RACE, GAMES_A_MATCH, GAMES_A_FIELD, GAMES_A_SOLO = 3, 8, 10, 20

FIELDS = {  # Who races whom, and for how many lines.
    "casual": (("person-2", "person-4", "person-6", "person-8"), 20),
    "keen": (("person-9", "person-10", "person-11", "person-12"), 40),
}
WEAKEST, FOUR_LINE = "person-1", "four-line:pace=2.4"
DUELS = ((WEAKEST, FOUR_LINE), (WEAKEST, "person-12"), ("person-6", FOUR_LINE), (WEAKEST, "person-6"))
TEMPO_PIECES = 1000


class Race(NamedTuple):
    won: bool
    company: float
    lead_changes: int
    minutes: float


class Balanced(NamedTuple):
    """Any game in which something adapts."""

    just_right: float
    gap: int  # Lines from the first to the last.
    winners: list[int | None]  # Of each round.
    treatment: measures.Treatment
    under_full_help: int
    rises: int


def match_findings(options: ExperimentOptions) -> Findings:
    fields, duels, solos = _play_fields(options), _play_duels(options), _play_solos(options)
    parts = [
        _default_races(options),
        _field_findings(fields),
        _duel_findings(duels),
        _wrong_ways(
            races=[race for (_, balancing), races in fields.items() if balancing == "pieces" for race in races],
            duels=[match for (_, balancing), matches in duels.items() if balancing == "full" for match in matches],
            solos=solos,
        ),
    ]
    return Findings([c for part in parts for c in part.claims], [table for part in parts for table in part.tables])


def _fewer(options: ExperimentOptions, games_each: int) -> ExperimentOptions:
    return options._replace(runs=max(options.games // games_each, 2))


def _race(setup: Setup, records: Sequence[Record]) -> Race:
    end = measures.end_of(records)
    closeness = measures.company(setup, records), measures.lead_changes(setup, records)
    return Race(end.winner == 0, *closeness, end.time / 60_000)


def _balanced(setup: Setup, records: Sequence[Record]) -> Balanced:
    lines = [result.lines for result in measures.end_of(records).results]
    return Balanced(
        measures.verdict_shares(setup, records)["just_right"],
        max(lines) - min(lines),
        [played.winner for played in measures.rounds(setup, records)],
        measures.treatment(setup, records),
        *measures.rises_under_full_help(setup, records),
    )


def _default_races(options: ExperimentOptions) -> Findings:
    """The rivals know nothing of the player at the start, as in a first race."""
    cells = {name: race_setup([bot_seat(name)], load_script()) for name in PEOPLE}
    races = play_cells(cells, _race, _fewer(options, GAMES_A_RACE), "Default races")
    wins = {name: share_estimate(sum(race.won for race in played), len(played)) for name, played in races.items()}
    company = {name: mean_estimate([race.company for race in played]).within(0, 1) for name, played in races.items()}
    rows: list[dict[str, Value]] = [
        {
            "player": name,
            "races won": as_percent(wins[name]),
            "time with a rival within two lines": as_percent(company[name]),
            "changes of leader": as_number(mean_estimate([race.lead_changes for race in played]), 1),
            "minutes": as_number(mean_estimate([race.minutes for race in played]), 1),
        }
        for name, played in races.items()
    ]
    claims = [
        Claim("default race: the lowest share of wins of any person", min(wins.values()), between(0.25, 0.6)),
        Claim("default race: the highest", max(wins.values()), between(0.25, 0.6)),
        Claim("default race: the least time with a rival within two lines", min(company.values()), at_least(0.8)),
    ]
    return Findings(claims, [TextTable("A first race of 40 lines against the default rivals", rows)])


def _play_fields(options: ExperimentOptions) -> dict[tuple[str, str], list[Balanced]]:
    cells = {
        (field, balancing): race_setup([bot_seat(name) for name in names], (), balancing, lines)
        for field, (names, lines) in FIELDS.items()
        for balancing in ("none", "medium", "pieces")
    }
    return play_cells(cells, _balanced, _fewer(options, GAMES_A_FIELD), "Races of four")


def _field_findings(races: dict[tuple[str, str], list[Balanced]]) -> Findings:
    right = {cell: [race.just_right for race in played] for cell, played in races.items()}
    rows: list[dict[str, Value]] = [
        {
            "racers": field,
            "balancing": balancing,
            "just right, over every window": as_percent(mean_estimate(right[field, balancing]), 1),
            "lines from first to last": as_number(mean_estimate([race.gap for race in played]), 1),
        }
        for (field, balancing), played in races.items()
    ]
    claims = [
        Claim(
            f'race of four {field} people: rise in "just right" over no balancing',
            mean_estimate(np.subtract(right[field, "pieces"], right[field, "none"])),
            at_least(0.2),
        )
        for field in FIELDS
    ]
    return Findings(claims, [TextTable("Races of four people", rows)])


def _play_duels(options: ExperimentOptions) -> dict[tuple[tuple[str, str], str], list[Balanced]]:
    cells = {
        (pair, balancing): versus_setup([load_bot(name)[0] for name in pair], balancing)
        for pair in DUELS
        for balancing in ("none", "full")
    }
    return play_cells(cells, _balanced, _fewer(options, GAMES_A_MATCH), "Versus")


def _rounds_won(matches: list[Balanced]) -> Estimate:
    return ratio_estimate([m.winners.count(0) for m in matches], [len(m.winners) for m in matches]).within(0, 1)


def _duel_findings(matches: dict[tuple[tuple[str, str], str], list[Balanced]]) -> Findings:
    rows: list[dict[str, Value]] = [
        {
            "players": " against ".join(pair),
            "no balancing": as_percent(_rounds_won(matches[pair, "none"])),
            "full balancing": as_percent(_rounds_won(matches[pair, "full"])),
        }
        for pair in DUELS
    ]
    text = "versus: the weakest person's share of rounds against a four-line bot at 2.4 pieces a second"
    claim = Claim(text, _rounds_won(matches[(WEAKEST, FOUR_LINE), "full"]), at_least(0.3))
    return Findings([claim], [TextTable("Versus: rounds won by the player named first", rows)])


def _play_solos(options: ExperimentOptions) -> list[Balanced]:
    cells = {name: new_setup("survival", (bot_seat(name),), tempo=True, piece_limit=TEMPO_PIECES) for name in PEOPLE}
    played = play_cells(cells, _balanced, _fewer(options, GAMES_A_SOLO), "Tempo")
    return [game for games in played.values() for game in games]


def _wrong_ways(races: list[Balanced], duels: list[Balanced], solos: list[Balanced]) -> Findings:
    """Each count stands beside its number of chances, since a count of none out of none shows nothing."""
    claims = []
    for mode, played in (("race", races), ("versus", duels)):
        deals = measures.Treatment(*_totals(game.treatment for game in played))
        favoured = f"{mode}: of {deals.to_leader:,} deals to a clear leader, those that helped more than the trailer's"
        hindered = f"{mode}: of {deals.to_last:,} deals to someone clearly last, those that hindered"
        claims += [_never(favoured, deals.leader_favoured, deals.to_leader)]
        claims += [_never(hindered, deals.last_hindered, deals.to_last)]
    for mode, played in (("survival with tempo", solos), ("versus", duels)):
        pieces, rises = _totals((game.under_full_help, game.rises) for game in played)
        claims += [_never(f"{mode}: of {pieces:,} pieces under full help, those that fell faster", rises, pieces)]
    return Findings(claims, [])


def _totals(counts: Iterable[Iterable[int]]) -> list[int]:
    return [sum(column) for column in zip(*counts, strict=True)]


def _never(text: str, count: int, chances: int) -> Claim:
    return Claim(text, count if chances else None, at_most(0))
