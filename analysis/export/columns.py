"""The columns of the exported tables. docs/exports.md lists the same, and a test holds it to that."""

from functools import cache

import polars as pl

from analysis.tables import TableColumn, schema

TEXT, WHOLE, REAL, FLAG = pl.String, pl.Int64, pl.Float64, pl.Boolean

GAME = TableColumn("game", TEXT, "", "The journal's name, as `tetris games` lists it")

SEAT = (
    TableColumn("board", WHOLE, "", "From 0. A match has a board for each player"),
    TableColumn("player", TEXT, "", "The person's or the bot's name"),
    TableColumn("bot", FLAG, "", "Whether a bot played"),
    TableColumn("mode", TEXT, "", "The mode"),
    TableColumn("dealer", TEXT, "", "The dealer's name"),
    TableColumn("balancing", TEXT, "", "In a match"),
    TableColumn("study", TEXT, "", "The study's name, in a study"),
    TableColumn("condition", TEXT, "", "The condition's name, in a study"),
    TableColumn("order", WHOLE, "", "The game's place in the player's study, from 1; 0 is practice"),
    TableColumn(
        "ended", TEXT, "", "`topped_out`, `finished`, `time_limit`, `piece_limit`, `abandoned` or `unfinished`"
    ),
    TableColumn("answer", TEXT, "", "What the person said at the end: `too_easy`, `just_right` or `too_hard`"),
)

_N = TableColumn("n", WHOLE, "pieces", "Pieces locked so far, this one included; from 1 in each round")
_ROUND = TableColumn("round", WHOLE, "", "From 1. Only versus has more than one")
_PRESSURE = TableColumn("pressure", REAL, "−1 to 1", "Of the last deal before the lock: −1 helps, 1 hinders")

PIECE = (
    _N,
    TableColumn("piece", TEXT, "", "A letter of `IOTSZJL`"),
    TableColumn("blanks", WHOLE, "cells", "`B`: the empty cells in the rows that the stack reaches"),
    TableColumn("cleared", WHOLE, "lines", "`C`: the lines cleared so far"),
    TableColumn("height", WHOLE, "rows", "`L`: the height of the stack"),
    TableColumn("fitness", REAL, "%", "The blank density, `100·B / ((C + L)·width)`"),
    TableColumn("target_blanks", REAL, "cells", "The blanks that the target asks for by now"),
    _PRESSURE,
    TableColumn("lines", WHOLE, "lines", "Cleared by this piece"),
    TableColumn("holes", WHOLE, "cells", "Empty cells under a filled one"),
    TableColumn("score", WHOLE, "points", "So far in this round"),
    TableColumn("hold", FLAG, "", "Whether hold was used for this piece"),
    TableColumn("spin", TEXT, "", "`none`, or for a T-spin `mini` or `full`"),
    TableColumn("attack", WHOLE, "rows", "The garbage that this piece earns, before any balancing"),
    TableColumn("garbage", WHOLE, "rows", "The garbage that rose since the piece before"),
    TableColumn("cells", TEXT, "", "Four `column:row` pairs, before clearing; `0:0` is the lower left"),
    TableColumn("time_ms", WHOLE, "ms", "Game time at the lock, pauses left out. Empty without a clock"),
    TableColumn("piece_ms", WHOLE, "ms", "From the piece's appearing to its lock. Empty without a clock"),
    TableColumn("key_presses", WHOLE, "presses", "For this piece; a held key counts once. Empty without a clock"),
    TableColumn("speed", REAL, "1 to 20", "The falling speed. Empty without a clock"),
    _ROUND,
    TableColumn("challenge", TEXT, "", "The game's own verdict on the last segment of play, in the words of `answer`"),
    TableColumn("adjusted", TEXT, "JSON", "Every value that the mode or its balancer had set for this board"),
)

GENE = (
    _N,
    TableColumn("gene", TEXT, "", "The last few pieces played, ending with piece `n`"),
    TableColumn("generation", WHOLE, "", "The search's generation when the window closed"),
    TableColumn(
        "predicted",
        WHOLE,
        "cells",
        "The sum of the changes that the player model expected, each noted before its piece was played. "
        "Empty without a model",
    ),
    TableColumn("measured", WHOLE, "cells", "The change in blanks over the window"),
    _PRESSURE,
    _ROUND,
)

TOTALS = (
    TableColumn("started_at", pl.Datetime("ms", "UTC"), "UTC", "When the game began"),
    TableColumn("pieces", WHOLE, "pieces", "Locked, over all rounds"),
    TableColumn("lines", WHOLE, "lines", "Cleared, over all rounds"),
    TableColumn("score", WHOLE, "points", "Over all rounds"),
    TableColumn("blanks", WHOLE, "cells", "After the last piece"),
    TableColumn("fitness", REAL, "%", "After the last piece"),
    TableColumn("on_target", REAL, "0 to 1", "The share of pieces that left the blanks within one row of the target"),
    TableColumn("mean_pressure", REAL, "−1 to 1", "Over the pieces"),
    TableColumn("four_line_clears", WHOLE, "", "Over all rounds"),
    TableColumn("holds", WHOLE, "pieces", "For which hold was used"),
    TableColumn("duration_ms", WHOLE, "ms", "Game time, pauses left out. Empty without a clock"),
    TableColumn("mean_piece_ms", REAL, "ms", "Time a piece. Empty without a clock"),
    TableColumn("key_presses", WHOLE, "presses", "In all. Empty without a clock"),
    TableColumn("won", FLAG, "", "Empty where there was nothing to win, or the game is unfinished"),
    TableColumn("rounds", WHOLE, "", "Rounds in which this board locked a piece"),
    TableColumn("rounds_won", WHOLE, "", "In versus"),
    TableColumn("level", WHOLE, "", "In stages, the level played"),
    TableColumn("next_level", WHOLE, "", "In stages, the level that the result gave"),
    TableColumn("adjusted", TEXT, "JSON", "The values that the mode or its balancer had set by the end"),
    TableColumn("speed", REAL, "1 to 20", "The falling speed at the start. Empty without a clock"),
    TableColumn("tempo", FLAG, "", "Whether the speed followed the player's pace"),
    TableColumn("seed", WHOLE, "", "With the rules and the moves, it decides the game"),
    TableColumn("version", TEXT, "", "Of Adaptive Tetris"),
)

RULES = (
    TableColumn("width", WHOLE, "columns", "`--width`"),
    TableColumn("height", WHOLE, "rows", "`--height`"),
    TableColumn("preview", WHOLE, "pieces", "`--preview`"),
    TableColumn("hold", FLAG, "", "`--hold`"),
    TableColumn("target", REAL, "%", "`--target`"),
    TableColumn("fairness", TEXT, "", "`--fairness`"),
    TableColumn("garbage", WHOLE, "pieces", "`--garbage`; 0 is never"),
)

OWN_COLUMNS = {"piece": PIECE, "gene": GENE, "game": (*TOTALS, *RULES)}


@cache
def schema_of(per: str) -> pl.Schema:
    own = OWN_COLUMNS[per]
    return schema((GAME, *SEAT, *own) if per == "game" else (GAME, *own, *SEAT))
