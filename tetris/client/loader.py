"""The slow parts of starting, done beside the window so that it opens at once and stays responsive."""

import gc
import sys
from importlib import import_module
from threading import Thread

from tetris.storage.catalogue import Catalogue

_SWITCH_SECONDS = 0.0005  # The window gives up Python's lock at each GL call, and must get it back soon.


class Loader(Thread):
    def __init__(self, catalogue: Catalogue, kernels: bool) -> None:
        """`kernels` is whether to load the engine, which a replay does not need."""
        super().__init__(daemon=True)
        self._catalogue, self._kernels = catalogue, kernels
        self.scanned = False
        self.compiling = False  # True on a first start, when there is no machine code on disk yet.
        self.error: BaseException | None = None

    def run(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            if self._kernels:
                self._catalogue.scan()
                self.scanned = True
                self.compiling = not any(import_module("tetris.engine.compiled").CACHE_FOLDER.rglob("*.nbi"))
                import_module("tetris.game.warm_up").warm_up()
                import_module("tetris.client.scenes.match")
            import_module("numpy")  # For the sounds.
            gc.freeze()  # Or a full collection would walk all of numba in the middle of a game.
        except BaseException as error:  # The window's thread raises it.
            self.error = error
        finally:
            sys.setswitchinterval(usual)
