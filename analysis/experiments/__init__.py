"""Each module here is an experiment of `tetris reproduce`, and adding one takes nothing else.

Its docstring's first line is its line in --help. It has `run(options: ExperimentOptions) -> Findings` and, if it draws
to `options.figure`, `HAS_FIGURE = True`.
"""
