"""Fitting a bot's weights to new content."""
