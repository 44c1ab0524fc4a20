"""Plug-ins may print, and may draw from the global generators. Their games must be quiet and repeatable even so."""

import atexit
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import numpy as np


@contextmanager
def only_results_on_stdout() -> Iterator[None]:
    """For a command that runs plug-ins in this block, and prints its results after it."""
    with _prints_to_stderr():
        yield
    atexit.register(_send_stdout_to_stderr)  # It runs before a plug-in's own farewell, and before C flushes its buffer.


@contextmanager
def _prints_to_stderr() -> Iterator[None]:
    """Child processes and compiled libraries write to the descriptor, past `sys.stdout`."""
    real_stdout = os.dup(1)
    try:
        _send_stdout_to_stderr()
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(real_stdout, 1)
        os.close(real_stdout)


def _send_stdout_to_stderr() -> None:
    sys.stdout.flush()
    os.dup2(2, 1)


@contextmanager
def apart_from_caller() -> Iterator[None]:
    states = random.getstate(), np.random.get_state()
    try:
        with _prints_to_stderr():
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def seed_global_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(divmod(seed, 2**32))
