"""The way out to the sound card. Whatever goes wrong there, such as unplugged headphones, the game goes on."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, Any

from tetris.client.sound.cues import Cue
from tetris.client.sound.effects import CHANNEL_PEAKS, EFFECTS, synthesise
from tetris.client.sound.scores import SCORES
from tetris.storage.settings import Look

if TYPE_CHECKING:
    from tetris.client.sound.mixer import Recording

DUCKED = 0.35
_SLEW = 2.5  # The most that the music's volume changes in a second.
_RETRY_SECONDS = 1


def prepare(score: str) -> tuple["Recording", dict[str, bytes]]:
    """A score, and the effects in its key."""
    from tetris.client.sound.mixer import Recording

    return Recording(SCORES[score]), {name: synthesise(effect, SCORES[score]) for name, effect in EFFECTS.items()}


class Speaker:
    """Silent until it is opened. Each channel has one player for good, so many sounds take no more memory."""

    def __init__(self) -> None:
        self.players: dict[str, Any] = {}
        self.effects: dict[str, bytes] = {}
        self._studio = ThreadPoolExecutor(1)
        self._preparing: Future[tuple[Recording, dict[str, bytes]]] | None = None
        self._score = ""
        self._volume = self._followed_at = self._retry_at = 0.0

    def open(self) -> None:
        from tetris.client.sound.mixer import Mixer
        from tetris.client.sound.streams import new_player

        self.mixer = Mixer()
        self.players = {channel: new_player(BytesIO().read) for channel in CHANNEL_PEAKS}
        self.players["music"] = new_player(self.mixer.read)

    def play(self, name: str, look: Look) -> None:
        if (volume := _gain(look.volume, look.effects)) and name in self.effects:
            player = self.players[EFFECTS[name].channel]
            with suppress(Exception):  # Each system's driver fails in its own way.
                player.pause()
                player.source.read = BytesIO(self.effects[name]).read
                player.seek(0)
                player.volume = volume
                player.play()

    def follow(self, cue: Cue, look: Look, now: float) -> None:
        """Call it for each frame."""
        if not self.players:
            return
        if self._preparing and self._preparing.done():
            (self.mixer.recording, self.effects), self._preparing = self._preparing.result(), None
        if cue.score != self._score and not self._preparing:
            self._score, self._preparing = cue.score, self._studio.submit(prepare, cue.score)
        self.mixer.layers = cue.layers
        wanted = _gain(look.volume, look.music) * (DUCKED if cue.ducked else 1)
        step, self._followed_at = _SLEW * min(now - self._followed_at, 0.02), now
        volume = min(max(wanted, self._volume - step), self._volume + step)
        if volume != self._volume and now >= self._retry_at:
            try:
                self._turn_music_to(volume)
                self._volume = volume
            except Exception:
                self._volume, self._retry_at = 0, now + _RETRY_SECONDS

    def close(self) -> None:
        self._studio.shutdown(wait=False)
        self.effects = {}
        while self.players:
            self.players.popitem()[1].delete()

    def _turn_music_to(self, volume: float) -> None:
        """Music that nobody hears is not mixed."""
        player = self.players["music"]
        if not (volume and self._volume):
            player.pause()
        player.volume = volume
        if volume and not player.playing:
            player.play()


def _gain(overall: int, own: int) -> float:
    return (overall * own / 100**2) ** 2  # Squared is nearer to how loudness is heard.
