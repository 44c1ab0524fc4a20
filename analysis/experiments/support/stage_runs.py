"""A bot's stages one after another, played as in the window: under the clock, from the level that its welcome gives."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tetris.engine.chance import draw
from tetris.game.conventions import MODERN
from tetris.game.records import Locked
from tetris.modes.levels import Rating, stage_at
from tetris.modes.placement import Experience
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import Seat, new_setup
from tetris.players.specs import PEOPLE, BotSpec

NEAR = 2  # Levels.

# The first four last under 120 pieces with `bag`. The last three use hold, and place about a piece a second or more.
TRUE_ANSWERS: dict[str, Experience] = {
    bot: "new" if place < 4 else "strong" if PEOPLE[bot].hold else "played" for place, bot in enumerate(PEOPLE)
}


class PlayedStage(NamedTuple):
    level: int
    won: bool
    next_level: int
    way: float  # The share of the stage's pieces that were placed.
    late_peak: float  # The highest stack of the stage's second half, as a share of the well.


def play_stages(spec: BotSpec, rating: Rating, games: int, seed: int) -> list[PlayedStage]:
    seat, played = Seat("bot", True, spec), []
    for game in range(games):
        setup = new_setup("stages", (seat,), seed=draw(seed, game), tempo=True, conventions=MODERN, rating=rating)
        session, finish = open_session(setup), stage_at(rating.level).finish
        heights = [record.height for record in play_out(session) if isinstance(record, Locked)]
        end, peak = session.end, max(heights[finish // 2 :], default=0) / setup.rules.height
        assert end
        assert end.rating
        played.append(
            PlayedStage(rating.level, end.reason == "finished", end.rating.level, len(heights) / finish, peak)
        )
        rating, seat = end.rating, replace(seat, model=end.results[0].model)
    return played


def mean_level(stages: Sequence[PlayedStage]) -> float:
    return sum(stage.level for stage in stages) / len(stages)
