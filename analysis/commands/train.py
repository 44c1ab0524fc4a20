"""`tetris train`."""

from pathlib import Path

import click

from tetris.cli.options import OUTPUT, SEED, jobs_option, saves_option


@click.command()
@click.option("--answers", is_flag=True, help="Learn from players' end-of-game answers, in place of bots' labels.")
@click.option(
    "--laps", type=click.IntRange(1, 1000), default=50, show_default=True, help="Laps for each bot on each track."
)
@click.option("--seed", type=SEED, default=1, show_default=True)
@click.option("-o", "--output", type=OUTPUT, help="Write a TOML file, in place of printing.")
@jobs_option
@saves_option
def train(answers: bool, laps: int, seed: int, output: Path | None, jobs: int, saves: Path) -> None:
    """Train the classifier that judges how hard play is.

    New games use classifier.toml in the saves folder, if there is one. Needs the `train` extra.
    """
    from analysis import training
    from tetris.storage.classifiers import classifier_text
    from tetris.storage.outputs import check_output, writing

    def tell(message: object) -> None:
        click.echo(message, err=True)

    if output:
        check_output(output, training.CLASSIFIER_FILE)
    machine = training.new_machine()
    lessons = training.from_answers(saves, tell) if answers else training.from_bots(laps, seed, jobs)
    classifier, accuracy = training.fit(machine, lessons)
    tell(f"Labels from {lessons.source}: {training.tally(lessons)}. Held-out examples judged right: {accuracy:.1%}.")
    if output:
        with writing(output, training.CLASSIFIER_FILE) as draft:
            draft.write_text(classifier_text(classifier), "utf-8")
    else:
        click.echo(classifier_text(classifier), nl=False)
