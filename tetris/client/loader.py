"""The slow parts of starting, done beside the window so that it opens at once and stays responsive."""

import gc
import sys
from importlib import import_module
from threading import Thread

from tetris.engine import kernel_cache
from tetris.storage.catalogue import Catalogue

_SWITCH_SECONDS = 0.0005  # The window gives up Python's lock at each GL call, and must get it back soon.


class Loader(Thread):
    def __init__(self, catalogue: Catalogue, kernels: bool) -> None:
        """`kernels` is whether to load the engine, which a replay does not need."""
        super().__init__(daemon=True)
        self._catalogue, self._kernels = catalogue, kernels
        self.scanned = self.has_sound = False
        self.error: BaseException | None = None

    @property
    def compiling(self) -> bool:
        """True on a first start, when the machine code is not on disk yet."""
        return kernel_cache.compiling.is_set()

    def run(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            if self._kernels:
                self._catalogue.scan()
                self.scanned = True
            import_module("tetris.client.sound.mixer")
            self.has_sound = True
            if self._kernels:
                import_module("tetris.game.warm_up").warm_up()
                import_module("tetris.sitting.opening")
            gc.freeze()  # Or a full collection would walk all of numba in the middle of a game.
        except BaseException as error:  # The window's thread raises it.
            self.error = error
        finally:
            sys.setswitchinterval(usual)
