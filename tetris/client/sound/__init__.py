"""Music and sound effects, all synthesised. `speaker` is the way in."""

RATE = 32_000  # Samples a second, in each of two channels.
