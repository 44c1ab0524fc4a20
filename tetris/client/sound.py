"""Sound effects, synthesised at start. Each has one player for good, so thousands of sounds take no more memory."""

from typing import Any, NamedTuple

RATE = 44_100


class Tune(NamedTuple):
    notes: tuple[float, ...]  # Semitones from the A above middle C.
    step: float  # Seconds from one note to the next.
    ring: float  # Seconds that each lasts.
    loudness: float
    glide: float = 0  # Octaves that each note slides.


TUNES = {
    "menu": Tune((10,), 0, 0.04, 0.12),
    "confirm": Tune((10, 15), 0.05, 0.09, 0.18),
    "move": Tune((3,), 0, 0.025, 0.1),
    "turn": Tune((8,), 0, 0.045, 0.13, 0.3),
    "hold": Tune((3, -2), 0.04, 0.08, 0.18),
    "lock": Tune((-14,), 0, 0.11, 0.42, -1.2),
    "clear": Tune((3, 7), 0.05, 0.2, 0.26),
    "combo": Tune((7, 10, 15), 0.045, 0.2, 0.26),
    "spin": Tune((6, 13, 10, 18), 0.045, 0.25, 0.26),
    "four": Tune((3, 7, 10, 15, 19), 0.05, 0.35, 0.26),
    "garbage": Tune((-21, -20), 0.06, 0.16, 0.35, -0.5),
    "count": Tune((3,), 0, 0.12, 0.2),
    "go": Tune((15,), 0, 0.25, 0.2),
    "win": Tune((3, 7, 10, 15, 10, 15, 19, 22, 27), 0.085, 0.55, 0.24),
    "lose": Tune((-2, -6, -9, -14), 0.15, 0.45, 0.26),
}


def synthesise(tune: Tune) -> bytes:
    """Mono, 16 bits."""
    import numpy as np  # Slow to import, so it waits until the window is open.

    time = np.arange(round(tune.ring * RATE)) / RATE
    envelope = np.minimum(time / 0.003, 1) * (1 - time / tune.ring) ** 3
    phase = 2 * np.pi * np.cumsum(440 * 2 ** (tune.glide * time / tune.ring)) / RATE
    step = round(tune.step * RATE)
    wave = np.zeros(step * (len(tune.notes) - 1) + len(time))
    for number, note in enumerate(tune.notes):
        angle = phase * 2 ** (note / 12)
        wave[number * step :][: len(time)] += envelope * (np.sin(angle) + np.sin(2 * angle) / 4 + np.sin(3 * angle) / 8)
    return bytes((wave / np.abs(wave).max() * tune.loudness * 32767).astype("<i2").tobytes())


class Sounds:
    """Silent until it is opened."""

    def __init__(self) -> None:
        self.players: dict[str, Any] = {}

    def open(self) -> None:
        from pyglet.media import Player
        from pyglet.media.codecs.base import AudioFormat, StaticMemorySource

        class Samples(StaticMemorySource):
            def get_queue_source(self) -> "Samples":
                return self

        for name, tune in TUNES.items():
            player = self.players[name] = Player()
            player.queue(Samples(synthesise(tune), AudioFormat(1, 16, RATE)))
            player.on_eos = player.pause  # type: ignore[method-assign]  # It would throw the sound away.

    def play(self, name: str, volume: int) -> None:
        if volume and (player := self.players.get(name)):
            player.pause()
            player.seek(0)
            player.volume = (volume / 100) ** 2  # Nearer to how loudness is heard.
            player.play()

    def close(self) -> None:
        while self.players:
            self.players.popitem()[1].delete()
