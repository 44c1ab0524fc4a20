"""The claims of "Genetic Algorithm for optimizing Game using users' adaptation", tested on its own two searches."""

from itertools import permutations
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.bench import bench, summarise
from analysis.estimates import Estimate, mean_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings
from ga.genes import Breeder
from ga.overlap import chain, overlap
from ga.schema import survival
from tetris.cli.tables import TextTable, Value
from tetris.dealers.built_in.published import CROSSOVER, GENE_LENGTH, GENERATION_SIZE, MUTATION
from tetris.dealers.insight import PlayedGene
from tetris.dealers.interface import kinds_of
from tetris.engine.pieces import LETTERS
from tetris.game.game import Game, Seating
from tetris.game.records import Dealt
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

PAIR = ("beginner", "expert")
TYPICAL_GAME = 180  # The paper's, in pieces.
SCHEMA_ORDER = 3  # Like its example, 340.
GENERATIONS = 23  # The paper's, in that game.
SURVIVALS = {
    "in_place": "at their place in a child",
    "anywhere": "anywhere in a child",
    "in_play": "in the pieces dealt",
}


class SearchCounts(NamedTuple):
    """One game's search."""

    genes: float
    generations: float
    pieces_a_generation: float
    overlapping: float  # The share of pairs of a generation's scored genes that overlap by 2 or 3.
    in_place: float
    anywhere: float
    in_play: float


def count_game(dealer: str, seed: int) -> SearchCounts:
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
    return SearchCounts(len(genes), last, length, float(overlapping), *np.mean(survivals, axis=0))


def _is_near(generations: Estimate) -> bool:
    return abs(generations.value / GENERATIONS - 1) <= 0.1


def paper_findings(options: ExperimentOptions) -> Findings:
    played = options.run_cells(count_game, {"uadc": ("uadc",), "csa": ("csa",)}, "Published searches")
    uadc, csa = (SearchCounts(*np.transpose(games)) for games in played.values())
    genes, counted = mean_estimate(csa.genes / uadc.genes), mean_estimate(csa.genes / GENERATION_SIZE)
    bred, length = mean_estimate(csa.generations), mean_estimate(csa.pieces_a_generation)
    overlapping = mean_estimate(csa.overlapping - uadc.overlapping)
    kept = {where: mean_estimate(getattr(csa, field) - getattr(uadc, field)) for field, where in SURVIVALS.items()}
    summary = summarise(bench(list(played), PAIR, games=options.games, seed=options.seed, jobs=options.jobs))
    gap = next(found.skill_gap for found in summary.differences if found.skill_gap)
    counting, unshortened = f"csa's generations in {TYPICAL_GAME} pieces, counted as", GENERATION_SIZE * GENE_LENGTH
    claims = [
        Claim("csa scores four times the genes of uadc", genes, paper=4, paper_holds=round(genes.value) == 4),
        Claim(f"{counting} 8 scored genes each", counted, paper=GENERATIONS, paper_holds=_is_near(counted)),
        Claim(f"{counting} rounds of breeding", bred, paper=GENERATIONS, paper_holds=_is_near(bred)),
        Claim("csa's generations are shorter than uadc's 32 pieces", length, paper_holds=length.high < unshortened),
        Claim("more gene pairs overlap by 2 or 3 (csa less uadc, share)", overlapping, paper_holds=overlapping.low > 0),
        *(
            Claim(f"more schemata survive {where} (csa less uadc, share)", gain, paper_holds=gain.low > 0)
            for where, gain in kept.items()
        ),
        Claim("csa narrows the gap from beginner to expert (its gap less uadc's)", gap, paper_holds=gap.high < 0),
    ]
    rows: list[dict[str, Value]] = [
        {
            "dealer": name,
            **{field.replace("_", " "): float(np.mean(values)) for field, values in counts._asdict().items()},
            **{bot: summary.cells[name, bot].median_pieces.value for bot in PAIR},
        }
        for name, counts in (("uadc", uadc), ("csa", csa))
    ]
    title = f"The published searches over {TYPICAL_GAME} pieces, the schemata that survive, and median pieces"
    return Findings(claims, [TextTable(title, rows)])
