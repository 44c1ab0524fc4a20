"""The music, written out: public-domain melodies, with our own harmony and rhythm.

A melody has `|` between its bars. `F#4` is a note one step long, and `F#4:3` lasts three steps.
A harmony has a chord or more for each bar, such as `Am`, `D7` or `G/B` (G over a B in the bass).
A pattern has a mark for each equal part of a bar: `.` is a rest, and `-` holds the note before.
In a pattern of notes, `1` is the bass note and `5` and `8` lie above it, and `a` to `f` climb through the chord.
In one of drums, `x` is a hit and `o` a soft one.
"""

from typing import NamedTuple


class Groove(NamedTuple):
    """The patterns of one metre."""

    beats: int
    bass: str
    kick: str
    shaker: str
    bells: str  # While the dealer helps.
    pulse: str  # While it hinders.
    snare: str  # This and the rest, in danger.
    hat: str
    tom: str


class Score(NamedTuple):
    title: str
    key: str  # Such as "G", or "Am" for a minor one.
    tempo: int  # Beats a minute.
    groove: Groove
    leads: tuple[tuple[str, int], ...]  # For each time through: the melody's instrument, and how many octaves up.
    melody: str
    harmony: str


_STILL = Groove(4, "1-------", "", "", "", "", "", "", "")
_MINUET = Groove(3, "1---5.", "x.....", "o.xoxo", ".defed", "aabaca", "..x.xo", "xoxoxoxoxoxo", "x..o..")
_FLOWING = Groove(
    4, "1--81--8", "x...x..o", "o.xoo.xoo.xoo.xo", ".dfe.edf", "acbcacbcacbcacbc", "..x...x.", "xoxoxoxoxoxoxoxo",
    "x..o..o.",
)  # fmt: skip
_POLKA = Groove(2, "1.5.", "x...", "o.xoo.xo", ".e.f", "aacaaaca", ".x.x", "xoxoxoxo", "x..o..o.")
_LILT = Groove(2, "1-51-5", "x..o..", "xooxoo", "defdfe", "abcabcabcabc", "...x..", "xoxoxoxoxoxo", "x.o..o")
_MARCH = Groove(
    4, "1.5.1.5.", "x.x.x.x.", "oxoxoxox", ".d.f.e.f", "aacaaacaaacaaaca", "....x.......x..o", "xoxoxoxoxoxoxoxo",
    "x..o..o.",
)  # fmt: skip
_RUSH = _MARCH._replace(bass="11811181", pulse="a.ca.ca.a.ca.cac", bells="f..e..d.")


def _bars(*phrases: str) -> str:
    return " | ".join(phrases)


def _figured(figure: str, chords: str) -> str:
    """Bach's preludes repeat one figure on each bar's notes, which it counts from 0."""
    return _bars(*(" ".join(bar.split()[int(place)] for place in figure) for bar in chords.split("|")))


_PRELUDE_IN_C = Score(
    "Prelude in C major, BWV 846, by J. S. Bach", "C", 62, _STILL, (("harp", 0),),
    _figured(
        "01234234" * 2,
        "C4 E4 G4 C5 E5 | C4 D4 A4 D5 F5 | B3 D4 G4 D5 F5 | C4 E4 G4 C5 E5 | C4 E4 A4 E5 A5 | C4 D4 F#4 A4 D5 |"
        "B3 D4 G4 D5 G5 | B3 C4 E4 G4 C5 | A3 C4 E4 G4 C5 | D3 A3 D4 F#4 C5 | G3 B3 D4 G4 B4 | G3 Bb3 E4 G4 C#5 |"
        "F3 A3 D4 A4 D5 | F3 Ab3 D4 F4 B4 | E3 G3 C4 G4 C5 | E3 F3 A3 C4 F4 | D3 F3 A3 C4 F4 | G2 D3 G3 B3 F4 |"
        "C3 E3 G3 C4 E4",
    ),
    "C | Dm7/C | G7/B | C | Am/C | D7/C | G/B | C/B | Am7 | D7 | G | C#dim7/G | Dm/F | Bdim7/F | C/E | F/E | Dm7 |"
    "G7 | C",
)  # fmt: skip

