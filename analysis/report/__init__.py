"""`tetris report`: games, players and benchmarks in one self-contained HTML file."""
