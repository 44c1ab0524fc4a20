"""Pieces, the board, drops, features and fitness, and the read-only view of a game."""
