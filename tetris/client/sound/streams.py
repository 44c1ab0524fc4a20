"""pyglet's players, fed from a function. Importing this opens the sound card."""

from collections.abc import Callable
from contextlib import suppress

from pyglet.media import Player
from pyglet.media.codecs.base import AudioData, AudioFormat, Source
from pyglet.media.drivers.base import AbstractAudioPlayer

from tetris.client.sound import RATE

AbstractAudioPlayer.audio_buffer_length = 0.6  # Seconds: how late the music follows, and the stall that it rides out.
# To keep in step with a video, pyglet skips or pads a stream whose card drifts from the clock. That would click.
AbstractAudioPlayer.audio_desync_time_minor = AbstractAudioPlayer.audio_desync_time_critical = 1e9


class _Stream(Source):
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self.read, self.audio_format = read, AudioFormat(2, 16, RATE)  # type: ignore[assignment]

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        """Whoever seeks has set `read` first."""

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData | None:
        data = self.read(num_bytes)
        return AudioData(data, len(data)) if data else None


class _LastingPlayer(Player):
    """pyglet's own throws its source away at the end, and raises in each of these if the card has gone."""

    def on_eos(self) -> None:
        with suppress(Exception):
            self.pause()

    def on_driver_reset(self) -> None:
        with suppress(Exception):
            super().on_driver_reset()  # type: ignore[no-untyped-call]

    def delete(self) -> None:
        with suppress(Exception):
            super().delete()


def new_player(read: Callable[[int], bytes]) -> Player:
    player = _LastingPlayer()
    player.queue(_Stream(read))
    return player
