"""The tables of a dealer's search: a row for each deal, each generation, or each gene that it scored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum
from operator import attrgetter
from typing import Any, NamedTuple

from analysis.export.rows import SavedBoard
from analysis.tables import FLAG, REAL, TEXT, WHOLE, ColumnKind, TableColumn
from tetris.dealers.insight import GenerationLog, Population
from tetris.engine.pieces import LETTERS
from tetris.engine.weights import FEATURES, HUMAN
from tetris.game.records import Dealt
from tetris.modes.records import Round
from tetris.storage.journal import stream_records

Genes = Sequence[tuple[str, float | None]]  # Each with its fitness, if the dealer gives one.


class SearchRow(NamedTuple):
    """A deal, one of its generations, or one gene of that."""

    board: SavedBoard
    round: int
    deal: int
    record: Dealt
    search: Population
    survivors: Genes
    generation: int | None = None
    gene: tuple[str, float | None] = ("", None)


def diversity(genes: Sequence[str]) -> float | None:
    """The share of places in which two of them differ, averaged over all pairs."""
    pairs = len(genes) * (len(genes) - 1)
    places = [Counter(place).values() for place in zip(*genes, strict=False)]
    if not pairs or not places:
        return None
    return 1 - fsum(sum(n * (n - 1) for n in counts) / pairs for counts in places) / len(places)


def deals(boards: Sequence[SavedBoard]) -> Iterator[SearchRow]:
    wanted, round_now, counts = {board.number: board for board in boards}, 1, Counter[int]()
    for record in stream_records(boards[0].journal.path):
        if type(record) is Round:
            round_now, counts = round_now + 1, Counter()
        elif type(record) is Dealt and (board := wanted.get(record.board)):
            counts[record.board] += 1
            if (search := record.search) and search.genes:
                yield SearchRow(board, round_now, counts[record.board], record, search, last_survivors(search))


def last_survivors(search: Population) -> Genes:
    fitness = [0 - miss for miss in search.misses]
    return [(gene, fitness[rank] if rank < len(fitness) else None) for rank, gene in enumerate(search.genes)]


def _logged(deal: SearchRow) -> Iterator[tuple[SearchRow, GenerationLog]]:
    for number, logged in enumerate(deal.search.log.generations if deal.search.log else ()):
        yield deal._replace(generation=number, survivors=logged.survivors), logged


def generations(boards: Sequence[SavedBoard]) -> Iterator[SearchRow]:
    return (row for deal in deals(boards) for row, _ in _logged(deal))


def candidates(boards: Sequence[SavedBoard]) -> Iterator[SearchRow]:
    for deal in deals(boards):
        if not deal.search.log:
            yield from (deal._replace(gene=gene) for gene in deal.survivors)
        for row, logged in _logged(deal):
            yield from (row._replace(gene=gene) for gene in logged.scored)


def _best(row: SearchRow) -> tuple[str | None, float | None]:
    return row.survivors[0] if row.survivors and row.survivors[0][1] is not None else (None, None)


def mean_fitness(genes: Genes) -> float | None:
    known = [fitness for _, fitness in genes if fitness is not None]
    return sum(known) / len(known) if known else None


def _of_log(name: str, kind: ColumnKind, unit: str, meaning: str, path: str) -> TableColumn:
    get = attrgetter(path)
    return TableColumn(name, kind, unit, meaning, lambda row: row.search.log and get(row.search.log))


def _of_model(name: str, unit: str, meaning: str) -> TableColumn:
    return _of_log(f"model_{name}", WHOLE if name == "pieces" else REAL, unit, meaning, f"model.{name}")


def _weight(feature: str) -> TableColumn:
    def get(row: SearchRow) -> Any:
        return row.search.log and getattr(row.search.log.model.weights or HUMAN, feature)

    return TableColumn(f"weight_{feature}", REAL, "", "", get)


def _correction(kind: int) -> TableColumn:
    name = f"correction_{LETTERS[kind].lower()}"
    return TableColumn(name, REAL, "", "", lambda row: row.search.log and row.search.log.model.corrections[kind])


# fmt: off
WHICH_DEAL = (
    TableColumn("round", WHOLE, "", "From 1. Only versus has more than one", attrgetter("round")),
    TableColumn("deal", WHOLE, "pieces", "Pieces dealt so far, this one included; from 1 in each round",
                attrgetter("deal")),
    TableColumn("piece", TEXT, "", "The piece that was dealt", attrgetter("record.piece")),
    TableColumn("pressure", REAL, "−1 to 1", "Of this deal: −1 helps, 1 hinders", attrgetter("record.pressure")),
)
GENERATION = TableColumn("generation", WHOLE, "", "Within the deal. 0 is the genes that it started from",
                         attrgetter("generation"))
SURVIVORS = (
    TableColumn("best_gene", TEXT, "", "The fittest survivor. At the end of a deal, its first piece is dealt",
                lambda row: _best(row)[0]),
    TableColumn("best_fitness", REAL, "", "Its fitness. Higher is better. Near 0, the gene does what the pressure "
                "asks. It can be a little above 0 while the dealer helps", lambda row: _best(row)[1]),
    TableColumn("mean_fitness", REAL, "", "Of the survivors", lambda row: mean_fitness(row.survivors)),
    TableColumn("diversity", REAL, "0 to 1", "The share of places in which two survivors differ, averaged over all "
                "pairs. Random genes give 0.86", lambda row: diversity([gene for gene, _ in row.survivors])),
)
WORK = (
    _of_log("simulated", WHOLE, "pieces", "Placements simulated for this deal, the shown pieces included", "simulated"),
    _of_log("reused", WHOLE, "pieces", "Placements saved, because an earlier gene began the same way", "reused"),
    _of_model("pieces", "pieces", "Moves that the player model had learned from"),
    _of_model("slip", "0 to 1", "The model's share of pieces that land one column off"),
    _of_model("stray", "0 to 1", "Its share of pieces that land anywhere"),
    _of_model("hold", "0 to 1", "Its share of useful holds that are taken"),
    _of_model("preview", "0 to 1", "Its share of moves that allow for the next piece"),
    _of_model("waste", "", "How much harder the player's moves leave the board than the best moves would"),
)
STYLE = (*map(_weight, FEATURES), *map(_correction, range(len(LETTERS))))
CANDIDATE = (
    TableColumn("gene", TEXT, "", "Its pieces, after any that fair dealing forbids were replaced",
                lambda row: row.gene[0]),
    TableColumn("gene_fitness", REAL, "", "Higher is better. It compares only with others of the same deal",
                lambda row: row.gene[1]),
    TableColumn("survived", FLAG, "", "Whether it was among the survivors of its generation",
                lambda row: any(gene == row.gene[0] for gene, _ in row.survivors)),
)
# fmt: on
