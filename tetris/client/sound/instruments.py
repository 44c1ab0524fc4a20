"""The sound of one note. Tones are sums of sines that stop below half the sample rate, so nothing aliases."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetris.client.sound import RATE

Wave = NDArray[np.float32]
_HIGHEST = 0.4 * RATE
_VIBRATO_RATE = 5.2


class Tone(NamedTuple):
    partials: dict[float, float]  # The strength at each multiple of the pitch.
    attack: float  # Seconds, as the next two are.
    decay: float  # In which the lowest partial falls to a third.
    release: float
    damping: float = 0  # How much sooner each higher partial fades.
    gate: float = 1  # The share of its written length for which a note is held. At 0 it is struck, and left to ring.
    vibrato: float = 0  # A share of the frequency, as the next is.
    detune: float = 0  # Of a second player in unison.


class Drum(NamedTuple):
    decay: float
    skin: tuple[float, float] = (0, 0)  # The frequency at the blow, and at rest.
    noise: float = 0  # Its strength beside the skin's,
    band: float = 1000  # and its middle frequency.
    attack: float = 0.002


class Instrument(NamedTuple):
    voice: Tone | Drum
    level: float
    pan: float  # From -1, left, to 1.
    room: float  # How much of it goes to the reverberation.


def _harmonics(count: int, slope: float, evens: float = 1) -> dict[float, float]:
    return {number: number**-slope * (1 if number % 2 else evens) for number in range(1, count + 1)}


INSTRUMENTS = {
    "flute": Instrument(Tone({1: 1, 2: 0.3, 3: 0.14, 4: 0.04}, 0.035, 4, 0.12, 0, 0.88, 0.004), 0.72, 0.1, 0.5),
    "reed": Instrument(Tone(_harmonics(11, 1.15, 0.35), 0.022, 3, 0.08, 0.1, 0.8, 0.003), 0.72, 0.1, 0.4),
    "harp": Instrument(Tone(_harmonics(8, 1.7), 0.004, 0.55, 1.5, 0.5, 0), 1.1, 0.1, 0.55),
    "dulcimer": Instrument(Tone(_harmonics(12, 1.15), 0.003, 0.35, 0.3, 0.3, detune=0.003), 1.3, 0.1, 0.45),
    "marimba": Instrument(Tone({1: 1, 2: 0.12, 4: 0.45, 10: 0.1}, 0.003, 0.3, 0.8, 0.8, 0), 1.4, 0.1, 0.4),
    "celesta": Instrument(Tone({1: 1, 2: 0.35, 3: 0.08, 4: 0.2, 6: 0.05}, 0.003, 0.5, 0.45, 0.45), 1.15, 0.1, 0.6),
    "brass": Instrument(Tone(_harmonics(12, 0.9), 0.018, 1.2, 0.06, 0.25, 0.7, detune=0.005), 0.85, -0.35, 0.3),
    "strings": Instrument(Tone(_harmonics(8, 1.5), 0.16, 7, 0.3, 0, 0.97, 0.0015, 0.004), 0.19, -0.2, 0.8),
    "bass": Instrument(Tone({1: 1, 2: 0.6, 3: 0.3, 4: 0.14, 5: 0.06}, 0.007, 1.1, 0.07, 0.5, 0.9), 0.7, 0, 0.04),
    "bells": Instrument(Tone({1: 1, 2: 0.15, 4: 0.12}, 0.003, 0.28, 0.7, 0.6, 0), 0.52, 0.6, 0.9),
    "pulse": Instrument(Tone(_harmonics(14, 0.8), 0.003, 0.16, 0.04, 0.3, 0.75), 1.15, 0.5, 0.25),
    "kick": Instrument(Drum(0.075, (150, 52), 0.05, 2500), 1.15, 0, 0.02),
    "tom": Instrument(Drum(0.09, (190, 98), 0.12, 900), 0.55, -0.3, 0.25),
    "snare": Instrument(Drum(0.05, (260, 185), 2.2, 3000), 1.25, 0.05, 0.35),
    "shaker": Instrument(Drum(0.025, noise=1, band=6000, attack=0.008), 0.42, -0.5, 0.2),
    "hat": Instrument(Drum(0.014, noise=1, band=9000), 0.45, 0.45, 0.1),
}


def frequency(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def sound_of(voice: Tone | Drum, pitch: int, seconds: float) -> Wave:
    """Its peak is 1, and it starts and ends in silence."""
    wave = _drum(voice) if isinstance(voice, Drum) else _tone(voice, frequency(pitch), seconds)
    wave /= np.abs(wave).max()
    return wave


def _tone(tone: Tone, hertz: float, seconds: float) -> Wave:
    time = np.arange(round((seconds * tone.gate + tone.release) * RATE), dtype=np.float32) / RATE
    # A player lets the vibrato grow, so short notes have next to none.
    wobble = tone.vibrato * np.minimum(time / 0.4, 1) * _sine(_VIBRATO_RATE * time) / (2 * np.pi * _VIBRATO_RATE)
    cycles = hertz * (np.arange(len(time)) / RATE + wobble)
    players = {1 - tone.detune / 4: 1, 1 + tone.detune * 3 / 4: 0.4} if tone.detune else {1: 1}
    wave: Wave = np.zeros_like(time)
    for ratio, strength in tone.partials.items():
        if hertz * ratio < _HIGHEST:
            partial = sum(share * _sine(cycles * (ratio * tuning)) for tuning, share in players.items())
            wave += strength * np.exp(time * (-(1 + tone.damping * (ratio - 1)) / tone.decay)) * partial
    return _faded(wave, tone.attack, tone.release)


def _drum(drum: Drum) -> Wave:
    time = np.arange(round(5 * drum.decay * RATE), dtype=np.float32) / RATE
    struck, rest = drum.skin
    skin = _sine(np.cumsum(rest + (struck - rest) * np.exp(-time / 0.025)) / RATE)
    octaves_off = np.log2(np.maximum(np.fft.rfftfreq(len(time), 1 / RATE), 1) / drum.band)
    white = np.fft.rfft(np.random.default_rng(0).standard_normal(len(time)))
    noise = np.fft.irfft(white * np.exp(-1.5 * octaves_off**2), len(time))
    wave = (skin + drum.noise * noise / np.abs(noise).max()) * np.exp(-time / drum.decay)
    return _faded(wave.astype(np.float32), drum.attack, 2 * drum.decay)


def _sine(cycles: NDArray[np.floating]) -> Wave:
    """Single precision is several times quicker, and exact enough once the whole cycles are taken away."""
    wave: Wave = np.sin((cycles - np.floor(cycles)).astype(np.float32) * (2 * np.pi))
    return wave


def _faded(wave: Wave, attack: float, release: float) -> Wave:
    for end, seconds in ((wave, attack), (wave[::-1], release)):
        count = min(len(wave), round(seconds * RATE))
        end[:count] *= np.sin(np.linspace(0, np.pi / 2, count, dtype=np.float32)) ** 2
    return wave
