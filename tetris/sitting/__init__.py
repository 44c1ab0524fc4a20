"""A sitting is one visit to a game: from choosing or resuming it until it ends or is left. It needs no window."""
