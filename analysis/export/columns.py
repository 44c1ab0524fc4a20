"""The columns of the exported tables. docs/exports.md lists the same, and a test holds it to that."""

from functools import cache

import polars as pl

from analysis.tables import Column, schema

TEXT, WHOLE, REAL, FLAG = pl.String, pl.Int64, pl.Float64, pl.Boolean

GAME = Column("game", TEXT, "", "The journal's name, as `tetris games` lists it")

SEAT = (
    Column("board", WHOLE, "", "From 0. A match has a board for each player"),
    Column("player", TEXT, "", "The person's or the bot's name"),
    Column("bot", FLAG, "", "Whether a bot played"),
    Column("mode", TEXT, "", "The mode"),
    Column("dealer", TEXT, "", "The dealer's name"),
    Column("balancing", TEXT, "", "In a match"),
    Column("study", TEXT, "", "The study's name, in a study"),
    Column("condition", TEXT, "", "The condition's name, in a study"),
    Column("order", WHOLE, "", "The game's place in the player's study, from 1; 0 is practice"),
    Column("ended", TEXT, "", "`topped_out`, `finished`, `time_limit`, `piece_limit`, `abandoned` or `unfinished`"),
    Column("answer", TEXT, "", "What the person said at the end: `too_easy`, `just_right` or `too_hard`"),
)

_N = Column("n", WHOLE, "pieces", "Pieces locked so far, this one included; from 1 in each round")
_ROUND = Column("round", WHOLE, "", "From 1. Only versus has more than one")
_PRESSURE = Column("pressure", REAL, "−1 to 1", "Of the last deal before the lock: −1 helps, 1 hinders")

PIECE = (
    _N,
    Column("piece", TEXT, "", "A letter of `IOTSZJL`"),
    Column("blanks", WHOLE, "cells", "`B`: the empty cells in the rows that the stack reaches"),
    Column("cleared", WHOLE, "lines", "`C`: the lines cleared so far"),
    Column("height", WHOLE, "rows", "`L`: the height of the stack"),
    Column("fitness", REAL, "%", "The blank density, `100·B / ((C + L)·width)`"),
    Column("target_blanks", REAL, "cells", "The blanks that the target asks for by now"),
    _PRESSURE,
    Column("lines", WHOLE, "lines", "Cleared by this piece"),
    Column("holes", WHOLE, "cells", "Empty cells under a filled one"),
    Column("score", WHOLE, "points", "So far in this round"),
    Column("hold", FLAG, "", "Whether hold was used for this piece"),
    Column("spin", TEXT, "", "`none`, or for a T-spin `mini` or `full`"),
    Column("attack", WHOLE, "rows", "The garbage that this piece earns, before any balancing"),
    Column("garbage", WHOLE, "rows", "The garbage that rose since the piece before"),
    Column("cells", TEXT, "", "Four `column:row` pairs, before clearing; `0:0` is the lower left"),
    Column("time_ms", WHOLE, "ms", "Game time at the lock, pauses left out. Empty without a clock"),
    Column("piece_ms", WHOLE, "ms", "From the piece's appearing to its lock. Empty without a clock"),
    Column("key_presses", WHOLE, "presses", "For this piece; a held key counts once. Empty without a clock"),
    Column("speed", REAL, "1 to 20", "The falling speed. Empty without a clock"),
    _ROUND,
    Column("challenge", TEXT, "", "The game's own verdict on the last segment of play, in the words of `answer`"),
    Column("adjusted", TEXT, "JSON", "Every value that the mode or its balancer had set for this board"),
)

GENE = (
    _N,
    Column("gene", TEXT, "", "The last few pieces played, ending with piece `n`"),
    Column("generation", WHOLE, "", "The search's generation when the window closed"),
    Column(
        "predicted",
        WHOLE,
        "cells",
        "The sum of the changes that the player model expected, each noted before its piece was played. "
        "Empty without a model",
    ),
    Column("measured", WHOLE, "cells", "The change in blanks over the window"),
    _PRESSURE,
    _ROUND,
)

TOTALS = (
    Column("started_at", pl.Datetime("ms", "UTC"), "UTC", "When the game began"),
    Column("pieces", WHOLE, "pieces", "Locked, over all rounds"),
    Column("lines", WHOLE, "lines", "Cleared, over all rounds"),
    Column("score", WHOLE, "points", "Over all rounds"),
    Column("blanks", WHOLE, "cells", "After the last piece"),
    Column("fitness", REAL, "%", "After the last piece"),
    Column("on_target", REAL, "0 to 1", "The share of pieces that left the blanks within one row of the target"),
    Column("mean_pressure", REAL, "−1 to 1", "Over the pieces"),
    Column("four_line_clears", WHOLE, "", "Over all rounds"),
    Column("holds", WHOLE, "pieces", "For which hold was used"),
    Column("duration_ms", WHOLE, "ms", "Game time, pauses left out. Empty without a clock"),
    Column("mean_piece_ms", REAL, "ms", "Time a piece. Empty without a clock"),
    Column("key_presses", WHOLE, "presses", "In all. Empty without a clock"),
    Column("won", FLAG, "", "Empty where there was nothing to win, or the game is unfinished"),
    Column("rounds", WHOLE, "", "Rounds in which this board locked a piece"),
    Column("rounds_won", WHOLE, "", "In versus"),
    Column("level", WHOLE, "", "In stages, the level played"),
    Column("next_level", WHOLE, "", "In stages, the level that the result gave"),
    Column("adjusted", TEXT, "JSON", "The values that the mode or its balancer had set by the end"),
    Column("speed", REAL, "1 to 20", "The falling speed at the start. Empty without a clock"),
    Column("tempo", FLAG, "", "Whether the speed followed the player's pace"),
    Column("seed", WHOLE, "", "With the rules and the moves, it decides the game"),
    Column("version", TEXT, "", "Of Adaptive Tetris"),
)

RULES = (
    Column("width", WHOLE, "columns", "`--width`"),
    Column("height", WHOLE, "rows", "`--height`"),
    Column("preview", WHOLE, "pieces", "`--preview`"),
    Column("hold", FLAG, "", "`--hold`"),
    Column("target", REAL, "%", "`--target`"),
    Column("fairness", TEXT, "", "`--fairness`"),
    Column("garbage", WHOLE, "pieces", "`--garbage`; 0 is never"),
)

OWN_COLUMNS = {"piece": PIECE, "gene": GENE, "game": (*TOTALS, *RULES)}


@cache
def schema_of(per: str) -> pl.Schema:
    own = OWN_COLUMNS[per]
    return schema((GAME, *SEAT, *own) if per == "game" else (GAME, *own, *SEAT))
