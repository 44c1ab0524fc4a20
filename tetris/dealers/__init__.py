"""Who chooses the next piece."""
