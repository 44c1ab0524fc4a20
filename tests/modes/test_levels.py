from itertools import pairwise

import pytest
from msgspec.structs import replace

from tetris.modes.levels import TOP_LEVEL, Rating, stage_at
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import new_setup
from tetris.storage.plugins import load_bot


def run_of(bot, games, rating=Rating()):  # noqa: B008
    seat = load_bot(bot)[0]
    for seed in range(games):
        session = open_session(new_setup("stages", (seat,), seed=seed, timed=False, rating=rating))
        records = list(play_out(session))
        yield rating, session.end, records
        rating, seat = session.end.rating, replace(seat, model=session.end.results[0].model)


def test_every_level_asks_more_than_the_last():
    stages = [stage_at(level) for level in range(1, TOP_LEVEL + 1)]
    for lower, higher in pairwise(stages):
        asks = [(*stage.band, stage.finish) for stage in (lower, higher)]
        assert asks[0] != asks[1]
        assert all(less <= more for less, more in zip(*asks, strict=True))
    assert stages[0].gentle
    assert stages[0].finish < 180 == stages[14].finish


def test_five_games_rank_the_ladder_and_each_result_moves_the_level_its_way():
    levels = []
    for bot in ("0", "intermediate", "master"):
        for rating, end, records in run_of(bot, 5):
            stage = stage_at(rating.level)
            assert (end.rating.level > rating.level) == (end.reason == "finished")
            assert end.reason == "topped_out" or end.results[0].pieces == stage.finish
            assert all(
                stage.band[0] <= record.pressure <= stage.band[1] for record in records if hasattr(record, "pressure")
            )
        levels.append(end.rating.level)
    assert all(lower + 3 <= higher for lower, higher in pairwise(levels))


@pytest.mark.parametrize(("pieces", "level"), [(5, 15), (40, 13)])
def test_giving_up_counts_as_a_loss_once_the_stage_is_under_way(pieces, level):
    session = open_session(new_setup("stages", (load_bot("master")[0],), seed=1, timed=False, rating=Rating(15, 20)))
    for _ in range(pieces):
        session.play(session.pilots[0].bot.choose(session.boards[0].game.view))
    session.abandon()
    assert session.end.rating.level == level
