import json
from itertools import combinations

import numpy as np
import polars as pl
import pytest

from analysis.export.search import diversity
from analysis.report.parts import Chapter
from analysis.report.search import SearchTrace, draw_search
from tests.analysis.support import save, solo
from tetris.game.records import Dealt
from tetris.storage.journal import stream_records


@pytest.fixture
def exported(cli):
    def table(per):
        cli("export", "--per", per, "-o", f"{per}.parquet")
        return pl.read_parquet(f"{per}.parquet")

    return table


def test_diversity_is_the_mean_distance_between_pairs():
    genes = ["IOTS", "IOTZ", "JOLL", "IOTS"]
    distances = [np.mean([a != b for a, b in zip(*pair, strict=True)]) for pair in combinations(genes, 2)]
    assert diversity(genes) == pytest.approx(np.mean(distances))
    assert (diversity(["II", "II"]), diversity(["IO", "OI"]), diversity(["I"])) == (0, 1, None)


def test_the_three_tables_agree_with_the_journal_and_each_other(saves, exported):
    path, end = save(saves, "logged", solo(dealer="cyclic:log=true", pieces=12))
    logged = [record for record in map(json.loads, path.read_text("utf-8").splitlines()) if record["type"] == "deal"]
    deals, generations, candidates = map(exported, ("deal", "generation", "candidate"))
    assert deals.select("deal", "piece", "reused").rows() == [
        (number, deal["piece"], deal["search"]["log"]["reused"]) for number, deal in enumerate(logged, 1)
    ]
    assert deals["best_gene"].str.head(1).to_list() == deals["piece"].to_list()
    learned = end.results[0].model
    assert deals.select("model_pieces", "weight_contact").row(-1) == (learned.pieces, learned.weights.contact)
    same = ("deal", "best_gene", "best_fitness", "mean_fitness", "diversity")
    assert generations.filter(generation=2).select(same).equals(deals.select(same))
    best = candidates.group_by("deal", "generation", maintain_order=True).agg(pl.max("gene_fitness"))
    assert best.select(pl.col("gene_fitness").cum_max().over("deal"))["gene_fitness"].equals(
        generations["best_fitness"]
    )
    opening = candidates.filter(generation=0, survived=True).group_by("deal").agg(pl.n_unique("gene"))
    assert len(candidates) == 41 * len(deals) and set(opening["gene"]) == {5}


def test_a_game_without_the_log_gives_its_survivors_and_says_what_is_missing(cli, saves, exported):
    path, _ = save(saves, "plain", solo(dealer="cyclic", pieces=8))
    save(saves, "published", solo(dealer="csa", pieces=8))
    assert b'"log"' not in path.read_bytes()
    deals = exported("deal")
    assert deals["simulated"].is_null().all() and not deals["diversity"].has_nulls()
    assert deals["best_fitness"].is_null().to_list() == (deals["dealer"] == "csa").to_list()
    assert len(exported("candidate").filter(dealer="cyclic")) == 5 * 10
    assert "cyclic:log=true" in cli("export", "--per", "generation", status=1).err


@pytest.mark.parametrize(
    ("dealer", "charts"),
    [("csa", []), ("greedy", ["convergence"]), ("cyclic:generations=3:log=true", ["convergence", "model"])],
)
def test_the_report_plots_convergence(saves, dealer, charts):
    trace, chapter = SearchTrace(), Chapter("")
    for record in stream_records(save(saves, "game", solo(dealer=dealer, pieces=12))[0]):
        if isinstance(record, Dealt):
            trace.add(record.search)
    draw_search(chapter, trace)
    assert [chart.name for chart in chapter.parts] == charts
    if "model" in charts:
        gain = chapter.parts[0].figure.axes[1].lines[0].get_ydata()
        assert len(gain) == 4 and gain[0] == 0 < gain[-1] and (np.diff(gain) >= 0).all()
