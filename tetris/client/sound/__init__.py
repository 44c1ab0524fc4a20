"""Music and sound effects, all synthesised. `speaker` is the way in, and the only part that the first frame waits for."""

RATE = 32_000  # Samples a second, in each of two channels.
