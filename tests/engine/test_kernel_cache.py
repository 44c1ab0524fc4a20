import os
import shutil
import sys
import time
from types import ModuleType

import numpy as np
import pytest

from tetris.engine import kernel_cache

CALLEES = """
import numpy as np
from tetris.engine.compiled import inline, kernel
TABLE, OFFSET, UNUSED = np.array([10, 20]), 1, 5

@inline
def look_up(index: int):
    return TABLE[index] + OFFSET

def plain():
    return UNUSED
"""
CALLERS = """
import callees
from callees import kernel, look_up

@kernel
def total(index: int):
    return look_up(index) + 100

@kernel
def offset(times: int):
    return callees.OFFSET * times
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "CACHE_FOLDER", tmp_path / "cache/kernels")
    monkeypatch.setattr(kernel_cache, "compiling", type(kernel_cache.compiling)())
    return kernel_cache.CACHE_FOLDER


@pytest.fixture
def start(monkeypatch, folder):
    """Imports the two modules afresh, with an edit. Gives each kernel's result, and the kernels that had to compile."""

    def run(old="", new=""):
        for name, source in (("callees", CALLEES), ("callers", CALLERS)):
            monkeypatch.setitem(sys.modules, name, ModuleType(name))
            exec(source.replace(old, new), vars(sys.modules[name]))
        callers, results, compiled = vars(sys.modules["callers"]), [], []
        for name in ("total", "offset"):
            kernel_cache.compiling.clear()
            results.append(callers[name](1))
            compiled += [name] * kernel_cache.compiling.is_set()
        return results, compiled

    return run


def test_only_the_kernels_that_read_an_edit_compile_again(start):
    assert start() == ([121, 1], ["total", "offset"])
    for old, new in [("\n@", "\n# A comment.\nclass New: ...\n@"), ("1, 5", "1, 6")]:
        assert start(old, new) == ([121, 1], [])
    assert start("return UNUSED", "return 0") == ([121, 1], [])
    assert start("+ 100", "+ 200") == ([221, 1], ["total"])
    assert start("] + OFFSET", "] - OFFSET") == ([119, 1], ["total"])
    assert start("[10, 20]", "[10, 30]") == ([131, 1], ["total"])
    assert start("1, 5", "2, 5") == ([122, 2], ["total", "offset"])
    with pytest.raises(ValueError, match="times must be from 2 to 3"):
        start("times: int", "times: __import__('typing').Annotated[int, range(2, 4)]")
    assert start() == ([121, 1], [])


def test_a_constant_changed_while_running_cannot_spoil_the_cache(start):
    start()
    start()  # It has hashed its kernels, and compiled none.
    sys.modules["callees"].OFFSET = 7
    assert sys.modules["callers"].total(np.int32(1)) == 121


def test_a_damaged_compile_cache_is_rebuilt(start, folder):
    start()
    cut, changed = folder.iterdir()
    cut.write_bytes(cut.read_bytes()[:40])
    changed.write_bytes(changed.read_bytes().replace(b"\0\0\0\0", b"\0\0\0\1"))
    assert start() == ([121, 1], ["total", "offset"])
    assert start() == ([121, 1], [])


def test_with_nowhere_to_write_kernels_still_run(start, folder):
    folder.parent.touch()
    assert start() == ([121, 1], ["total", "offset"])


def test_what_has_not_been_used_for_a_month_is_pruned(start, folder):
    start()
    used = sorted(folder.iterdir())
    unused, recent = (shutil.copy(used[0], folder / name) for name in ("unused.kernel", "recent.kernel"))
    released, foreign = folder.with_name("kernels-0123456789abcdef"), folder.with_name("kernels-of-my-own")
    for other in (released, foreign):
        (other / "inside").mkdir(parents=True)
    for path in (*used, unused, recent, released, foreign):
        os.utime(path, (time.time() - (29 if path == recent else 31) * 24 * 3600,) * 2)
    start()
    start("+ 100", "+ 200")
    assert [path for path in (*used, unused, recent, released, foreign) if not path.exists()] == [unused, released]