_MINUET_OPENING = (
    "D5:2 G4 A4 B4 C5 | D5:2 G4:2 G4:2 | E5:2 C5 D5 E5 F#5 | G5:2 G4:2 G4:2 | C5:2 D5 C5 B4 A4 | B4:2 C5 B4 A4 G4"
)
_MINUET_IN_G = Score(
    "Minuet in G major, by Christian Petzold", "G", 116, _MINUET, (("flute", 0), ("marimba", 0)),
    _bars(
        _MINUET_OPENING, "F#4:2 G4 A4 B4 G4 | A4:6", _MINUET_OPENING, "A4:2 B4 A4 G4 F#4 | G4:6",
        "B5:2 G5 A5 B5 G5 | A5:2 D5 E5 F#5 D5 | G5:2 E5 F#5 G5 D5 | C#5:2 B4 C#5 A4:2",
        "A4 B4 C#5 D5 E5 F#5 | G5:2 F#5:2 E5:2 | F#5:2 A4:2 C#5:2 | D5:6",
        "D5:2 G4 F#4 G4:2 | E5:2 G4 F#4 G4:2 | D5:2 C5:2 B4:2 | A4 G4 F#4 G4 A4:2",
        "D4 E4 F#4 G4 A4 B4 | C5:2 B4:2 A4:2 | B4 D5 G4:2 F#4:2 | G4:6",
    ),
    "G | G/B | C | G/B | Am | G | D G/B G | D | G | G/B | C | G/B | Am | G | Am/C D D | G |"
    "G | D/F# | Em | A | A | Em/B D A/C# | D D/F# A | D D D7/C |"
    "G/B | C | G/B D7/A G | D | D | C/E G D/F# | G G/B D | G",
)  # fmt: skip

_CANON = Score(
    "Canon in D major, by Johann Pachelbel", "D", 96, _FLOWING, (("harp", 0), ("flute", 0)),
    _bars(
        "F#5 E5 | D5 C#5 | B4 A4 | B4 C#5",
        "D4 F#4 A4 G4 | F#4 D4 F#4 E4 | D4 B3 D4 A4 | G4 B4 A4 G4",
        "F#4 D4 E4 C#5 | D5 F#5 A5 A4 | B4 G4 A4 F#4 | D4:2 D5:2 D5:3 C#5",
        "D5 C#5 D5 D4 C#4 A4 E4 F#4 | D4 D5 C#5 B4 C#5 F#5 A5 B5",
        "G5 F#5 E5 G5 F#5 E5 D5 C#5 | B4 A4 G4 F#4 E4 G4 F#4 E4",
        "A5:2 F#5 G5 A5:2 F#5 G5 A5 A4 B4 C#5 D5 E5 F#5 G5 | F#5:2 D5 E5 F#5:2 F#4 G4 A4 B4 A4 G4 A4 F#4 G4 A4",
        "G4:2 B4 A4 G4:2 F#4 E4 F#4 E4 D4 E4 F#4 G4 A4 B4 | G4:2 B4 A4 B4:2 C#5 D5 A4 B4 C#5 D5 E5 F#5 G5 A5",
    ),
    _bars(*["D A | Bm F#m | G D | G A"] * 5),
)  # fmt: skip

_HUNGARIAN_DANCE = Score(
    "Hungarian Dance No. 5, by Johannes Brahms after Béla Kéler", "F#m", 112, _POLKA,
    (("reed", 0), ("dulcimer", 0), ("flute", 1), ("marimba", 0)),
    _bars(
        "C#4:3 F#4 | A4:3 F#4 | E#4:6 F#4 G#4 | F#4 | D4:6 E4 F#4 | C#4 | B3 A3 A3 G#3 G#3:3 C#4 | F#3",
        "C#4:6 F#4 A4 | C#5:3 A4 | G#4:6 A4 B4 | A4 | D5 E5 F#5 D5 C#5 D5 E5 C#5 | B4 C#5 D5 B4 A4 B4 C#5 A4",
        "B4 A4 A4 G#4 G#4:3 C#5 | F#4",
    ),
    "F#m | F#m | C#7 | F#m | Bm | F#m | C#7 | F#m | F#m | F#m | C#7 | F#m | Bm F#m | Bm F#m | C#7 | F#m",
)  # fmt: skip

