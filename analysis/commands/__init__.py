"""The commands that `tetris` finds through entry points. Each imports its work only when run."""
