"""Plug-ins may print, and may draw from the global generators. Their games must be quiet and repeatable even so."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import numpy as np


@contextmanager
def apart_from_caller() -> Iterator[None]:
    states = random.getstate(), np.random.get_state()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def seed_global_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(divmod(seed, 2**32))
