"""The music and the effects, measured from their samples."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from tetris.client.sound import RATE
from tetris.client.sound.arranging import arrange, harmonise, major_tonic
from tetris.client.sound.effects import CHANNEL_PEAKS, EFFECTS, synthesise
from tetris.client.sound.instruments import INSTRUMENTS, Tone, frequency, sound_of
from tetris.client.sound.mixer import BLOCK, FADE_BLOCKS, Mixer, Recording
from tetris.client.sound.scores import MENU, SCORES
from tetris.modes.worlds import WORLDS
from tetris.sitting.display import TOP_WORTH

EVERY_LAYER = ("tune", "beat", "help", "hinder", "danger")
recording = cache(lambda name: Recording(SCORES[name]))


def samples(data):
    return np.frombuffer(data, "<i2").reshape(-1, 2).astype(np.float32) / 32767


def mixer(name, *layers):
    new = Mixer()
    new.recording, new.layers = recording(name), frozenset(layers)
    return new


def listen(mixer, seconds):
    return samples(mixer.read(4 * round(seconds * RATE)))


def spectrum(wave):
    return np.fft.rfftfreq(len(wave), 1 / RATE), np.abs(np.fft.rfft(wave * np.hanning(len(wave)))) ** 2


def pitches(wave):
    """The power at each pitch of the range in which notes lie."""
    hertz, power = spectrum(wave)
    heard = (hertz > 70) & (hertz < 2200)
    return 69 + 12 * np.log2(hertz[heard] / 440), power[heard]


def by_pitch_class(wave):
    pitch, power = pitches(wave)
    return np.bincount(np.round(pitch).astype(int) % 12, power, 12) / power.sum()


def roughness(wave):
    """The sharpest corner in a wave. A click is one."""
    return np.abs(np.diff(wave, 4, axis=0)).max()


@pytest.fixture(scope="module", params=SCORES)
def loop(request):
    """A whole loop with every layer, and the first seconds of the next."""
    name = request.param
    return name, listen(mixer(name, *EVERY_LAYER), recording(name).length / RATE + 3)


def test_every_world_has_its_own_score_and_the_manual_credits_each():
    assert list(SCORES) == [MENU, *(world.key for world in WORLDS)] and len(set(SCORES.values())) == len(SCORES)
    manual = (Path(__file__).parents[3] / "docs/playing.md").read_text(encoding="utf-8")
    assert all(f"| {world.name} | {SCORES[world.key].title} |" in manual for world in WORLDS)
    assert SCORES[MENU].title in manual


def test_nothing_clips_with_every_layer_and_the_loudest_effect_on_every_channel(loop):
    name, music = loop
    loudest = dict.fromkeys(CHANNEL_PEAKS, 0)
    for effect in (effect for effect in EFFECTS.values() if effect.loudness == 1):
        loudest[effect.channel] = np.abs(samples(synthesise(effect, SCORES[name]))).max()
    assert all(loudest.values()) and max(effect.loudness for effect in EFFECTS.values()) == 1
    assert 0.75 < np.abs(music).max() + sum(loudest.values()) < 1
    assert sum(sound.nbytes for sound in recording(name).sounds.values()) < 8_000_000


def test_it_is_in_its_key_and_in_tune(loop):
    name, music = loop
    score, wave = SCORES[name], music[: 2**18].sum(axis=1)
    chords = [bar[0] for bar in harmonise(score)]
    size = round(60 / score.tempo * score.groove.beats * RATE)
    fits = np.zeros(12)  # The share of each bar's start that lies on its chord, and on that chord in every other key.
    for number, chord in enumerate(chords):
        heard = by_pitch_class(music[number * size :][:8192].sum(axis=1))
        written = list({pitch % 12 for pitch in (chord.bass, *chord.voices)})
        fits += [np.roll(heard, -shift)[written].sum() / len(chords) for shift in range(12)]
    assert score.harmony.split()[0] == score.key and fits[0] > 0.8 and fits[1:].max() < fits[0] - 0.2
    pitch, power = pitches(wave)
    assert abs(np.angle(np.sum(power * np.exp(2j * np.pi * pitch)))) / (2 * np.pi) < 0.03  # Semitones.


def test_the_loop_has_no_seam(loop):
    """Once the last bar's echo has died, the second time is the first again, sample for sample."""
    name, music = loop
    again = music[recording(name).length :]
    assert np.abs(again - music[: len(again)])[-RATE // 2 :].max() < 0.002
    quiet = mixer(name, "tune")
    quiet.read(4)
    quiet._time = (recording(name).length - 4 * RATE) // BLOCK * BLOCK
    quiet._struck = sum(strike.start < quiet._time for strike in recording(name).strikes)
    seam = recording(name).length - quiet._time + BLOCK - 1
    wave = listen(quiet, 6)
    around = wave[seam - RATE // 20 : seam + RATE // 20]
    apart = roughness(wave[seam - RATE // 4 : seam]) + roughness(listen(mixer(name, "tune"), 0.25))
    assert roughness(around) < apart and around[: RATE // 20].std() > 0.004


@pytest.mark.parametrize("name", [world.key for world in WORLDS])
def test_the_drums_keep_time(name):
    score, wave = SCORES[name], listen(mixer(name, "beat"), 9).sum(axis=1)
    bar, low = 60 / score.tempo * score.groove.beats, np.abs(np.convolve(wave, np.hanning(48) / 24, "same"))
    for number in range(1, int(8.9 / bar) + 1):
        near = low[round((number * bar - 0.05) * RATE) :][: RATE // 10]
        assert 0 <= np.argmax(near > near.max() / 2) / RATE - 0.05 < 0.004


@pytest.mark.parametrize("layer", EVERY_LAYER[1:])
def test_a_layer_joins_and_leaves_on_the_next_beat(layer):
    beat = 60 / SCORES["forge"].tempo
    steady, changing = mixer("forge", "tune"), mixer("forge", "tune")
    heard = [listen(changing, 3.3 * beat)]
    changing.layers |= {layer}
    heard.append(listen(changing, 4 * beat))
    changing.layers -= {layer}
    heard = np.vstack([*heard, listen(changing, 3)])
    added = np.abs(heard - listen(steady, len(heard) / RATE)).max(axis=1)
    first = np.argmax(added > 0.001) / RATE / beat
    assert 0 <= first - (4.5 if layer == "help" else 4) < 0.01  # The bells play off the beat.
    assert added[round(7.5 * beat * RATE) : round(8 * beat * RATE)].max() > 0.02  # It finishes its beat.
    assert added[-RATE // 2 :].max() < 0.001


def test_one_score_fades_into_the_next_without_a_click():
    changing = mixer(MENU, "tune")
    before = listen(changing, 1.03)
    changing.recording = recording("meadow")
    after = listen(changing, 4)
    alone = [listen(mixer(name, "tune"), 4) for name in (MENU, "meadow")]
    assert roughness(np.vstack([before, after])) < 1.2 * max(map(roughness, alone))
    start = FADE_BLOCKS * BLOCK + -len(before) % BLOCK
    assert np.abs(after[start:] - alone[1][: len(after) - start])[-RATE:].max() < 0.002


def test_the_samples_do_not_depend_on_how_many_are_asked_for_at_a_time():
    piecemeal = mixer("reef", *EVERY_LAYER)
    parts = b"".join(piecemeal.read(size) for size in (4, 25_600, 0, 6_404, 90_000))
    assert parts == mixer("reef", *EVERY_LAYER).read(len(parts))


@pytest.mark.parametrize("name", INSTRUMENTS)
def test_a_note_starts_and_ends_in_silence_and_does_not_alias(name):
    voice = INSTRUMENTS[name].voice
    wave = sound_of(voice, 95, 0.5)
    assert np.abs(wave[[0, 1, -2, -1]]).max() < 0.01
    if isinstance(voice, Tone):
        hertz, power = spectrum(wave)
        off = np.abs(hertz[:, None] - frequency(95) * np.array(list(voice.partials))).min(axis=1)
        assert power[off > 200].sum() < 1e-6 * power.sum()


@pytest.mark.parametrize("name", SCORES)
def test_the_harmony_fits_the_melody_and_its_voices_move_little(name):
    score = SCORES[name]
    bars = harmonise(score)
    chords = [chord for bar in bars for chord in bar]
    moves = [abs(a - b) for old, new in pairwise(chords * 2) for a, b in zip(old.voices, new.voices, strict=True)]
    assert np.mean(moves) < 2 and max(moves) <= 7
    fitting = []
    for note in arrange(score):
        assert note.start * 12 % 1 == pytest.approx(0) or note.start * 12 % 1 == pytest.approx(1)  # No bar is misspelt.
        if note.instrument == "brass" and note.start % 1 == 0:
            bar, beat = divmod(int(note.start), score.groove.beats)
            bar = bars[bar % len(bars)]
            chord = bar[beat * len(bar) // score.groove.beats]
            fitting.append(note.pitch % 12 in {pitch % 12 for pitch in (chord.bass, *chord.voices)})
    assert np.mean(fitting) > 0.75


@pytest.mark.parametrize("name", ["meadow", "dunes", "stars"])
def test_a_clear_grows_with_its_worth_and_is_in_the_key_of_the_music(name):
    score = SCORES[name]
    clears = [samples(synthesise(EFFECTS[f"clear_{worth}"], score))[:, 0] for worth in range(1, TOP_WORTH + 1)]
    for less, more in pairwise(clears):
        assert len(more) > len(less) and np.sum(more**2) > np.sum(less**2)
    scale = [(major_tonic(score) + step) % 12 for step in (0, 2, 4, 5, 7, 9, 11)]
    assert all(by_pitch_class(clear)[scale].sum() > 0.97 for clear in clears)
