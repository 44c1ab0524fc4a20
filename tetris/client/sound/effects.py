"""The sound effects. They are synthesised in the key of the music that is playing."""

from typing import NamedTuple

from tetris.client.sound import RATE
from tetris.client.sound.arranging import major_tonic
from tetris.client.sound.scores import Score
from tetris.sitting.display import TOP_WORTH

# A channel plays one effect at a time. Its share of full scale, the others' and the music's add up to 1: nothing clips.
CHANNEL_PEAKS = {"keys": 0.1, "piece": 0.2, "news": 0.25}
MUSIC_PEAK = 1 - sum(CHANNEL_PEAKS.values())
_MAJOR, _MINOR = (0, 2, 4, 7, 9), (-3, 0, 2, 4, 7)  # The same five notes, which suit any chord of the key.
_ECHOES = ((0, 0.07, 0.22), (1, 0.11, 0.2))  # The side, the delay in seconds, and the strength.


class Effect(NamedTuple):
    channel: str
    instrument: str
    degrees: tuple[int, ...]  # Steps of the five-note scale from the key's own note, so 5 is an octave up.
    step: float  # Seconds from one note to the next.
    ring: float  # Seconds that each lasts.
    loudness: float  # As a share of the channel's peak.
    drum: str = ""  # One that is struck with the first note.


def _clear(worth: int) -> Effect:
    """The more that a clear is worth, the longer, higher and louder its run."""
    run, share = (0, 2, 3, 5, 7, 8, 10, 12, 13)[: worth + 1], worth / TOP_WORTH
    return Effect("news", "celesta", run, 0.05, 0.3 + 0.6 * share, 0.55 + 0.45 * share, "tom" * (worth > 3))


EFFECTS = {
    "menu": Effect("keys", "marimba", (3,), 0, 0.07, 0.8),
    "confirm": Effect("piece", "marimba", (3, 5), 0.05, 0.18, 0.7),
    "move": Effect("keys", "marimba", (0,), 0, 0.035, 0.8),
    "turn": Effect("keys", "harp", (3,), 0, 0.06, 1),
    "hold": Effect("piece", "harp", (0, -2), 0.04, 0.12, 0.7),
    "undo": Effect("piece", "harp", (3, 2, 0), 0.035, 0.12, 0.7),
    "lock": Effect("piece", "marimba", (-7,), 0, 0.12, 1, "kick"),
    "count": Effect("piece", "celesta", (0,), 0, 0.2, 0.8),
    "go": Effect("piece", "celesta", (5,), 0, 0.45, 0.9),
    "gift": Effect("keys", "bells", (8, 10), 0.06, 0.3, 0.8),
    "trap": Effect("keys", "reed", (-4, -5), 0.07, 0.12, 0.9),
    "spin": Effect("news", "dulcimer", (3, 2, 5), 0.04, 0.25, 0.7),
    "garbage": Effect("news", "pulse", (-9, -10), 0.07, 0.2, 1, "tom"),
    "step": Effect("news", "celesta", (3, 5, 7), 0.08, 0.5, 0.8),
    "win": Effect("news", "celesta", (0, 2, 3, 5, 3, 5, 7, 8, 10), 0.085, 0.9, 1),
    "world": Effect("news", "brass", (-2, -2, -2, 0, 2, 3, 5), 0.12, 0.7, 1, "tom"),
    "lose": Effect("news", "harp", (0, -1, -2, -5), 0.17, 0.8, 0.9),
    **{f"clear_{worth}": _clear(worth) for worth in range(1, TOP_WORTH + 1)},
}


def synthesise(effect: Effect, score: Score) -> bytes:
    """Stereo, 16 bits."""
    import numpy as np  # Slow to import, so it waits until the window is open.

    from tetris.client.sound.instruments import INSTRUMENTS, Tone, sound_of

    scale, voice = _MINOR if score.key.endswith("m") else _MAJOR, INSTRUMENTS[effect.instrument].voice
    assert isinstance(voice, Tone)
    tonic = 66 + (major_tonic(score) + scale[0] - 66) % 12 - scale[0]
    struck = voice._replace(gate=0, release=effect.ring)
    sounds = [
        (round(number * effect.step * RATE), sound_of(struck, tonic + 12 * (degree // 5) + scale[degree % 5], 0))
        for number, degree in enumerate(effect.degrees)
    ]
    if effect.drum:
        sounds.append((0, 1.5 * sound_of(INSTRUMENTS[effect.drum].voice, 0, 0)))
    paths = ((0, 0, 1), (1, 0, 1), *(_ECHOES if effect.channel == "news" else ()))
    wave = np.zeros((max(start + len(sound) for start, sound in sounds) + round(paths[-1][1] * RATE), 2))
    for side, delay, strength in paths:
        for start, sound in sounds:
            wave[start + round(delay * RATE) :, side][: len(sound)] += strength * sound
    peak = effect.loudness * CHANNEL_PEAKS[effect.channel] * 32767
    return bytes((wave * (peak / np.abs(wave).max())).astype("<i2").tobytes())
