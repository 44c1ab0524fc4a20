"""The claims of "Genetic Algorithm for optimizing Game using users' adaptation", tested on its own two searches."""

from itertools import permutations
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.bench import bench, summarise
from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.intervals import Estimate, mean_estimate
from analysis.parallel import run_all
from ga.genes import Breeder
from ga.overlap import chain, overlap
from ga.schema import survival
from tetris.dealers.built_in.published import CROSSOVER, GENE_LENGTH, GENERATION_SIZE, MUTATION
from tetris.dealers.insight import PlayedGene
from tetris.dealers.interface import kinds_of
from tetris.engine.chance import draw
from tetris.engine.pieces import LETTERS
from tetris.game.game import Game, Seating
from tetris.game.records import Dealt
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

TYPICAL_GAME = 180  # The paper's, in pieces.
SCHEMA_ORDER = 3  # Like its example, 340.


class Counts(NamedTuple):
    """One game's search."""

    genes: float
    generations: float
    pieces_a_generation: float
    overlapping: float  # The share of pairs of a generation's scored genes that overlap by 2 or 3.
    in_place: float
    anywhere: float
    in_play: float


def count_game(dealer: str, seed: int) -> Counts:
    log: list[object] = []
    game, bot = Game(dealer, seed, seating=Seating(log=log)), Bot(BOTS["expert"])
    windows: list[PlayedGene] = []
    while not game.over and game.pieces < TYPICAL_GAME:
        if window := game.play(bot.choose(game.view)).window:
            windows.append(window)
    generations = [record.search.generation for record in log if isinstance(record, Dealt) and record.search]
    genes = [kinds_of(window.gene) for window in windows]
    batches = [genes[start : start + GENERATION_SIZE] for start in range(0, len(genes) - 1, GENERATION_SIZE)]
    overlapping = np.mean([overlap(*pair) >= 2 for batch in batches for pair in permutations(batch, 2)])

    # Selection is left out, as in the paper's section 4, which is about crossover and mutation alone.
    breeder, survivals = Breeder(len(LETTERS), GENE_LENGTH, Random(seed), CROSSOVER, MUTATION), []
    for batch in batches:
        children = breeder.vary(batch)
        played = chain(children) if dealer == "csa" else b"".join(children)
        survivals.append(survival(batch, children, played, SCHEMA_ORDER))
    # The game's end cuts the last generation short, so it says nothing of their length.
    last = generations[-1]
    length = generations.index(last) / max(last - 1, 1)
    return Counts(len(genes), last, length, float(overlapping), *np.mean(survivals, axis=0))


def paper_findings(plan: Plan, games: int) -> Findings:
    seeds = [draw(plan.seed, game) for game in range(games)]
    uadc, csa = (
        Counts(*np.transpose(run_all(count_game, [(dealer, seed) for seed in seeds], plan.jobs, dealer)))
        for dealer in ("uadc", "csa")
    )

    def claim(text: str, found: Estimate, holds: bool, paper: float | None = None) -> Claim:
        return Claim(text, found.value, found.interval, paper, holds)

    def mean(values: float) -> Estimate:
        return mean_estimate(np.asarray(values))

    genes, counted = mean(csa.genes / uadc.genes), mean(csa.genes / GENERATION_SIZE)
    bred, length = mean(csa.generations), mean(csa.pieces_a_generation)
    overlapping, kept = mean(csa.overlapping - uadc.overlapping), mean(csa.in_play - uadc.in_play)
    rows = bench(["uadc", "csa"], ["beginner", "expert"], games=games, seed=plan.seed, jobs=plan.jobs)
    summary = summarise(rows)
    gap = next(difference.skill_gap for difference in summary.differences if difference.skill_gap)
    claims = [
        claim("csa scores four times the genes of uadc", genes, round(genes.value) == 4, 4),
        claim(
            "csa's generations in 180 pieces, counted as 8 scored genes each", counted, 14 <= counted.value <= 23, 23
        ),
        claim("csa's generations in 180 pieces, counted as rounds of breeding", bred, 14 <= bred.value <= 23, 23),
        claim(
            "csa's generations are shorter than uadc's 32 pieces", length, length.high < GENERATION_SIZE * GENE_LENGTH
        ),
        claim("more pairs of genes overlap by 2 or 3 (csa less uadc, share)", overlapping, overlapping.low > 0),
        claim("schemata survive more often (csa less uadc, share still in play)", kept, kept.low > 0),
        Claim(
            "csa narrows the gap from beginner to expert (its gap less uadc's)",
            gap.value,
            gap.interval,
            None,
            gap.high < 0,
        ),
    ]
    columns = ["dealer", "genes", "generations", "pieces each", "overlaps", "in place", "anywhere", "in play"]
    table = Table(
        f"The published searches over {TYPICAL_GAME} pieces, the schemata that survive, and median pieces",
        [*columns, "beginner", "expert"],
        [
            [
                name,
                *np.mean(counts, axis=1).tolist(),
                *(summary.cells[name, bot].median_pieces.value for bot in ("beginner", "expert")),
            ]
            for name, counts in (("uadc", uadc), ("csa", csa))
        ],
    )
    return Findings(claims, [table])
