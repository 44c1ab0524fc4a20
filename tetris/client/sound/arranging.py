"""From a score to the notes of every part. Pitches are MIDI numbers, in which 60 is middle C."""

import re
from collections.abc import Iterator
from itertools import groupby, product
from typing import Literal, NamedTuple

from tetris.client.sound.scores import Score

Layer = Literal["tune", "beat", "help", "hinder", "danger"]

_NAME = "[A-G][#b]?"
_QUALITIES = {  # Semitones above the root. Of a seventh chord, the three notes that the bass leaves to be said.
    "": (0, 4, 7), "m": (0, 3, 7), "aug": (0, 4, 8), "7": (4, 7, 10), "m7": (3, 7, 10), "dim7": (0, 3, 6),
}  # fmt: skip
_CHORD_RANGE = range(52, 69)
_BASS_RANGE = range(38, 50)


class Note(NamedTuple):
    start: float  # In beats, as its length is.
    length: float
    instrument: str
    pitch: int
    strength: float
    layer: Layer


class Chord(NamedTuple):
    bass: int
    fifth: int  # What the bass alternates with: the chord's own note nearest to a fifth above it.
    voices: tuple[int, ...]


def pitch_class(name: str) -> int:
    return ("C.D.EF.G.A.B".index(name[0]) + name[1:].count("#") - name[1:].count("b")) % 12


def major_tonic(score: Score) -> int:
    """The pitch class of the major key that has the score's notes."""
    return (pitch_class(score.key) + 3 * score.key.endswith("m")) % 12


def length_in_beats(score: Score) -> int:
    return len(score.leads) * len(score.melody.split("|")) * score.groove.beats


def arrange(score: Score) -> list[Note]:
    """One whole loop, in order of time."""
    beats, notes = score.groove.beats, list[Note]()
    bars = product(score.leads, list(zip(score.melody.split("|"), harmonise(score), strict=True)))
    for number, (lead, (melody, chords)) in enumerate(bars):
        for note in (*_melody(melody, beats, *lead), *_accompaniment(score, chords)):
            notes.append(note._replace(start=number * beats + note.start))
    return sorted(notes)


def harmonise(score: Score) -> list[list[Chord]]:
    """Each bar's chords. Their voices move as little as they can, and also from the last chord back to the first."""
    voices: tuple[int, ...] = (55, 60, 64)
    for _ in range(2):
        bars: list[list[Chord]] = []
        for bar in score.harmony.split("|"):
            bars.append([])
            for name in bar.split():
                bars[-1].append(chord := _chord(name, voices))
                voices = chord.voices
    return bars


def _chord(name: str, before: tuple[int, ...]) -> Chord:
    root, quality, lowest = re.findall(f"({_NAME})([^/]*)/?(.*)", name)[0]
    classes = [(pitch_class(root) + step) % 12 for step in _QUALITIES[quality]]
    places = product(*([pitch for pitch in _CHORD_RANGE if pitch % 12 == wanted] for wanted in classes))
    voices = min(map(sorted, places), key=lambda new: sum((a - b) ** 2 for a, b in zip(new, before, strict=True)))
    bass = next(pitch for pitch in _BASS_RANGE if pitch % 12 == pitch_class(lowest or root))
    fifth = next(bass + step for step in (7, 8, 9, 6, 5, 12) if (bass + step) % 12 in (*classes, bass % 12))
    return Chord(bass, fifth, tuple(voices))


def _melody(bar: str, beats: int, instrument: str, octaves: int) -> Iterator[Note]:
    written = [re.findall(rf"({_NAME})(\d):?(\d*)", word)[0] for word in bar.split()]
    steps, step = sum(int(length or 1) for _, _, length in written), 0
    for name, octave, length in written:
        start, lasts = beats * step / steps, beats * int(length or 1) / steps
        pitch = 12 * (int(octave) + 1 + octaves) + pitch_class(name)
        yield Note(start, lasts, instrument, pitch, _stress(start), "tune")
        yield Note(start, lasts, "brass", pitch - 12 * octaves, _stress(start), "danger")
        step += int(length or 1)


def _accompaniment(score: Score, chords: list[Chord]) -> Iterator[Note]:
    groove, start = score.groove, 0.0
    for chord, same in groupby(chords):
        length = groove.beats * len(list(same)) / len(chords)
        yield from (Note(start, length, "strings", pitch, 1, "tune") for pitch in chord.voices)
        start += length
    pitched: dict[str, Layer] = {"bass": "tune", "bells": "help", "pulse": "hinder"}
    for part, layer in pitched.items():
        for start, length, mark in _marks(getattr(groove, part), groove.beats, len(chords)):
            chord = chords[int(start * len(chords) / groove.beats)]
            if part == "bass":
                pitch = chord.fifth if mark == "5" else chord.bass + 12 * (mark == "8")
            else:
                octave, voice = divmod("abcdef".index(mark), 3)
                pitch = chord.voices[voice] + 24 * octave
            yield Note(start, length, part, pitch, _stress(start), layer)
    drums: dict[str, Layer] = {"kick": "beat", "shaker": "beat", "snare": "danger", "hat": "danger", "tom": "danger"}
    for part, layer in drums.items():
        for start, _, mark in _marks(getattr(groove, part), groove.beats):
            yield Note(start, 0, part, 0, 1 if mark == "x" else 0.5, layer)


def _marks(pattern: str, beats: int, chords: int = 1) -> Iterator[tuple[float, float, str]]:
    """Each note's start, length and mark. A note that is held into one of the bar's later chords begins anew."""
    size = len(pattern)
    if chords > 1:
        marks = enumerate(pattern)
        pattern = "".join("1" if mark in "-5" and at * chords % size == 0 else mark for at, mark in marks)
    for found in re.finditer("[^-.]-*", pattern):
        yield beats * found.start() / size, beats * len(found[0]) / size, found[0][0]


def _stress(start: float) -> float:
    """As a musician leans on the bar, and less on the beat."""
    return 1 if start == 0 else 0.88 if start % 1 == 0 else 0.76
