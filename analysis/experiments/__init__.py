"""The experiments of `tetris reproduce`. Each module offers `run(plan: Plan) -> Findings`."""
