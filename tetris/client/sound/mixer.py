"""Playing a score: each distinct note is synthesised once, and the notes are mixed as the sound card asks for them.

A layer joins or leaves by starting its notes or not, from the next beat. So no note is ever cut, and nothing clicks.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetris.client.sound import RATE
from tetris.client.sound.arranging import Layer, arrange, length_in_beats
from tetris.client.sound.effects import MUSIC_PEAK
from tetris.client.sound.instruments import INSTRUMENTS, Tone, Wave, sound_of
from tetris.client.sound.scores import Score

BLOCK = 1600  # Samples mixed at a time.
FADE_BLOCKS = 8  # In which one score gives way to the next.
_FULL_SCALE = 32767
_LEVEL = MUSIC_PEAK / 4.6  # The loudest moment of any score, with every layer, stays within the music's share.
_ECHOES = (1621, 1871, 2153, 2467, 2789, 3181, 3571, 4001)  # Delays in samples: primes, and none under a block.
_REVERB_SECONDS = 1.7  # To fall by 60 dB.


class Strike(NamedTuple):
    start: int  # In samples.
    beat: int
    layer: Layer
    track: int
    gain: np.float32
    samples: NDArray[np.int16]


class Recording:
    """A score, ready to be mixed. Making one takes too long for a frame."""

    def __init__(self, score: Score) -> None:
        notes, beat_seconds = arrange(score), 60 / score.tempo
        names = sorted({note.instrument for note in notes})
        self.length = round(length_in_beats(score) * beat_seconds * RATE)
        self.sounds: dict[tuple[str, int, float], NDArray[np.int16]] = {}
        self.strikes: list[Strike] = []
        for note in notes:
            voice, level, _, _ = INSTRUMENTS[note.instrument]
            seconds = note.length * beat_seconds if isinstance(voice, Tone) and voice.gate else 0
            if (key := (note.instrument, note.pitch, seconds)) not in self.sounds:
                self.sounds[key] = (sound_of(voice, note.pitch, seconds) * _FULL_SCALE).astype(np.int16)
            start, gain = round(note.start * beat_seconds * RATE), np.float32(_LEVEL * level * note.strength)
            track = names.index(note.instrument)
            self.strikes.append(Strike(start, int(note.start), note.layer, track, gain, self.sounds[key]))
        # How much of each track goes left, right, and into the room.
        played = [INSTRUMENTS[name] for name in names]
        sends = [(((1 - one.pan) / 2) ** 0.5, ((1 + one.pan) / 2) ** 0.5, one.room) for one in played]
        self.sends = np.array(sends, np.float32).T


class Room:
    """Reverberation, by a feedback delay network: eight echoes, each of which feeds all the others."""

    def __init__(self) -> None:
        pair = np.array([[1, 1], [1, -1]]) / 2**0.5
        scatter = np.kron(np.kron(pair, pair), pair)
        losses = 10 ** (-3 * np.array(_ECHOES) / RATE / _REVERB_SECONDS)
        self._feedback = (scatter * losses / 2).astype(np.float32)
        self._ears = (scatter[[1, 2]] * 0.2).astype(np.float32)
        self._lines = np.zeros((len(_ECHOES), max(_ECHOES) + 1), np.float32)

    def answer(self, sound: Wave) -> Wave:
        """The left and right of what comes back during this block."""
        heard = np.array([line[-delay - 1 :][: BLOCK + 1] for line, delay in zip(self._lines, _ECHOES, strict=True)])
        dulled = heard[:, 1:] + heard[:, :-1]  # Walls take the highs first.
        # The tiny constant keeps a dying echo clear of denormal numbers, which are slow.
        self._lines = np.hstack([self._lines[:, BLOCK:], self._feedback @ dulled + (sound + 1e-6)])
        return self._ears @ dulled


class Mixer:
    """The window sets `recording` and `layers` at any time, while the sound's thread calls `read`."""

    def __init__(self) -> None:
        self.recording: Recording | None = None
        self.layers: frozenset[Layer] = frozenset()
        self._room, self._unread = Room(), bytearray()
        self._begin(None)

    def read(self, size: int) -> bytes:
        """So many bytes of 16-bit stereo."""
        while len(self._unread) < size:
            self._unread += self._block().T.clip(-_FULL_SCALE, _FULL_SCALE).astype("<i2").tobytes()
        data, self._unread = bytes(self._unread[:size]), self._unread[size:]
        return data

    def _begin(self, recording: Recording | None) -> None:
        self._playing, self._fade = recording, FADE_BLOCKS
        self._time = self._struck = 0  # Samples and strikes since it began, through all its loops.
        self._beat, self._beat_layers = -1, self.layers
        self._ringing: list[tuple[int, Strike]] = []

    def _block(self) -> Wave:
        if not (self._playing and self._fade):
            self._begin(self.recording)
        mix = self._mix(self._playing) if self._playing else np.zeros((3, BLOCK), np.float32)
        if self._playing is not self.recording or self._fade < FADE_BLOCKS:
            mix *= np.linspace(self._fade, self._fade - 1, BLOCK, dtype=np.float32) / FADE_BLOCKS
            self._fade -= 1
        return mix[:2] + self._room.answer(mix[2])

    def _mix(self, recording: Recording) -> Wave:
        now, self._time = self._time, self._time + BLOCK
        self._strike_until(recording, self._time)
        tracks = np.zeros((recording.sends.shape[1], BLOCK), np.float32)
        for start, strike in self._ringing:
            wait = max(0, start - now)
            part = strike.samples[max(0, now - start) : self._time - start]
            tracks[strike.track, wait : wait + len(part)] += part * strike.gain
        self._ringing = [(start, one) for start, one in self._ringing if start + len(one.samples) > self._time]
        return recording.sends @ tracks

    def _strike_until(self, recording: Recording, time: int) -> None:
        while True:
            loops, number = divmod(self._struck, len(recording.strikes))
            strike = recording.strikes[number]
            if (start := loops * recording.length + strike.start) >= time:
                return
            if strike.beat != self._beat:
                self._beat, self._beat_layers = strike.beat, self.layers
            if strike.layer in self._beat_layers:
                self._ringing.append((start, strike))
            self._struck += 1
