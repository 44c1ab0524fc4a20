"""`tetris train`."""

from pathlib import Path

import click

from tetris.cli.options import SEED, jobs_option, output_option, saves_option, warn


@click.command()
@click.option("--answers", is_flag=True, help="Learn from players' end-of-game answers, in place of bots' labels.")
@click.option(
    "--laps", type=click.IntRange(1, 1000), default=50, show_default=True, help="Laps for each bot on each track."
)
@click.option("--seed", type=SEED, default=1, show_default=True)
@output_option(help="Write a TOML file, in place of printing.")
@jobs_option
@saves_option
def train(answers: bool, laps: int, seed: int, output: Path | None, jobs: int, saves: Path) -> None:
    """Train the classifier that judges how hard play is.

    New games use classifier.toml in the saves folder, if there is one. Needs the `train` extra.
    """
    from analysis import training
    from tetris.storage.classifiers import classifier_text
    from tetris.storage.outputs import check_output, writing

    if output:
        check_output(output, training.CLASSIFIER_FILE)
    machine = training.new_machine()
    examples = training.from_answers(saves, warn) if answers else training.from_bots(laps, seed, jobs)
    classifier, accuracy = training.fit(machine, examples)
    judged = f"Held-out examples judged right: {accuracy:.1%}."
    click.echo(f"Labels from {examples.source}: {training.tally(examples)}. {judged}", err=True)
    if output:
        with writing(output, training.CLASSIFIER_FILE) as draft:
            draft.write_text(classifier_text(classifier), "utf-8")
    else:
        click.echo(classifier_text(classifier), nl=False)
