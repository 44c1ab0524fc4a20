"""Saved games as tables."""
