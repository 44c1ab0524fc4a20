"""A tuning run as a user sees it: a progress bar, a draft that survives any interruption, and the bot file."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from analysis.estimate_text import as_number
from analysis.parallel import progress_bar
from analysis.tuning.tuner import Tuner, Validation
from tetris.storage.bot_files import write_bot


class FinishedTuning(NamedTuple):
    tuner: Tuner
    bot_name: str
    validation: Validation | None  # None if it was interrupted before one.
    interrupted: bool
    file: Path | None  # What was written: the tuned bot, or a copy of the original.
    draft: Path | None  # The best guess of an interrupted run, if it is not proven better.


def tune_to_file(tuner: Tuner, bot_name: str, output: Path | None) -> FinishedTuning:
    """A file that exists is replaced only if it is `output`, and then only by a bot that beat the original."""
    rules = tuner.content.rules
    wanted = output or Path(f"{Path(bot_name.lower().removesuffix('.toml')).name}-{rules.width}x{rules.height}.toml")
    draft = _unused(wanted.with_stem(f"{wanted.stem}-unfinished"))
    origin = [f"Tuned from {bot_name} for {tuner.content}.", f"Method {tuner.method}, seed {tuner.seed}."]
    validation, interrupted = None, False
    with progress_bar() as bar:
        task = bar.add_task("Tuning", total=tuner.budget)
        try:
            for generation in tuner.search():
                write_bot(draft, next(iter(tuner.finalists.values())), [*origin, "Unfinished, and not validated."])
                description = f"Tuning: about {generation.mean_fitness:,.0f} lines"
                bar.update(task, completed=tuner.arena.pieces, description=description)
        except KeyboardInterrupt:
            if not draft.exists():
                raise
            interrupted = True
        try:
            bar.update(task, description="Validating")
            validation = tuner.validate()
        except KeyboardInterrupt:
            return FinishedTuning(tuner, bot_name, None, True, None, draft)

    file = None
    if validation.improved:
        file = output or _unused(wanted)
        spent = f"{tuner.arena.pieces:,} pieces played, of a budget of {tuner.budget:,}."
        before, after = (as_number(found.lines, digits=None) for found in (validation.before, validation.after))
        result = f"Mean lines on fresh seeds: {after}; before, {before}."
        write_bot(file, validation.bot, [*origin, spent, result])
    elif output and not output.exists():
        file = output  # Whatever reads it next finds a bot.
        write_bot(file, tuner.space.original, [f"A copy of {bot_name}: nothing better was found for {tuner.content}."])
    if not (keeps_draft := interrupted and not validation.improved):
        draft.unlink(missing_ok=True)
    return FinishedTuning(tuner, bot_name, validation, interrupted, file, draft if keeps_draft else None)


def _unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())