_GREEN_SECOND, _GREEN_THIRD = "D5:4 B4:2 G4:3 A4 B4:2", "C5:4 A4:2 A4:3 G#4 A4:2"
_GREEN_VERSE = _bars("C5:4 D5:2 E5:3 F5 E5:2", _GREEN_SECOND)
_GREEN_CHORUS = _bars("G5:6 G5:3 F#5 E5:2", _GREEN_SECOND)
_GREEN_CLOSE = "C5:3 B4 A4:2 G#4:3 F#4 G#4:2"
_GREENSLEEVES = Score(
    "Greensleeves, an English folk tune", "Am", 62, _LILT, (("celesta", 0), ("flute", 0), ("harp", 0)),
    _bars(
        _GREEN_VERSE, _GREEN_THIRD, "B4:2 G#4 E4:2 A4", _GREEN_VERSE, _GREEN_CLOSE, "A4 A4",
        _GREEN_CHORUS, _GREEN_THIRD, "B4:2 G#4 E4:3", _GREEN_CHORUS, _GREEN_CLOSE, "A4:3 A4:2 A4",
    ),
    "Am C | G Em | Am F | E | Am C | G Em | Am E | Am | C | G Em | Am F | E | C | G Em | Am E | Am",
)  # fmt: skip

_KING = "B3 C#4 D4 E4 F#4 D4 F#4:2 | E#4 C#4 E#4:2 E4 C4 E4:2 | B3 C#4 D4 E4 F#4 D4 F#4 B4 | A4 F#4 D4 F#4 A4:4"
_KING_RISING = "F#4 G#4 A#4 B4 C#5 A#4 C#5:2"
_MOUNTAIN_KING = Score(
    "In the Hall of the Mountain King, by Edvard Grieg", "Bm", 138, _MARCH,
    (("marimba", 0), ("reed", 0), ("dulcimer", 1)),
    _bars(
        _KING, _KING,
        _KING_RISING, "D5 A#4 D5:2 C#5 A#4 C#5:2", _KING_RISING, "D5 A#4 D5:2 C#5:4",
        _KING_RISING, "D#5 A#4 D#5:2 C#5 A#4 C#5:2", _KING_RISING, "D#5 A#4 D#5:2 C#5:4",
    ),
    _bars(*["Bm | C# C | Bm | D"] * 2, *["F# | Daug F#"] * 2, *["F# | D#m/F# F#"] * 2),
)  # fmt: skip

_PRELUDE_IN_C_MINOR = Score(
    "Prelude in C minor, BWV 847, by J. S. Bach", "Cm", 126, _RUSH, (("dulcimer", 0), ("celesta", 1), ("marimba", 0)),
    _figured(
        "01213121" * 2,
        "C5 Eb4 D4 C4 | Ab4 F4 E4 C4 | B4 F4 Eb4 D4 | C5 G4 F4 Eb4 | Eb5 Ab4 G4 Eb4 | D5 F#4 E4 D4 | D5 G4 F#4 D4 |"
        "C5 E4 D4 C4 | C5 F4 E4 C4 | Bb4 F4 Eb4 D4 | Bb4 G4 F4 Eb4 | Ab4 G4 F4 Eb4 | Ab4 D4 C4 Bb3 |"
        "G4 Bb3 Ab3 Eb4 | F4 C4 Bb3 A3 | F4 D4 C4 B3",
    ),
    "Cm | Fm/C | Bdim7/C | Cm | Ab/C | D7/C | Gm/Bb | C7/Bb | Fm/Ab | Bb7/Ab | Eb/G | Ab/C | Bb7/D | Eb | F7/Eb |"
    "Bdim7/D",
)  # fmt: skip

MENU = "menu"
SCORES = {  # For the menus, and by each world's key.
    MENU: _PRELUDE_IN_C,
    "meadow": _MINUET_IN_G,
    "reef": _CANON,
    "dunes": _HUNGARIAN_DANCE,
    "peaks": _GREENSLEEVES,
    "forge": _MOUNTAIN_KING,
    "stars": _PRELUDE_IN_C_MINOR,
}
