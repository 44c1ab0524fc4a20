"""One board in play: queue, hold and score, with or without a clock."""
