"""Plays on until it is killed, printing how many pieces the display has shown as landed."""

import sys
import time
from pathlib import Path

from tests.sitting.headless import Headless

SEED = 11

if __name__ == "__main__":
    host = Headless(Path(sys.argv[1]))
    print("opening", flush=True)
    for landed in host.steps(host.resume() if host.profile.unfinished else host.start(seed=SEED), "master"):
        print(landed, flush=True)
        time.sleep(0.001)
