"""Bots, and the model of whoever is playing."""
