"""The `tetris` command."""
