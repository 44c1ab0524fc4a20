"""Evolutionary search on DEAP. Events are small integers and evaluation is a callback."""
